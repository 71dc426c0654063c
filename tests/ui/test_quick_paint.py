"""The widgets that paint their own rows paint what Textual would have painted."""

import pytest
from textual.content import Content
from textual.geometry import Region
from textual.widget import Widget

from tests.ui.helpers import LARGE, SMALL, open_app, press, settle
from tests.ui.story_tour import tour
from whiteboard_tui.ui.themes import THEMES
from whiteboard_tui.ui.widgets.backdrop import Backdrop
from whiteboard_tui.ui.widgets.one_line import OneLine
from whiteboard_tui.ui.widgets.reflow import ReflowText


def cells(strips):
    """What each cell shows and does. A space shows only its background, unless it is reversed."""
    return [
        [
            (letter, style.bgcolor, style.meta.get("pick"), style.meta.get("key"))
            + ((style.color, style.bold, style.italic) if letter != " " or style.reverse else ())
            for text, style, _ in strip
            for letter in text
        ]
        for strip in strips
    ]


def assert_painted_as_textual_would(screen):
    own = [each for each in (screen, *screen.query("*")) if isinstance(each, Backdrop | OneLine | ReflowText)]
    shown = [each for each in own if each.region]
    assert len(shown) > 1
    for widget in shown:
        width, height = widget.region.size
        for crop in (Region(0, 0, width, height), Region(1, 2, width - 2, height - 2)):
            assert cells(widget.render_lines(crop)) == cells(Widget.render_lines(widget, crop)), widget


@pytest.mark.parametrize("size", [SMALL, LARGE])
@pytest.mark.parametrize("destination", ["home", "sandbox", "reference"])
async def test_a_screen_in_every_theme(engine, destination, size):
    async with open_app(destination, engine=engine, size=size) as pilot:
        for theme in THEMES:
            pilot.app.theme = theme
            await press(pilot, "f24")
            assert_painted_as_textual_would(pilot.app.screen)


async def test_every_step_of_a_chapter_with_no_color(engine, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async for _, app in tour(2, LARGE, engine):
        assert app.no_color
        assert_painted_as_textual_would(app.screen)


async def test_wide_letters_tabs_and_long_lines():
    lines = [Content("日本語" * 40), Content("a\tb"), Content.styled("x" * 200, "reverse"), Content()]
    async with open_app(size=(82, 24)) as pilot:
        text = ReflowText(lambda _: lines)
        text.styles.padding, text.styles.dock = (1, 2), "top"
        await pilot.app.screen.mount(text)
        await settle(pilot)
        assert text.size.width % 2, "the edge must cut a wide letter"
        assert_painted_as_textual_would(pilot.app.screen)


async def test_dragging_selects_and_marks_the_text():
    async with open_app() as pilot:
        text = ReflowText(lambda _: [Content("first line"), Content("second line")])
        text.styles.dock = "top"
        await pilot.app.screen.mount(text)
        await settle(pilot)
        before = cells(text.render_lines(text.size.region))
        await pilot.mouse_down(text, (6, 0))
        await pilot.hover(text, (5, 1))
        await pilot.mouse_up(text, (5, 1))
        assert pilot.app.screen.get_selected_text() == "line\nsecond"
        assert cells(text.render_lines(text.size.region)) != before
