"""A figure as rows of text for a terminal. Each span has a role, which the interface turns into a style."""

from collections import defaultdict
from itertools import groupby, pairwise
from operator import itemgetter
from typing import NamedTuple

from whiteboard_tui.diagram.figure import Box, Figure, Mark, Point, Text, Wire, direction, path_cells
from whiteboard_tui.diagram.light import State
from whiteboard_tui.diagram.model import NOT_YET
from whiteboard_tui.diagram.strokes import DOWN, LEFT, RIGHT, UP, Weight, character

ALL = NOT_YET - 1
HEADS = {UP: "▲", DOWN: "▼", LEFT: "◀", RIGHT: "▶"}
TRAVELER = "●"

_EMPTY = (" ", "")
_BOX_WEIGHTS: dict[State | None, Weight] = {"stopped": "heavy", "harm": "double"}
_LAST_DRAWN: dict[State | None, int] = {"skipped": -1, "reached": 1, "failed": 2, "stopped": 3, "harm": 4}


class Span(NamedTuple):
    text: str
    role: str


def state_of(mark: Mark, turn: int = ALL) -> State | None:
    return mark.light.state if mark.light and mark.turn <= turn else None


def role_of(mark: Mark, turn: int = ALL) -> str:
    """A box keeps its own pen when the call merely passes through it."""
    state = state_of(mark, turn)
    if state is None or (isinstance(mark, Box) and state == "reached"):
        return mark.role
    return mark.role if isinstance(mark, Text) and mark.role != "note" and state != "skipped" else state


def visible(mark: Mark, line: int = ALL, turn: int = ALL) -> bool:
    if isinstance(mark, Text) and (mark.observed or mark.until_lit):
        return mark.line <= line and (mark.turn <= turn) == mark.observed
    return mark.line <= line


class _Canvas:
    def __init__(self) -> None:
        self.strokes: defaultdict[Point, dict[Point, Weight]] = defaultdict(dict)
        self.roles: dict[Point, str] = {}
        self.dashed: dict[Point, bool] = {}
        self.letters: dict[Point, str] = {}

    def stroke(self, cells: list[Point], weight: Weight, role: str, dashed: bool) -> None:
        for one, other in pairwise(cells):
            self.strokes[one][direction(one, other)] = self.strokes[other][direction(other, one)] = weight
        self.roles |= dict.fromkeys(cells, role)
        self.dashed |= dict.fromkeys(cells, dashed)

    def write(self, cells: list[Point], words: str, role: str) -> None:
        self.letters |= dict(zip(cells, words, strict=True))
        self.roles |= dict.fromkeys(cells, role)

    def rows(self, width: int, height: int) -> list[list[Span]]:
        lines = {cell: character(sides, self.dashed[cell]) for cell, sides in self.strokes.items() if sides}
        rows = [[_EMPTY] * width for _ in range(height)]
        for (x, y), text in (lines | self.letters).items():
            if 0 <= x < width and 0 <= y < height:
                rows[y][x] = text, self.roles[x, y]
        return [_merged(row) for row in rows]


def paint(figure: Figure, line: int = ALL, turn: int = ALL) -> list[list[Span]]:
    """The figure as it stands after `line` of the dialogue and `turn` of the lighting."""
    canvas = _Canvas()

    def by_state(mark: Mark) -> int:
        return _LAST_DRAWN.get(state_of(mark, turn), 0)

    for wire in sorted(figure.wires, key=lambda wire: (wire.head, by_state(wire))):
        if visible(wire, line, turn):
            _draw_wire(canvas, wire, turn)
    for box in sorted(figure.boxes, key=by_state):
        if visible(box, line, turn):
            _draw_box(canvas, box, turn)
    for text in figure.texts:
        if visible(text, line, turn):
            canvas.write(text.cells, text.words, role_of(text, turn) + "-note" * (text.role == "note"))
    _, _, width, height = figure.bounds
    return canvas.rows(width, height)


def _draw_wire(canvas: _Canvas, wire: Wire, turn: int) -> None:
    state, cells, role = state_of(wire, turn), wire.cells, role_of(wire, turn)
    weight: Weight = "light" if state in (None, "skipped") else "heavy"
    canvas.stroke(cells, weight, role, dashed=state == "skipped" or wire.role == "lifeline")
    if wire.head:
        traveling = wire.turn == turn and weight == "heavy"
        canvas.write(cells[-1:], TRAVELER if traveling else HEADS[direction(*cells[-2:])], role)
    elif wire.role == "group":
        # The tips only bend the bracket's ends.
        del canvas.strokes[cells[0]], canvas.strokes[cells[-1]]


def _draw_box(canvas: _Canvas, box: Box, turn: int) -> None:
    rect, state = box.rect, state_of(box, turn)
    corners = (rect.x, rect.y), (rect.right, rect.y), (rect.right, rect.bottom), (rect.x, rect.bottom)
    dashed = state == "skipped" or box.role == "unknown"
    canvas.stroke(
        path_cells((*corners, corners[0])), _BOX_WEIGHTS.get(state, "light"), role_of(box, turn), dashed
    )


def _merged(cells: list[tuple[str, str]]) -> list[Span]:
    return [Span("".join(map(itemgetter(0), same)), role) for role, same in groupby(cells, itemgetter(1))]


def as_text(rows: list[list[Span]]) -> str:
    return "\n".join("".join(span.text for span in row).rstrip() for row in rows)
