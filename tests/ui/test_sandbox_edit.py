"""Editing the code that the controls made."""

import pytest

from tests.bundled import COURSE
from tests.ui.helpers import SMALL, open_app, press, screen_text, settle, until
from whiteboard_tui.course.editable_files import EditableFiles
from whiteboard_tui.ui.sandbox.edit_screen import EditScreen
from whiteboard_tui.ui.sandbox.state import SandboxState


@pytest.fixture(autouse=True)
def no_spare_worker(engine, monkeypatch):
    monkeypatch.setattr(engine, "keep_spare", lambda wanted=True: None)


def change(pilot, old, new):
    editor = pilot.app.screen.file_editors.front
    assert old in editor.text
    editor.put(editor.text.replace(old, new))
    return editor


async def test_an_edit_runs_is_exported_and_survives_going_back(engine, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with open_app("sandbox", engine=engine, size=SMALL) as pilot:
        sandbox = pilot.app.screen
        await press(pilot, "m")
        change(pilot, "> 500", "> 5000")
        text = await press(pilot, "escape", "escape")
        assert "code edited" in text and sandbox.run_display.outcome.refunded == 2000
        assert sandbox.setup.needs_own_worker
        assert "hook" not in [toggle.key for toggle in sandbox.controls.toggles]

        await press(pilot, "e")
        assert "> 5000" in (tmp_path / "whiteboard-refund-limit" / "agent.py").read_text()
        assert "Leave your edited code?" in await press(pilot, "escape")
        await press(pilot, "enter")

        assert "code edited" not in await press(pilot, "x")
        assert sandbox.run_display.outcome.refunded == 0
        assert "code edited" in await press(pilot, "u")
        assert sandbox.run_display.outcome.refunded == 2000


async def test_an_error_names_its_line_and_the_cursor_goes_there(engine):
    async with open_app("sandbox", engine=engine) as pilot:
        await press(pilot, "m")
        editor = change(pilot, "> 500", "> no_such_name")
        line = editor.text[: editor.text.index("no_such_name")].count("\n")
        await press(pilot, "ctrl+s")
        verdict = pilot.app.screen.run_display.verdict
        assert f"line {line + 1} of agent.py" in " ".join(
            each.plain for each in verdict.reflow_text.lines(400)
        )
        assert editor.cursor_location[0] == line


async def test_a_save_from_another_editor_runs_and_looking_is_not_an_edit(engine):
    async with open_app("sandbox", engine=engine) as pilot:
        sandbox = pilot.app.screen
        await press(pilot, "m")
        file = pilot.app.screen.file_editors.learner_files.file("agent.py")
        await press(pilot, "escape", "escape")
        assert not sandbox.history.past and not file.exists()

        await press(pilot, "m")
        file.write_text(file.read_text().replace("> 500", "> 5000"))
        await until(pilot, lambda: sandbox.history.now.edits)
        await settle(pilot)
        assert isinstance(pilot.app.screen, EditScreen) and "$2,000 was paid out" in screen_text(pilot.app)


def test_a_crowd_gets_the_edit_and_is_compared_with_the_controls_code():
    before = SandboxState.of(COURSE.templates.get("refund-limit"))
    now = before.edited({"agent.py": "# mine"})
    crowd = SandboxState(now.template, now.values, customers=10, edits=now.edits).render()
    assert [file.text for file in crowd.files] == ["# mine"] and len(crowd.cast) == 10
    assert now.differences(before) == ["Code: your edit"]


def test_two_settings_files_do_not_share_a_name_on_disk(tmp_path):
    starter = {".claude/settings.json": "project", "~/.claude/settings.json": "user"}
    files = EditableFiles(tmp_path, starter)
    files.reset()
    assert files.read() == starter


async def test_going_home_from_the_editor_does_not_wake_the_sandbox_on_the_way(engine, monkeypatch):
    async with open_app("sandbox", engine=engine) as pilot:
        sandbox, woken = pilot.app.screen, []
        await press(pilot, "m")
        assert isinstance(pilot.app.screen, EditScreen)
        monkeypatch.setattr(sandbox, "_show_state", lambda: woken.append(sandbox.controls.is_attached))
        pilot.app.go("home")
        await settle(pilot)
        assert (len(pilot.app.screen_stack), woken) == (1, [])
