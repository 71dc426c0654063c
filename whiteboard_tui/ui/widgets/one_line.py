"""A quicker paint for a widget that shows one line."""

from typing import Any, Self

from textual.content import Content
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from whiteboard_tui.ui.widgets.strips import LinePainter, is_plain


class OneLine(Widget):
    """Override `render` to give the line. When the widget is taller than one row, Textual paints it."""

    _painted: tuple[object, Strip] | None = None

    def render(self) -> Content:
        raise NotImplementedError

    def refresh(self, *regions: Region, **how: Any) -> Self:
        self._painted = None
        return super().refresh(*regions, **how)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.region.height != 1 or not is_plain(self):
            return super().render_lines(crop)
        painter = LinePainter(self)
        if self._painted is None or self._painted[0] != painter.key:
            self._painted = painter.key, painter.paint(self.render())
        return [self._painted[1].crop(*crop.column_span)] * crop.height
