"""Checks that a call passes in order, as a stack of wide bands."""

from collections.abc import Iterator

from whiteboard_tui.diagram.figure import Figure, Rect, Wire, wrap
from whiteboard_tui.diagram.layouts.card import Card, cards
from whiteboard_tui.diagram.light import Lighting
from whiteboard_tui.diagram.model import Diagram

WIDEST_BAND = 50
SHARED_BORDER = -1


def figures(diagram: Diagram, lighting: Lighting, width: int, height: int) -> Iterator[Figure]:
    for detailed, gap in ((True, 2), (True, 1), (True, SHARED_BORDER), (False, SHARED_BORDER)):
        bands = list(cards(diagram, lighting, detailed).values())
        wide = min(width, WIDEST_BAND)
        if any(len(band.label) + len(band.note) + 5 > wide for band in bands):
            continue
        figure, y = Figure(), 0
        for index, band in enumerate(bands):
            if index and gap > 0:
                points = ((wide // 2, y - gap - 1), (wide // 2, y - 1))
                line = max(band.node.line, bands[index - 1].node.line)
                light = lighting.of_arrow(index - 1)
                figure.wires.append(
                    Wire(points=points, role="arrow", line=line, light=light, turn=band.turn - 1)
                )
            y += _draw(figure, band, y, wide) + gap
        yield figure


def _draw(figure: Figure, band: Card, y: int, width: int) -> int:
    details = wrap(band.detail, width - 4)
    band.frame(figure, Rect(0, y, width, 3 + len(details)))
    band.write(figure, 2, y + 1, band.label, "label")
    if band.note:
        band.write(figure, width - 2 - len(band.note), y + 1, band.note, "note")
    for row, words in enumerate(details, y + 2):
        band.write(figure, 2, row, words, "detail")
    return 3 + len(details)
