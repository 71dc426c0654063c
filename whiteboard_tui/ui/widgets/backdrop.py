"""A quicker paint for a container, which shows only its background and its border."""

from textual.content import Content
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from whiteboard_tui.ui.widgets.strips import LinePainter, is_plain


class Backdrop(Widget):
    """Paints the first row, the last and one between. Textual would paint every row behind the children.

    List it after the container among the bases: Textual inherits CSS from the first base alone.
    """

    def render_lines(self, crop: Region) -> list[Strip]:
        if is_plain(self):
            return [LinePainter(self).paint(Content()).crop(*crop.column_span)] * crop.height
        edges = (0, self.region.height - 1)
        rows = [y if y in edges else 1 for y in crop.line_range]
        render = super().render_lines
        painted = {y: render(Region(crop.x, y, crop.width, 1))[0] for y in set(rows)}
        return [painted[y] for y in rows]
