from pathlib import Path

import psutil
import pytest
from textual import events

from tests.bundled import TEMPLATES
from tests.engine.test_several_faults import with_edits
from tests.ui.helpers import MEDIUM, SMALL, command, open_app, press, screen_text, settle, until
from whiteboard_tui.claims.claim import Claim
from whiteboard_tui.engine.engine import Engine
from whiteboard_tui.engine.events import ApprovalRequested
from whiteboard_tui.errors import InputError
from whiteboard_tui.scenarios.outcome import outcome_of
from whiteboard_tui.ui.sandbox.crowd_settings import read_rate, with_crowd_settings
from whiteboard_tui.ui.sandbox.state import SandboxState, UndoHistory
from whiteboard_tui.ui.widgets.run_panels.approval import ApprovalDialog
from whiteboard_tui.ui.widgets.run_panels.crowd import odds

COMMAND = {"prompt": "none", "hook": "command"}


async def click_on(pilot, words):
    row, line = next((n, line) for n, line in enumerate(screen_text(pilot.app).splitlines()) if words in line)
    await pilot.click(offset=(line.index(words), row))
    return await press(pilot)


async def test_a_change_reruns_and_can_be_undone_and_reset(engine):
    async with open_app("sandbox", engine=engine, values=COMMAND) as pilot:
        sandbox = pilot.app.screen
        assert "No money moved" in await press(pilot)
        sandbox.controls.point_at("exit_code")
        text = await press(pilot, "left")
        assert sandbox.run_display.outcome.refunded == 2000
        for shown in (
            "✗ $2,000 was paid out",
            "Last run: refund_customer",
            "! exit 1",
            "by the real runtime",
        ):
            assert shown in text
        assert any("▌" in line and "exit(1)" in line for line in text.splitlines())
        for key, code, refunded in (("u", "2", 0), ("left", "1", 2000), ("x", "2", 0), ("u", "1", 2000)):
            await press(pilot, key)
            assert (sandbox.controls.values["exit_code"], sandbox.run_display.outcome.refunded) == (
                code,
                refunded,
            )


async def test_a_held_toggle_ends_on_the_verdict_for_the_last_value(engine):
    async with open_app("sandbox", engine=engine) as pilot:
        sandbox = pilot.app.screen
        sandbox.controls.point_at("output")
        for _ in range(41):
            pilot.app.post_message(events.Key("right", None))
        await until(pilot, lambda: len(sandbox.history.past) == 41)
        await settle(pilot)
        assert sandbox.run_display.outcome.setup == TEMPLATES.get().render(sandbox.controls.values)


async def test_a_setup_already_run_is_shown_at_once_and_neighbours_are_run_ahead(engine, monkeypatch):
    async with open_app("sandbox", engine=engine, values=COMMAND) as pilot:
        await settle(pilot)
        sandbox, ahead = pilot.app.screen, []
        monkeypatch.setattr(pilot.app, "run_ahead", lambda setups, _: ahead.extend(setups))
        sandbox.controls.point_at("exit_code")
        await press(pilot, "left")
        assert sandbox.run_display.outcome.setup in ahead
        sandbox.action_undo()
        assert sandbox.run_display.outcome.refunded == 0


async def test_an_open_list_is_run_ahead_and_a_runtime_is_expected(engine, monkeypatch):
    async with open_app("sandbox", engine=engine) as pilot:
        await settle(pilot)
        asked = []
        monkeypatch.setattr(pilot.app, "run_ahead", lambda setups, like: asked.append((list(setups), like)))
        await press(pilot, "enter")
        setups, like = asked[-1]
        assert TEMPLATES.get().render({"prompt": "examples"}) in setups
        assert like == TEMPLATES.get().render()


async def test_a_worker_killed_during_a_run_is_reported_and_the_next_run_works():
    async with Engine() as engine, open_app("sandbox", engine=engine) as pilot:
        await settle(pilot)
        worker = psutil.Process(engine.worker.pid)
        worker.suspend()  # so that the run cannot finish first
        await pilot.press("r")
        worker.kill()
        text = await press(pilot)
        assert "This did not run" in text and "worker died" in text
        assert "No money moved" in await press(pilot, "o", "3")


async def test_a_run_that_breaks_off_is_not_said_never_to_have_run():
    slow = TEMPLATES.get().render({"hook": "command", "fault": "slow"})
    endless = with_edits(slow, (r"sleep\(5\)", "sleep(600)"), ('"timeout": 1', '"timeout": 600'))
    async with Engine() as engine, open_app("sandbox", engine=engine, ready=endless) as pilot:
        run_display = pilot.app.screen.run_display
        await until(pilot, lambda: run_display.gap.outcome and run_display.gap.outcome.calls)
        psutil.Process(engine.worker.pid).kill()
        assert "This did not finish" in await press(pilot)


