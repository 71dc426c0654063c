"""A diagram laid out on a grid of cells: what both the terminal and the SVG draw."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, Self

from whiteboard_tui.diagram.light import Light

Point = tuple[int, int]

_BREAKS = re.compile(r"(?<= )|(?<=__)(?=[a-z(])|(?<=[|/])(?=\w)")


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width - 1

    @property
    def bottom(self) -> int:
        return self.y + self.height - 1

    @property
    def center(self) -> Point:
        return self.x + self.width // 2, self.y + (self.height - 1) // 2

    @property
    def cells(self) -> set[Point]:
        return {(x, y) for x in range(self.x, self.right + 1) for y in range(self.y, self.bottom + 1)}


@dataclass(frozen=True, kw_only=True)
class Mark:
    role: str
    line: int = 0
    """The line of dialogue that draws it."""
    light: Light | None = None
    turn: int = 0
    """Its place in the order in which the run lights the marks."""


@dataclass(frozen=True, kw_only=True)
class Box(Mark):
    rect: Rect


@dataclass(frozen=True, kw_only=True)
class Wire(Mark):
    points: tuple[Point, ...]
    head: bool = True
    """Its last point is an arrowhead."""

    @property
    def cells(self) -> list[Point]:
        return path_cells(self.points)


@dataclass(frozen=True, kw_only=True)
class Text(Mark):
    x: int
    y: int
    words: str
    observed: bool = False
    """It comes from the run, so it waits for its turn."""
    until_lit: bool = False

    @property
    def cells(self) -> list[Point]:
        return [(self.x + offset, self.y) for offset in range(len(self.words))]


@dataclass
class Figure:
    boxes: list[Box] = field(default_factory=list)
    wires: list[Wire] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)

    @property
    def marks(self) -> tuple[Mark, ...]:
        return (*self.boxes, *self.wires, *self.texts)

    @property
    def bounds(self) -> Rect:
        points = [point for wire in self.wires for point in wire.points]
        points += [p for box in self.boxes for p in (box.rect[:2], (box.rect.right, box.rect.bottom))]
        points += [(text.x + end, text.y) for text in self.texts for end in (0, len(text.words) - 1)]
        xs, ys = zip(*points or [(0, 0)], strict=True)
        return Rect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)

    def fits(self, width: int, height: int) -> bool:
        bounds = self.bounds
        return bounds.width <= width and bounds.height <= height

    def at_origin(self) -> Self:
        left, top, _, _ = self.bounds
        return type(self)(
            [replace(b, rect=b.rect._replace(x=b.rect.x - left, y=b.rect.y - top)) for b in self.boxes],
            [replace(w, points=tuple((x - left, y - top) for x, y in w.points)) for w in self.wires],
            [replace(t, x=t.x - left, y=t.y - top) for t in self.texts],
        )


def direction(start: Point, end: Point) -> Point:
    return (end[0] > start[0]) - (end[0] < start[0]), (end[1] > start[1]) - (end[1] < start[1])


def path_cells(points: tuple[Point, ...]) -> list[Point]:
    cells = [points[0]]
    for start, end in pairwise(points):
        dx, dy = direction(start, end)
        length = abs(end[0] - start[0]) + abs(end[1] - start[1])
        cells += [(start[0] + dx * step, start[1] + dy * step) for step in range(1, length + 1)]
    return cells


@lru_cache(maxsize=256)
def longest_word(text: str) -> int:
    return max(len(word.rstrip()) for word in _BREAKS.split(text))


@lru_cache(maxsize=256)
def wrap(text: str, width: int) -> tuple[str, ...]:
    """In lines of even length. A name breaks after `__`, `|` or `/`, and elsewhere only if it must."""
    width = max(width, 1)
    lines = list(_filled(text, width))
    for narrower in range(width - 1, longest_word(text) - 1, -1) if len(lines) > 1 else ():
        if len(tighter := list(_filled(text, max(narrower, 1)))) > len(lines):
            break
        lines = tighter
    return tuple(lines)


def _filled(text: str, width: int) -> Iterator[str]:
    line = ""
    for word in _BREAKS.split(text):
        if line and len((line + word).rstrip()) > width:
            yield line.rstrip()
            line = ""
        line += word
        while len(line.rstrip()) > width:
            yield line[:width]
            line = line[width:]
    if line.strip():
        yield line.rstrip()


def clipped(text: str, width: int) -> str:
    return text if len(text) <= width else text[: max(width - 1, 0)] + "…"
