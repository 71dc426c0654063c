"""A slide that a drawing fills, at any size of terminal."""

from collections.abc import Iterator

from textual.widget import Widget
from textual.widgets import Static

from whiteboard_tui.classroom.lesson.slides import DrawingSlide
from whiteboard_tui.ui.text import inline
from whiteboard_tui.ui.widgets.run_panels.whiteboard import TitledWhiteboard


def drawing_widgets(slide: DrawingSlide) -> Iterator[Widget]:
    if slide.caption:
        yield Static(inline(slide.caption).stylize("bold"))
    board = TitledWhiteboard()
    board.call_later(board.draw_diagram, slide.diagram)
    yield board
