"""The box-drawing character for a cell, from the strokes that leave it."""

import unicodedata
from collections.abc import Mapping
from functools import cache
from typing import Literal

from whiteboard_tui.diagram.figure import Point

Weight = Literal["light", "heavy", "double"]
Strokes = Mapping[Point, Weight]

UP, DOWN, LEFT, RIGHT = (0, -1), (0, 1), (-1, 0), (1, 0)

_WEIGHTS: dict[str, Weight] = {"LIGHT": "light", "SINGLE": "light", "HEAVY": "heavy", "DOUBLE": "double"}
_SIDES = {
    "UP": (UP,),
    "DOWN": (DOWN,),
    "LEFT": (LEFT,),
    "RIGHT": (RIGHT,),
    "VERTICAL": (UP, DOWN),
    "HORIZONTAL": (LEFT, RIGHT),
}
_ROUNDED = str.maketrans("┌┐└┘", "╭╮╰╯")
_DASHED = str.maketrans("─│", "╌╎")


@cache
def _characters() -> dict[frozenset[tuple[Point, Weight]], str]:
    """Read from Unicode's names, such as BOX DRAWINGS DOWN LIGHT AND HORIZONTAL HEAVY."""
    found = {}
    for character in map(chr, range(0x2500, 0x2580)):
        name = unicodedata.name(character)
        if any(word in name for word in ("DASH", "ARC", "DIAGONAL")):
            continue
        strokes: dict[Point, Weight] = {}
        weight: Weight = "light"
        for words in map(str.split, name.split(" AND ")):
            weight = next((_WEIGHTS[word] for word in words if word in _WEIGHTS), weight)
            strokes |= {side: weight for word in words for side in _SIDES.get(word, ())}
        found[frozenset(strokes.items())] = character
    return found


def character(strokes: Strokes, dashed: bool = False) -> str:
    return _character(frozenset(strokes.items()), dashed)


@cache
def _character(sides: frozenset[tuple[Point, Weight]], dashed: bool) -> str:
    """Unicode has no joint of double and heavy strokes, so there the heavy ones are drawn light."""
    strokes = dict(sides)
    thinned: Strokes = {side: "light" if weight == "heavy" else weight for side, weight in strokes.items()}
    light: Strokes = dict.fromkeys(strokes, "light")
    known = _characters()
    found = next(
        known[key] for each in (strokes, thinned, light) if (key := frozenset(each.items())) in known
    )
    return found.translate(_ROUNDED).translate(_DASHED if dashed else {})
