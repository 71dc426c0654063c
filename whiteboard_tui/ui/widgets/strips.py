"""Turns lines of text into the strips that Textual sends to the terminal."""

from rich.segment import Segment
from textual.content import Content
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget


class LinePainter:
    """Paints lines in a widget's colors, cut or filled to its width, with its padding on each side.

    Textual gives each span a new style that holds the span's position, for text selection. That defeats
    every cache of styles. Here spans share their styles, and a selection asks `render_line` for positions.
    """

    def __init__(self, widget: Widget) -> None:
        self._style, self._width = widget.visual_style, widget.size.width
        self._padding = widget.styles.padding
        self._fill = (self._style + Style(reverse=False)).rich_style
        self._filters = widget.get_line_filters()
        self._background = widget.background_colors[1]
        self.key = self._style, self._width, self._padding, widget.app.theme
        """Painters with the same key give the same strips."""

    def paint(self, line: Content) -> Strip:
        line = line.expand_tabs().truncate(self._width)
        spans = [
            (" " * self._padding.left, self._fill),
            *((text, (self._style + style).rich_style) for text, style in line.render(self._style, end="")),
            (" " * (self._width - line.cell_length + self._padding.right), self._fill),
        ]
        segments = [Segment(text, style) for text, style in spans if text]
        for line_filter in self._filters:
            segments = line_filter.apply(segments, self._background)
        return Strip(segments, self._width + self._padding.width)


def is_plain(widget: Widget) -> bool:
    """Whether it has nothing that only Textual can paint."""
    styles = widget.styles
    return (
        widget.is_attached  # a screen behind a dialog may still paint a widget that has been removed
        and widget.text_selection is None
        and not styles.border
        and styles.text_align in ("start", "left")
        and widget.opacity == styles.text_opacity == 1
    )
