import pytest

from tests.bundled import COURSE
from tests.challenges.helpers import edited, with_rule, written
from tests.ui.helpers import LARGE, MEDIUM, SMALL, open_app, press, screen_text, until
from whiteboard_tui.course.challenges.challenge_progress import ChallengeProgress
from whiteboard_tui.progress.store import Store


@pytest.fixture
def progress():
    return ChallengeProgress(COURSE.challenge("1"), Store.open())


@pytest.fixture
def quiet_engine(engine, monkeypatch):
    """Starts no spare worker, which most of these tests would never use."""
    monkeypatch.setattr(engine, "keep_spare", lambda wanted=True: None)
    return engine


async def shows(pilot, words):
    await until(pilot, lambda: words in screen_text(pilot.app))
    return screen_text(pilot.app)


async def test_fail_open_the_run_then_pass_by_saving_elsewhere(quiet_engine, progress):
    async with open_app("challenge", engine=quiet_engine, size=SMALL, name="1") as pilot:
        screen = pilot.app.screen
        await pilot.press("r")
        await until(pilot, lambda: screen.grade.finished)
        assert "Tomas: $2,000 was paid out" in await shows(pilot, "2 of 5 customers went wrong")
        await pilot.press("enter")
        assert "birthday present" in await shows(pilot, "Verdict")
        await pilot.press("escape")

        written(progress, progress.learner_files.challenge.solution)
        await until(pilot, lambda: screen.grade.passed)
        assert screen.file_editors.files == progress.learner_files.challenge.solution and progress.solved
        assert "A PreToolUse hook that returns a deny" in await shows(pilot, "Takeaway")
        await pilot.press("j")
        await shows(pilot, "2. Every way out")
        await pilot.press("escape")
        await shows(pilot, "1 of 15 solved")


async def test_typing_is_saved_on_quitting_and_plain_keys_stay_text(quiet_engine, progress):
    async with open_app("challenge", engine=quiet_engine, name="1") as pilot:
        await pilot.press("m", "end", "enter", *"qrx", "enter", "shift+tab", "h")
    assert "context):\n    qrx\nh\n" in progress.learner_files.read()["agent.py"]
    assert progress.hints == 0


async def test_a_syntax_error_puts_the_cursor_on_its_line(quiet_engine, progress):
    written(progress, with_rule("if [bold]"))
    async with open_app("challenge", engine=quiet_engine, size=SMALL, name="1") as pilot:
        await pilot.press("r")
        assert "if [bold]" in await shows(pilot, "SyntaxError on line 16 of agent.py")
        assert pilot.app.screen.file_editors.front.cursor_location[0] == 15


async def test_hints_come_one_at_a_time_and_the_solution_asks_first(quiet_engine, progress):
    async with open_app("challenge", engine=quiet_engine, name="1") as pilot:
        await pilot.press("h")
        assert "General hint" not in await shows(pilot, "Hint for Tomas: a $2,000 refund")
        await pilot.press("h")
        assert "hint 2" not in await shows(pilot, "General hint 1 of 3")
        await pilot.press("a")
        await shows(pilot, "See a solution?")
        await pilot.press("2")
        assert "> 500:" in await shows(pilot, "One solution")
    assert (progress.hints, progress.status) == (1, "new")


async def test_a_wrong_comparison_gets_its_own_hint_and_a_win_shows_both_versions(quiet_engine, progress):
    written(progress, edited("1", "solution", ("> 500", ">= 500")))
    async with open_app("challenge", engine=quiet_engine, name="1") as pilot:
        await pilot.press("h")
        assert "The rule includes $500 itself." in await shows(pilot, "Hint for")
        written(progress, edited("1", "solution", ("> 500", "> 500.0")))
        text = await shows(pilot, "Our solution")
        assert any("> 500.0:" in row and "> 500:" in row for row in text.splitlines())
        await pilot.resize_terminal(*SMALL)
        assert "> 500.0:" not in await press(pilot)
        assert "> 500.0:" in await press(pilot, "v")
    assert progress.hints == 0


async def test_an_unreadable_file_is_not_typed_over_and_reset_recovers(quiet_engine, progress):
    progress.learner_files.copy_starter()
    progress.learner_files.file("agent.py").write_bytes(b"caf\xe9")
    async with open_app("challenge", engine=quiet_engine, name="1") as pilot:
        await shows(pilot, "Your file cannot be read.")
        await pilot.press("m", "z", "enter", "escape", "x")
        await shows(pilot, "Go back to the starter?")
        await pilot.press("2")
        await shows(pilot, "Your rule goes here")
    assert (progress.learner_files.folder / "agent.py.1.bak").read_bytes() == b"caf\xe9"


async def test_with_no_editor_set_the_key_shows_where_the_file_is(quiet_engine, monkeypatch):
    for name in ("VISUAL", "EDITOR"):
        monkeypatch.delenv(name, raising=False)
    async with open_app("challenge", engine=quiet_engine, name="1") as pilot:
        await pilot.press("ctrl+o")
        assert "Set VISUAL or EDITOR" in await shows(pilot, "Use your own editor")


@pytest.mark.parametrize("size", [SMALL, MEDIUM, LARGE])
async def test_every_file_can_be_reached(quiet_engine, size):
    async with open_app("challenge", engine=quiet_engine, size=size, name="all-the-layers") as pilot:
        seen = ""
        for _ in range(5):
            await pilot.press("v")
            await pilot.pause()
            seen += screen_text(pilot.app)
    for words in (
        "No gift cards",
        "async def record",
        '"permissions"',
        "json.load(sys.stdin)",
        "read only",
        "$20 gift",
    ):
        assert words in seen


async def test_a_click_on_a_tab_shows_that_file(quiet_engine):
    async with open_app("challenge", engine=quiet_engine, size=SMALL, name="dead-settings") as pilot:
        tabs = screen_text(pilot.app).splitlines()[1]
        await pilot.click(offset=(tabs.index("guard.py"), 1))
        await pilot.pause()
        assert "sys.exit(2)" in screen_text(pilot.app)
