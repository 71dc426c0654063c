"""Boxes on an authored grid, joined by arrows. It runs down the page or, in a low space, across it."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from whiteboard_tui.diagram.figure import Figure, Rect, Text, Wire, longest_word
from whiteboard_tui.diagram.layouts.card import Card, cards
from whiteboard_tui.diagram.layouts.routes import label_place, route
from whiteboard_tui.diagram.light import Lighting
from whiteboard_tui.diagram.model import Diagram, Edge

WIDEST_BOX, COMFORTABLE_BOX, NARROWEST_BOX = 38, 24, 8
Row = list[tuple[Card, float]]


class Form(NamedTuple):
    across: bool
    detailed: bool
    gap: int
    """Between one row of the grid and the next."""
    labeled: bool = True


FORMS = (
    *(Form(False, True, gap) for gap in (4, 3, 2)),
    *(Form(True, True, gap) for gap in (7, 4)),
    Form(False, True, 1),
    Form(True, True, 3, labeled=False),
    *(Form(False, False, gap) for gap in (2, 1)),
    Form(True, False, 4),
    *(Form(True, False, gap, labeled=False) for gap in (3, 2)),
    Form(False, False, 1, labeled=False),
)


def figures(diagram: Diagram, lighting: Lighting, width: int, height: int) -> Iterator[Figure]:
    arrows, places = diagram.arrows, diagram.places
    for form in FORMS:
        boxes = cards(diagram, lighting, form.detailed)
        ordered = sorted(boxes, key=lambda id: places[id])
        rows = [
            [(boxes[id], places[id][1]) for id in ids]
            for _, ids in groupby(ordered, lambda id: places[id][0])
        ]
        widest = min(max(COMFORTABLE_BOX, *(card.widest for card in boxes.values())), WIDEST_BOX)
        for box_width in range(widest | 1, NARROWEST_BOX, -2):
            rects = (_across if form.across else _down)(rows, arrows, form, box_width)
            if rects is None:
                break
            if _span(rects)[0] > width:
                continue
            if _span(rects)[1] > height:
                break
            if figure := _joined(arrows, lighting, boxes, rects, form):
                yield figure


def _span(rects: dict[str, Rect]) -> tuple[int, int]:
    found = rects.values()
    return (
        max(r.right for r in found) - min(r.x for r in found) + 1,
        max(r.bottom for r in found) - min(r.y for r in found) + 1,
    )


def _ids(row: Row) -> set[str]:
    return {card.node.id for card, _ in row}


def _within(row: Row, arrows: tuple[Edge, ...]) -> list[Edge]:
    return [arrow for arrow in arrows if {arrow.source, arrow.target} <= _ids(row)]


def _between(one: Row, other: Row, arrows: tuple[Edge, ...]) -> list[Edge]:
    return [a for a in arrows if {a.source, a.target} & _ids(one) and {a.source, a.target} & _ids(other)]


def _is_list(source: str, arrows: tuple[Edge, ...], rects: dict[str, Rect]) -> bool:
    """Whether it points at three or more boxes in one file behind it. Those arrows share one line."""
    centers = [rects[arrow.target].center for arrow in arrows if arrow.source == source]
    return len(centers) > 2 and any(all(c[n] == rects[source].center[n] for c in centers) for n in (0, 1))


def _down(rows: list[Row], arrows: tuple[Edge, ...], form: Form, width: int) -> dict[str, Rect] | None:
    if any(card.narrowest > width for row in rows if len(row) > 1 for card, _ in row):
        return None
    sideways = [arrow for row in rows for arrow in _within(row, arrows)]
    aisle = max((max(5, form.labeled * (longest_word(a.label) + 2)) for a in sideways), default=1)
    pitch, rects, y = width + aisle, {}, 0
    columns = [column for row in rows for _, column in row]
    # Where three columns make the boxes narrow, one that has its row to itself takes more room.
    alone = [card.widest for row in rows if len(row) == 1 for card, _ in row]
    generous = min(max(COMFORTABLE_BOX, *alone, 0), WIDEST_BOX) if max(map(len, rows)) > 2 else width
    for row, below in zip(rows, [*rows[1:], []], strict=True):
        widths = [max(width, card.narrowest | 1) for card, _ in row]
        if len(row) == 1:
            spare = int(2 * pitch * min(row[0][1] - min(columns), max(columns) - row[0][1]))
            widths = [max(widths[0], min(generous, width + spare) | 1)]
        height = max(card.height(wide) for (card, _), wide in zip(row, widths, strict=True))
        for (card, column), wide in zip(row, widths, strict=True):
            rects[card.node.id] = Rect(int(column * pitch) - wide // 2, y, wide, height)
        joined = _between(row, below, arrows)
        listed = sum(a.source in _ids(row) for a in arrows) > 2 and len(row) == len(below) == 1
        y += height + (form.gap if joined and not listed else min(form.gap // 2, 1))
    return rects


def _across(rows: list[Row], arrows: tuple[Edge, ...], form: Form, width: int) -> dict[str, Rect] | None:
    widths = [max(max(min(card.widest, width), card.narrowest) for card, _ in row) for row in rows]
    height = max(card.height(wide) for row, wide in zip(rows, widths, strict=True) for card, _ in row)
    pitch = height + (2 if any(_within(row, arrows) for row in rows) else 0)
    rects, x = {}, 0
    for row, wide, beyond in zip(rows, widths, [*rows[1:], []], strict=True):
        for card, column in row:
            rects[card.node.id] = Rect(x, int(column * pitch // 1), wide, height)
        labels = [longest_word(a.label) + 2 for a in _between(row, beyond, arrows) if form.labeled]
        x += wide + max([form.gap, *labels])
    return rects


def _joined(
    arrows: tuple[Edge, ...], lighting: Lighting, boxes: dict[str, Card], rects: dict[str, Rect], form: Form
) -> Figure | None:
    figure = Figure()
    for id, card in boxes.items():
        card.draw(figure, rects[id])
    pairs = {(arrow.source, arrow.target) for arrow in arrows}
    for index, arrow in enumerate(arrows):
        path = route(
            rects[arrow.source],
            rects[arrow.target],
            rects.values(),
            across=form.across,
            two_way=(arrow.target, arrow.source) in pairs,
            shared=sum(other.target == arrow.target for other in arrows) > 1,
            around=_is_list(arrow.source, arrows, rects),
        )
        if path is None:
            return None
        turn = max(boxes[arrow.target].turn - 1, boxes[arrow.source].turn + 1)
        light = lighting.of_arrow(index)
        figure.wires.append(Wire(points=path, role="arrow", line=arrow.line, light=light, turn=turn))
    taken = {cell for rect in rects.values() for cell in rect.cells}
    taken |= {cell for wire in figure.wires for cell in wire.cells}
    for arrow, wire in zip(arrows, figure.wires, strict=True):
        if arrow.label and form.labeled:
            if (place := label_place(arrow.label, wire.points, taken)) is None:
                return None
            texts = [
                Text(x=x, y=y, words=words, role="arrow-label", line=arrow.line) for x, y, words in place
            ]
            figure.texts += texts
            taken |= {(x + dx, y) for text in texts for x, y in text.cells for dx in (-1, 0, 1)}
    if form.detailed:
        _bracket_groups(figure, boxes, rects, taken, form.across)
    return figure


def _bracket_groups(
    figure: Figure, boxes: dict[str, Card], rects: dict[str, Rect], taken: set[tuple[int, int]], across: bool
) -> None:
    for name in dict.fromkeys(card.node.group for card in boxes.values() if card.node.group):
        members = [id for id, card in boxes.items() if card.node.group == name]
        line = min(boxes[id].node.line for id in members)
        left, right = min(rects[id].x for id in members), max(rects[id].right for id in members)
        top, bottom = min(rects[id].y for id in members), max(rects[id].bottom for id in members)
        if across:
            y = max(y for x, y in taken if left <= x <= right) + 1
            points = ((left, y), (right, y))
            x, words = (left + right - len(name)) // 2, f" {name} "
        else:
            side = max(x for x, y in taken if top <= y <= bottom) + 3
            points = ((side, top), (side, bottom))
            x, y, words = side + 2, (top + bottom) // 2, name
        dx, dy = (0, -1) if across else (-1, 0)
        first, last = ((px + dx, py + dy) for px, py in points)
        figure.wires.append(Wire(points=(first, *points, last), head=False, role="group", line=line))
        figure.texts.append(Text(x=x, y=y, words=words, role="group", line=line))
