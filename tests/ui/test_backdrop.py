"""A backdrop paints what Textual would have painted."""

import pytest
from textual.geometry import Region
from textual.widget import Widget

from tests.ui.helpers import LARGE, SMALL, open_app, press
from whiteboard_tui.ui.widgets.backdrop import Backdrop


@pytest.mark.parametrize("size", [SMALL, LARGE])
@pytest.mark.parametrize("destination", ["home", "story", "sandbox"])
async def test_every_row_is_the_same_as_textuals(engine, destination, size):
    async with open_app(destination, engine=engine, size=size) as pilot:
        await press(pilot, "f24")
        screen = pilot.app.screen
        shown = [each for each in (screen, *screen.query("*")) if isinstance(each, Backdrop) and each.region]
        assert len(shown) > 1
        for backdrop in shown:
            width, height = backdrop.region.size
            for crop in (Region(0, 0, width, height), Region(1, 2, width - 2, height - 2)):
                assert backdrop.render_lines(crop) == Widget.render_lines(backdrop, crop)
