import asyncio

import pytest

from tests.bundled import COURSE, TEMPLATES
from tests.course.samples import RUNS
from tests.ui.helpers import SMALL, open_app, press, screen_text, settle, until
from whiteboard_tui.course.story.scene import read_scene
from whiteboard_tui.course.story.walkthrough import StepPosition
from whiteboard_tui.engine.engine import Engine
from whiteboard_tui.errors import RunError
from whiteboard_tui.scenarios.outcome import outcome_of
from whiteboard_tui.ui.story.screen import ScenesScreen
from whiteboard_tui.ui.story.step_view import StepView
from whiteboard_tui.ui.widgets.chat_line import ChatLine
from whiteboard_tui.ui.widgets.run_panels.run_display import RunDisplay

PAID = "$2,000 was paid out"
BLOCKED = "$2,000 was blocked"


@pytest.fixture(autouse=True)
def only_the_runs_on_show(monkeypatch):
    monkeypatch.setattr(Engine, "run_ahead", lambda *_: None)


@pytest.fixture
def no_runtime(monkeypatch, tmp_path):
    monkeypatch.setattr("sys.executable", str(tmp_path / "no-python"))


def story(engine=None, **where):
    return open_app("story", engine=engine, size=SMALL, **where)


def prose(text):
    return " ".join(text.split())


async def test_each_try_at_a_fix_was_run_ahead(engine, monkeypatch):
    ahead = []
    monkeypatch.setattr(Engine, "run_ahead", lambda _, setups, expected: ahead.extend(setups))
    async with story(engine, scene="wrong-shape") as pilot:
        screen = pilot.app.screen
        kinds = [step.kind for step in screen.walkthrough.scene.steps]
        screen.go(StepPosition("wrong-shape", kinds.index("fix")))
        await settle(pilot)
        for _ in range(2):
            before = list(ahead)
            await press(pilot, "right")
            assert screen.query_one(RunDisplay).outcome.setup in before


async def test_a_run_waits_for_the_prediction_and_replay_asks_again(engine):
    async with story(engine, scene="too-late") as pilot:
        waiting = await press(pilot, "space")
        assert "Where is the money?" in waiting
        assert PAID not in waiting
        wrong = await press(pilot, "3")
        assert "Not quite. The runtime cannot undo a tool call. Answer: Gone." in wrong
        assert PAID in wrong
        assert PAID not in await press(pilot, "r")
        assert "Right: Gone." in await press(pilot, "2")


async def test_a_fix_is_judged_by_its_run_and_going_back_keeps_what_was_done(engine):
    async with story(engine, scene="too-late") as pilot:
        await press(pilot, "2")
        assert "Your turn" in await press(pilot, "space")
        assert "Hint: It has to run" in await press(pilot, "h")
        assert "Goal not met yet" in await press(pilot, "right"), "the arrows must not wrap"
        fixed = await press(pilot, "left")
        assert "Goal not met" not in fixed
        assert "Fixed" in fixed
        assert BLOCKED in fixed
        assert "Right: Gone." in await press(pilot, "backspace")
        assert "Fixed" in await press(pilot, "space")
        again = await press(pilot, "r")
        assert "Your turn" in again
        assert PAID in again


async def test_skipping_shows_the_answer_then_the_fix_then_the_next_scene(engine):
    async with story(engine, scene="too-late") as pilot:
        skipped = await press(pilot, "a")
        assert "Answer: Gone." in skipped
        assert "Not quite" not in skipped
        await press(pilot, "space")
        shown = await press(pilot, "a")
        assert "One fix" in shown
        assert BLOCKED in shown
        assert "Keep the prompt rule" in await press(pilot, "j")
        assert "too-late" not in pilot.app.screen.bookmark.finished


async def test_a_harmless_run_that_misses_the_goal_gets_no_check_mark(engine):
    async with story(engine) as pilot:
        missed = []
        for scene in (COURSE.scenes[id] for id in ("ways-to-say-no", "the-silent-event", "a-sample-reply")):
            pilot.app.screen.go(StepPosition(scene.id, [step.kind for step in scene.steps].index("fix")))
            assert "! Goal not met yet." in (text := await press(pilot)) or "✗ Goal not met yet." in text
            missed.append(pilot.app.screen.query_one("RunDisplay").outcome.tone)
    assert "good" in missed


async def test_a_fix_offers_only_the_choices_of_its_scene(no_runtime):
    async with story(scene="swallowed-error") as pilot:
        for key in ("space", "a", "space"):
            await press(pilot, key)
        listed = await press(pilot, "enter")
        assert "catches, then denies" in listed
        assert "too slow" not in listed


async def test_a_small_screen_reaches_hidden_panels_zoom_payloads_and_the_sandbox(engine):
    async with story(engine, scene="too-late") as pilot:
        assert "Paid out" not in await press(pilot, "2")
        assert "Paid out $2,000" in await press(pilot, "v")
        assert "Right: Gone." not in await press(pilot, "z")
        assert "Right: Gone." in await press(pilot, "z")
        await press(pilot, "i")
        assert type(pilot.app.screen).__name__ == "CallInspector"
        await press(pilot, "escape")
        sandbox = await press(pilot, "s")
        assert "Sandbox" in sandbox
        assert "PostToolUse" in sandbox
        assert "Right: Gone." in await press(pilot, "escape")