async def test_export_saves_the_code_on_show_and_never_overwrites(engine, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    async with open_app("sandbox", engine=engine, values=COMMAND) as pilot:
        assert "Exported" in await press(pilot, "e", "e")
        files = pilot.app.screen.run_display.outcome.setup.files
    for folder in ("whiteboard-refund-limit", "whiteboard-refund-limit-2"):
        assert all(Path(folder, file.path).read_text(encoding="utf-8") == file.text for file in files)


async def test_an_export_that_fails_says_why(engine, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("whiteboard-refund-limit").symlink_to("nowhere")
    async with open_app("sandbox", engine=engine) as pilot:
        assert "File exists" in await press(pilot, "e")


async def test_help_and_the_palette_know_each_control(engine):
    async with open_app("sandbox", engine=engine, size=SMALL) as pilot:
        await press(pilot)
        await command(pilot, "control hook")
        assert "$2,000 was paid out" in await press(pilot, "1")
        assert f"Hook. {TEMPLATES.get().toggle('hook').help}"[:40] in await press(pilot, "?")


@pytest.mark.parametrize(
    ("setup", "shown"),
    [
        ("rewrite", ["live/prices.csv asked for", "drafts/prices.csv ran"]),
        ("tidy", ["tool said", "Blob read"]),
        ("verify-first", ['"verified": true']),
        ("own-loop", ['"tool_use"', "your gate"]),
    ],
)
async def test_what_a_setup_is_about_is_seen_without_inspecting(engine, setup, shown):
    async with open_app("sandbox", engine=engine, setup=setup) as pilot:
        text = await press(pilot)
        assert [words for words in shown if words not in text] == []


def test_the_learner_is_not_asked_about_every_customer_in_a_crowd():
    alone = SandboxState.of(TEMPLATES.get("ada-approves"))
    assert (
        alone.render().approval,
        with_crowd_settings(alone, {"customers": "5", "seed": "0"}).render().approval,
    ) == (
        "you",
        "refuses",
    )


async def test_a_typed_matcher_stays_text_and_shows_what_it_caught(engine):
    async with open_app("sandbox", engine=engine) as pilot:
        pilot.app.screen.controls.point_at("matcher")
        await pilot.press("enter", *"[b]|lookup.*", "enter")
        text = await press(pilot)
        assert "‹ [b]|lookup.*" in text
        assert "✓ lookup_order" in text and "· refund_customer" in text


async def test_a_number_out_of_range_is_explained_and_changes_nothing(engine):
    async with open_app("sandbox", engine=engine, values=COMMAND, size=SMALL) as pilot:
        pilot.app.screen.controls.point_at("exit_code")
        assert "from 0 to 255" in await press(pilot, "enter", *"256", "enter")
        await press(pilot, "escape")
        assert pilot.app.screen.controls.values["exit_code"] == "2"


async def test_on_a_small_terminal_every_panel_is_reached_by_key_mouse_and_zoom(engine):
    async with open_app("sandbox", engine=engine, size=SMALL) as pilot:
        sandbox, visited = pilot.app.screen, []
        for _ in range(5):
            shown = await press(pilot, "v")
            visited.append(sandbox.run_display.front_tab)
            assert "Conversation Gap Shop Code Board" in shown or "Shop  Code  Whiteboard" in shown
        assert visited == ["gap", "shop", "code", "whiteboard", "conversation"]
        visited.clear()
        for _ in range(3):
            await press(pilot, "tab")
            visited.append(sandbox.focused)
        panels = sandbox.run_display.panels
        assert visited == [
            *(panels[n] for n in ("conversation", "verdict")),
            sandbox.controls,
        ]
        assert "Ada's inbox" in await click_on(pilot, "Shop")
        sandbox.controls.focus()
        await press(pilot, "z")
        assert panels["shop"].region.size == (80, 22) and panels["shop"].has_focus
        await press(pilot, "escape")
        assert pilot.app.screen is sandbox and sandbox.controls.has_focus


async def test_a_long_conversation_shows_its_end(engine):
    outcome = await outcome_of(engine, TEMPLATES.get().render())
    async with open_app("sandbox", engine=engine, size=SMALL) as pilot:
        assert outcome.visit.reply.split()[-1] in await press(pilot)
        panel = pilot.app.screen.run_display.panels["conversation"]
        assert panel.scroll_y == panel.max_scroll_y > 0


async def test_a_control_is_changed_by_mouse(engine):
    async with open_app("sandbox", engine=engine) as pilot:
        await click_on(pilot, "callback")
        await click_on(pilot, "1   none")
        assert pilot.app.screen.run_display.outcome.refunded == 2000


async def test_stepping_through_shows_the_raw_payloads(engine):
    async with open_app("sandbox", engine=engine, values=COMMAND, size=MEDIUM) as pilot:
        await settle(pilot)
        assert '"type": "tool_use"' in await press(pilot, "i")
        assert '"hook_event_name": "PreToolUse"' in await press(pilot, "right", "right")
        assert "is_error: true" in await press(pilot, "right", "right", "right")


@pytest.mark.parametrize(("key", "refunded"), [("y", 2000), ("escape", 0)])
async def test_the_learner_answers_as_ada(engine, key, refunded):
    async with open_app("sandbox", engine=engine, setup="ada-approves") as pilot:
        await until(pilot, lambda: isinstance(pilot.app.screen, ApprovalDialog))
        await press(pilot, key)
        assert pilot.app.screen.run_display.outcome.refunded == refunded


async def test_ada_is_not_asked_over_another_screen(engine):
    async with open_app("sandbox", engine=engine, setup="ada-approves") as pilot:
        await until(pilot, lambda: isinstance(pilot.app.screen, ApprovalDialog))
        await press(pilot, "n")
        sandbox = pilot.app.screen
        sandbox.action_run()
        pilot.app.action_help()
        gap = sandbox.run_display.gap
        await until(pilot, lambda: gap.outcome.visit.last(ApprovalRequested))
        assert pilot.app.screen.heading == "Help"
        await pilot.press("escape")
        await until(pilot, lambda: isinstance(pilot.app.screen, ApprovalDialog))


async def test_another_setup_is_picked_and_undo_comes_back(engine):
    async with open_app("sandbox", engine=engine, size=SMALL) as pilot:
        assert TEMPLATES.loadable()[1].title in (await press(pilot, "o", "2")).splitlines()[0]
        assert TEMPLATES.get().title in (await press(pilot, "u")).splitlines()[0]


async def test_a_ready_setup_has_no_controls_and_shows_each_subagent_in_a_lane(engine):
    async with open_app("sandbox", engine=engine, ready=TEMPLATES.get("three-problems").render()) as pilot:
        await settle(pilot)
        text = await press(pilot, "o", "u", "z")
        assert "Controls" not in text
        assert text.count("subagent:") == text.count("knew ") == 3


async def test_a_crowd_is_set_beside_the_previous_setup(engine):
    claim = Claim(set={"prompt": "none"}, customers=12, expect={"violations": 0})
    async with open_app("sandbox", engine=engine, claim=claim, size=SMALL) as pilot:
        pilot.app.screen.controls.point_at("hook")
        text = await press(pilot, "left", "c")
        crowd = pilot.app.screen
        assert "Before  Hook: callback" in text and "Now  Hook: none" in text
        assert crowd.previous.outcome.violations == 0 < crowd.this.outcome.violations
        assert text.count("✗") == 2 + crowd.this.outcome.violations


async def test_a_crowd_shows_progress_and_can_be_cancelled(engine):
    async with open_app("sandbox", engine=engine, size=SMALL) as pilot:
        await press(pilot)
        await pilot.press("c", "left", "left", "left")
        assert "of 1000" in screen_text(pilot.app)
        assert "canceled" in await press(pilot, "k")
        assert pilot.app.screen.this.outcome is None


async def test_without_a_runtime_the_controls_still_drive_the_code(monkeypatch, tmp_path):
    monkeypatch.setattr("sys.executable", str(tmp_path / "no-python"))
    async with Engine() as engine, open_app("sandbox", engine=engine, size=SMALL) as pilot:
        assert "This did not run" in await press(pilot)
        pilot.app.screen.controls.point_at("on_failure")
        assert 'on_failure="block"' in await press(pilot, "right")


def test_a_crowd_is_compared_with_the_last_crowd_rather_than_with_a_value_passed_on_the_way():
    plain, repeated, caps = (
        SandboxState.of(TEMPLATES.get("refund-limit"), {"prompt": p}) for p in ("plain", "repeated", "caps")
    )
    history = UndoHistory(plain)
    assert history.comparison_baseline() is None
    history.go(repeated)
    history.go(caps)
    assert history.comparison_baseline() == plain


@pytest.mark.parametrize("typed", ["1 in 20", "1/20", " 5 %", "0.05", ".05", "50 IN 1,000"])
def test_a_slip_rate_is_read_as_people_write_it(typed):
    assert odds(read_rate(typed)) == "1 in 20"


@pytest.mark.parametrize("typed", ["", "5", "1 in 0", "-1%", "nan", "101%", "0,05"])
def test_what_is_not_a_rate_is_refused(typed):
    with pytest.raises(InputError, match="1 in 20"):
        read_rate(typed)


@pytest.mark.parametrize("rate", [0, 1, 0.3, 1 / 3, 1e-9, 3.7e-7, 0.123])
def test_a_rate_that_is_shown_reads_back(rate):
    assert read_rate(odds(rate)) == pytest.approx(rate, rel=0.01)
