"""The way an arrow takes between two boxes of a flow, and the place for its label."""

from collections.abc import Collection, Iterator
from itertools import pairwise

from whiteboard_tui.diagram.figure import Point, Rect, path_cells, wrap

Path = tuple[Point, ...]

LABEL_COLUMNS = (22, 14, 9)


def route(
    source: Rect,
    target: Rect,
    boxes: Collection[Rect],
    *,
    across: bool,
    two_way: bool,
    shared: bool,
    around: bool,
) -> Path | None:
    """From the source's border to the cell before the target's. None if every way crosses a box.

    `two_way`: another arrow comes back. `shared`: others end at the target. `around`: keep to the side.
    """
    if across:
        source, target, boxes = _turned(source), _turned(target), [_turned(box) for box in boxes]
    for path in _ways(source, target, boxes, across, two_way, shared, around):
        cells = path_cells(path)[1:]
        if cells and not any(b.x <= x <= b.right and b.y <= y <= b.bottom for x, y in cells for b in boxes):
            return tuple((y, x) for x, y in path) if across else path
    return None


def _turned(rect: Rect) -> Rect:
    return Rect(rect.y, rect.x, rect.height, rect.width)


def _ways(
    a: Rect, b: Rect, boxes: Collection[Rect], across: bool, two_way: bool, shared: bool, around: bool
) -> Iterator[Path]:
    """For a flow that runs down the page. One that runs across is turned first."""
    (ax, ay), (bx, by) = (((r.x + (r.width - 1) // 2, r.center[1]) if across else r.center) for r in (a, b))
    down, right = b.y > a.y, bx > ax
    leave_y, enter_y = (a.bottom, b.y - 1) if down else (a.y, b.bottom + 1)
    leave_x, enter_x = (a.right, b.x - 1) if right else (a.x, b.right + 1)
    if a.y == b.y:
        y = ay + (two_way and not right) * (2 if across else 1)
        yield (leave_x, y), (enter_x, y)
        return
    if ax == bx and not around:
        x = ax + two_way * ((0 if down else 1) if across else (3 if down else -3))
        yield (x, leave_y), (x, enter_y)
    if ax != bx:
        turn = enter_y - 1 if down else enter_y + 1
        zigzag = (ax, leave_y), (ax, turn), (bx, turn), (bx, enter_y)
        next_row = not any(min(a.y, b.y) < box.y < max(a.y, b.y) for box in boxes)
        from_the_side = shared and abs(ax - bx) > b.width
        if down and next_row and not from_the_side and turn > leave_y:
            yield zigzag
        if abs(ax - bx) > max(a.width, b.width) // 2 + 1:
            yield (ax, leave_y), (ax, by), (enter_x, by)
            yield (leave_x, ay), (bx, ay), (bx, enter_y)
        if turn != leave_y:
            yield zigzag
    passed = [box.x for box in boxes if min(a.y, b.y) <= box.y <= max(a.y, b.y) and box.right >= a.x]
    side = min(*passed, a.x, b.x) - (2 if across else 4)
    yield (a.x, ay), (side, ay), (side, by), (b.x - 1, by)


def label_place(label: str, path: Path, taken: set[Point]) -> list[tuple[int, int, str]] | None:
    """The label's rows, beside the last stretch of the path that has room for them."""
    stretches = list(pairwise(path))[::-1]
    for columns in LABEL_COLUMNS:
        rows = wrap(label, max(columns, *map(len, label.split())))
        for start, end in stretches:
            for place in _places(rows, start, end, first=start == path[0]):
                if not any((x + n, y) in taken for x, y, row in place for n in range(len(row))):
                    return place
    return None


def _places(
    rows: tuple[str, ...], start: Point, end: Point, first: bool
) -> Iterator[list[tuple[int, int, str]]]:
    (x1, y1), (x2, y2) = start, end
    if x1 == x2:
        y1 += 1 if y2 > y1 else -1
        top = (y1 + y2 - len(rows) + 1) // 2
        right = [(x1 + 2, y, row) for y, row in enumerate(rows, top)]
        left = [(x1 - 1 - len(row), y, row) for y, row in enumerate(rows, top)]
        yield from (right, left) if y2 >= start[1] else (left, right)
        return
    x1 += first * (1 if x2 > x1 else -1)
    above, below = range(y1 - len(rows), y1), range(y1 + 1, y1 + 1 + len(rows))
    for ys in (above, below) if x2 > x1 else (below, above):
        yield [((x1 + x2 - len(row) + 1) // 2, y, row) for y, row in zip(ys, rows, strict=True)]