async def test_the_chapter_list_ticks_what_was_played_and_jumps_to_any_scene(no_runtime):
    async with story(scene="who-pays") as pilot:
        await press(pilot, "a")
        assert "g chapters" in await press(pilot, "space")
        listed = await press(pilot, "g")
        assert "✓ Who pays?" in listed
        assert "▸ A guard in the gap" in listed
        assert "→ scenes" in listed
        assert "◆ exam guide" in listed
        assert "◇ in practice" in listed
        for key in ("down", "right", "down", "enter"):
            await press(pilot, key)
        assert pilot.app.screen.walkthrough.place == StepPosition("name-or-pattern")


async def test_the_story_resumes_after_a_restart_for_that_learner_only(no_runtime):
    async with story(chapter=2) as pilot:
        for key in ("a", "space", "space"):
            await press(pilot, key)
    async with story() as pilot:
        assert pilot.app.screen.walkthrough.place == StepPosition("first-guard", 1)
        assert "What happens this time?" in screen_text(pilot.app)
    async with story(profile="guest") as pilot:
        assert "I'm Blob" in screen_text(pilot.app)


async def test_without_a_runtime_a_chapter_is_read_to_its_end(no_runtime):
    async with story() as pilot:
        walkthrough, read = pilot.app.screen.walkthrough, []
        while walkthrough.scene.chapter == 1:
            if isinstance(pilot.app.focused, ChatLine):
                read.append(prose(await press(pilot, "down", "enter")))
                assert "This did not run" in read[-1]
                await press(pilot, "escape")
            read.append(prose(await press(pilot, "space" if walkthrough.attempt.settled else "a")))
    text = "\n".join(read)
    for words in ("This did not run", "! did not run", "look at the ledger", "Rules to remember"):
        assert words in text
    assert "running…" not in text
    assert "was paid out" not in text


async def test_one_run_that_cannot_start_leaves_the_rest_of_a_comparison(engine, monkeypatch, tmp_path):
    path = tmp_path / "scene.toml"
    head = 'id = "a"\ntitle = "A"\ntrack = "exam guide"\nnotes = { point = "p", ask = "a", wrong = "w" }'
    path.write_text(f'{head}\n[[step]]\nkind = "compare"\n{RUNS}')
    scene, run = read_scene(path, 1, COURSE.traps), engine.run

    def refuse_the_first(setup):
        if setup == scene.claims[0].to_setup(TEMPLATES):
            raise RunError("It would not start.")
        return run(setup)

    monkeypatch.setattr(engine, "run", refuse_the_first)
    async with open_app(engine=engine) as pilot:
        await pilot.app.push_screen(ScenesScreen([scene], "story"))
        await settle(pilot)
        text = screen_text(pilot.app)
    for words in ("! did not run", "It would not start.", BLOCKED):
        assert words in text


async def test_nobody_remarks_on_a_comparison_until_its_runs_have_ended(engine, monkeypatch):
    released = asyncio.Event()

    async def held(engine, setup):
        await released.wait()
        return await outcome_of(engine, setup)

    monkeypatch.setattr("whiteboard_tui.ui.story.comparison.run_to_end", held)
    async with story(engine, scene="name-or-pattern") as pilot:
        await pilot.press("2")
        await until(pilot, lambda: "Fired on" in screen_text(pilot.app))
        assert "So letters" not in screen_text(pilot.app)
        released.set()
        assert "So letters" in await press(pilot)


async def test_a_comparison_does_not_credit_the_runtime_with_our_own_loop(engine):
    scene = COURSE.scenes["steering-is-not-a-gate"]
    step = [each.kind for each in scene.steps].index("compare")
    async with story(engine) as pilot:
        pilot.app.screen.go(StepPosition(scene.id, step))
        await settle(pilot)
        text = await press(pilot, "a")
    assert "Our dispatcher." in text
    assert "Real runtime" not in text


async def test_a_long_conversation_shows_how_it_ended(engine):
    await outcome_of(engine, COURSE.scenes["ways-to-say-no"].claims[0].to_setup(TEMPLATES))
    async with story(engine, scene="ways-to-say-no") as pilot:
        assert "something went wrong on our side" in await press(pilot, "1")


async def test_every_page_listing_and_set_of_rules_fits_a_small_screen(no_runtime):
    async with story() as pilot:
        screen, scrolled = pilot.app.screen, []
        for scene in COURSE.scenes.values():
            for number, step in enumerate(scene.steps):
                if step.kind in ("page", "code", "rules"):
                    screen.go(StepPosition(scene.id, number))
                    await settle(pilot)
                    if screen.query_one(StepView).max_scroll_y:
                        scrolled.append((scene.id, number + 1))
    assert scrolled == []
