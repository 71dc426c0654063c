"""The app shows a setup's mistake, and keeps running."""

import pytest

from tests.typos.project import AGENT, CUSTOMERS, SETUP
from tests.ui.helpers import LARGE, open_app, press


async def test_the_sandbox_shows_the_error_of_one_value_and_recovers(project, engine):
    project.edit(AGENT, "{{ limit }}", '{{ limt if limit == "high" }}')
    async with open_app("sandbox", course=project.course, engine=engine, size=LARGE, setup="mine") as pilot:
        assert "$40 was paid" in await press(pilot)
        await press(pilot, "down")
        assert list(pilot.app.screen._neighboring_setups()) == []
        shown = await press(pilot, "right")
        assert "undefined" in shown and "$40 was paid" not in shown
        assert "undefined" in await press(pilot, "i", "z", "z", "v", "r")
        assert "did not run" in await press(pilot, "c")
        assert "$40 was paid" in await press(pilot, "escape", "u")


async def test_the_sandbox_shows_a_misspelled_tool(project, engine):
    project.edit(CUSTOMERS, "refund_customer", "refund_custmer")
    async with open_app("sandbox", course=project.course, engine=engine, size=LARGE, setup="mine") as pilot:
        shown = await press(pilot)
        assert "'refund_custmer'" in shown and "was blocked" not in shown


async def test_the_sandbox_opens_beside_a_bad_setup_and_names_it(project, engine):
    project.edit(SETUP, "title", "titel")
    async with open_app("sandbox", course=project.course, engine=engine, size=LARGE) as pilot:
        assert "The setup mine cannot run" in await press(pilot, "o")


@pytest.mark.parametrize(
    ("file", "old", "new"), [("setup.toml", "title", "titel"), ("agent.py.j2", "{% if hook", "{% if hok")]
)
async def test_the_story_goes_on_past_a_scene_whose_setup_is_bad(project, engine, file, old, new):
    project.edit(f"setups/rewrite/{file}", old, new)
    scenes = project.course.scenes.values()
    scene = next(each for each in scenes if any(c.setup == "rewrite" for c in each.claims))
    async with open_app("story", course=project.course, engine=engine, scene=scene.id) as pilot:
        shown = ""
        while pilot.app.screen.walkthrough.scene is scene:
            shown += await press(pilot, "a")
            await press(pilot, "space")
        assert "This step cannot run" in shown
        assert "cannot run" not in await press(pilot)
