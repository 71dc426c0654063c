"""Every screen of the story and the labs at 120x40, before and after its answer."""

import pytest

from tests.ui.helpers import MEDIUM, screen_text
from tests.ui.story_tour import tour
from whiteboard_tui.course.course import Course
from whiteboard_tui.ui.story.scene_view import SceneView
from whiteboard_tui.ui.story.step_view import StepView

FRAME = " │┃"


@pytest.mark.parametrize("chapter", [chapter.number for chapter in Course().chapters_and_labs])
async def test_no_screen_is_more_than_half_blank_or_cut_off(chapter, engine):
    """A row that holds only the sides of a frame is blank."""
    faults = []
    async for name, app in tour(chapter, MEDIUM, engine):
        filled = sum(bool(row.strip(FRAME)) for row in screen_text(app).splitlines())
        if filled < MEDIUM[1] / 2:
            faults.append(f"{name}: {MEDIUM[1] - filled} blank rows")
        if app.screen.query_one(StepView).max_scroll_y:
            faults.append(f"{name}: its text does not fit beside the whiteboard")
        board = app.screen.query_one(SceneView).board
        if board and not board.view.has_room(*board.size):
            faults.append(f"{name}: the whiteboard has no room for boxes")
    assert faults == []
