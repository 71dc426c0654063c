"""What has left the screen is let go, so that a long session costs no more than a short one."""

import gc
import weakref

import pytest
from textual.strip import Strip

from tests.ui.helpers import open_app, press, settle
from whiteboard_tui.course.story.walkthrough import StepPosition
from whiteboard_tui.engine.engine import Engine
from whiteboard_tui.ui.idle_gc import collect_garbage
from whiteboard_tui.ui.widgets.run_panels.run_display import RunDisplay

VISITS = 4


@pytest.fixture(autouse=True)
def only_the_runs_on_show(monkeypatch):
    monkeypatch.setattr(Engine, "run_ahead", lambda *_: None)


def alive(references):
    gc.collect()
    return sum(reference() is not None for reference in references)


async def test_the_story_lets_go_of_the_steps_it_has_shown():
    async with open_app("story") as pilot:
        run_displays = []
        for scene in ("too-late", "short-name", "three-doors", "wrong-shape", "then-what"):
            pilot.app.screen.go(StepPosition(scene))
            await settle(pilot)
            await press(pilot, "a")
            run_displays.append(weakref.ref(pilot.app.screen.query(RunDisplay).first()))
        assert alive(run_displays[1:-2]) == 0


@pytest.mark.parametrize(
    ("destination", "arguments"),
    [("sandbox", {}), ("progress", {}), ("quiz", {}), ("present", {}), ("challenge", {"name": "1"})],
)
async def test_a_screen_that_was_left_is_let_go(engine, destination, arguments):
    async with open_app(engine=engine) as pilot:
        screens = []
        for _ in range(VISITS):
            pilot.app.go(destination, **arguments)
            await settle(pilot)
            screens.append(weakref.ref(pilot.app.screen))
            pilot.app.go("home")
            await settle(pilot)
        assert alive(screens[1:-1]) == 0


async def test_a_sweep_frees_the_painted_lines_of_screens_that_were_left():
    async def lines_held_after(visits):
        for _ in range(visits):
            await press(pilot, "question_mark")
            await press(pilot, "escape")
        collect_garbage()
        return sum(type(each) is Strip for each in gc.get_objects())

    async with open_app() as pilot:
        assert await lines_held_after(2) + 100 > await lines_held_after(VISITS)
