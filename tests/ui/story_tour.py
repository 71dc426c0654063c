"""Plays a chapter, and stops at every screen that a learner would see."""

from tests.ui.helpers import open_app, settle
from whiteboard_tui.course.story.walkthrough import StepPosition


async def tour(chapter, size, engine=None):
    """Yields a name and the app: on arriving at each step, and again once its answer is shown."""
    async with open_app("story", engine=engine, size=size, chapter=chapter) as pilot:
        screen = pilot.app.screen
        for scene in pilot.app.course.chapter(chapter).scenes:
            for index in range(len(scene.steps)):
                screen.go(StepPosition(scene.id, index))
                await settle(pilot)
                yield f"{scene.id}/{index + 1}", pilot.app
                if not screen.walkthrough.attempt.settled:
                    while not screen.walkthrough.attempt.settled:
                        screen.action_skip()
                    await settle(pilot)
                    yield f"{scene.id}/{index + 1}/answered", pilot.app
