"""The most generous figure of a diagram that fits a space."""

from functools import lru_cache

from whiteboard_tui.diagram.figure import Figure
from whiteboard_tui.diagram.layouts import crowd, flow, layers, outline, sequence
from whiteboard_tui.diagram.light import UNLIT, Lighting
from whiteboard_tui.diagram.model import Diagram

SMALL_BOARD = (76, 18)
"""The columns and rows that an 80x24 terminal gives a drawing that has the screen to itself."""
SIDE_BOARD = (54, 31)
"""What a 120x40 terminal gives a drawing beside the dialogue."""

_LAYOUTS = {"flow": flow, "sequence": sequence, "layers": layers, "crowd": crowd}


@lru_cache(maxsize=64)
def boxed(diagram: Diagram, width: int, height: int, lighting: Lighting = UNLIT) -> Figure | None:
    """None when no form with boxes fits."""
    if not diagram.drawn:
        return Figure()
    figures = _LAYOUTS[diagram.layout].figures(diagram, lighting, width, height)
    return next((figure.at_origin() for figure in figures if figure.fits(width, height)), None)


def lay_out(diagram: Diagram, width: int, height: int, lighting: Lighting = UNLIT) -> Figure:
    """Never wider than `width`. Only the outline, which is the last resort, can be taller than `height`."""
    return boxed(diagram, width, height, lighting) or outline.figure(diagram, lighting, width)
