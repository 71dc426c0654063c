"""Where each panel goes, for any set of panels and any size. Panels that do not fit become tabs."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textual.geometry import Region

MIN_ROWS = 8
SHOP_COLUMNS = 34
CODE_COLUMNS = 56
STRIP_ROWS = 5
WIDE = 140


class PanelSlot(NamedTuple):
    panels: tuple[str, ...]
    """Several panels in one slot are tabs."""
    region: Region


def arrange(
    area: Region, panels: Sequence[str], needed_rows: Mapping[str, int], front: str = ""
) -> list[PanelSlot]:
    """`needed_rows` holds the rows that some panels need. `front` is the tab on screen."""
    if "whiteboard" in panels and set(panels) - {"whiteboard", "verdict", "sidebar"}:
        others = [name for name in panels if name != "whiteboard"]
        return _with_whiteboard(arrange(area, others, needed_rows, front))
    slots = []
    rest = [name for name in panels if name not in ("verdict", "sidebar")]
    if "verdict" in panels:
        most = max(area.height * 2 // 5 if "sidebar" in panels else area.height - STRIP_ROWS, 4)
        rows = min(needed_rows["verdict"], most) if len(panels) > 1 else area.height
        area, below = area.split_horizontal(max(area.height - rows, 0))
        slots.append(PanelSlot(("verdict",), below))
    if "sidebar" in panels:
        return slots + _with_sidebar(area, rest, needed_rows, front)
    return slots + (_side_by_side(area, rest, needed_rows) or [PanelSlot(tuple(rest), area)] if rest else [])


def _with_whiteboard(slots: list[PanelSlot]) -> list[PanelSlot]:
    """It joins the tabs or, with none, goes in front of the gap's table."""
    hosts = [slot for slot in slots if slot.panels[0] not in ("verdict", "sidebar")]
    host = max(hosts, key=lambda s: (len(s.panels), s.panels == ("gap",), s.region.area))
    panels = ("whiteboard", "gap") if host.panels == ("gap",) else (*host.panels, "whiteboard")
    return [PanelSlot(panels, slot.region) if slot is host else slot for slot in slots]


def sidebar_columns(width: int) -> int:
    return min(max(width * 7 // 20, 40), 48, width // 2)


def _with_sidebar(
    area: Region, panels: list[str], needed_rows: Mapping[str, int], front: str
) -> list[PanelSlot]:
    if not panels:
        return [PanelSlot(("sidebar",), area)]
    left, right = area.split_vertical(sidebar_columns(area.width))
    others = [name for name in panels if name != "shop"]
    room_for_shop = "shop" in panels and others and left.height - needed_rows["sidebar"] >= MIN_ROWS
    if room_for_shop and (slots := _side_by_side(right, others, needed_rows)):
        return [
            *map(PanelSlot, (("sidebar",), ("shop",)), left.split_horizontal(needed_rows["sidebar"])),
            *slots,
        ]
    if slots := _side_by_side(right, panels, needed_rows):
        return [PanelSlot(("sidebar",), left), *slots]
    if front == "code" and right.width < CODE_COLUMNS:
        # Folded into half of a small terminal, code cannot be read.
        left, right = area.split_horizontal(min(STRIP_ROWS, area.height // 2))
    return [PanelSlot(("sidebar",), left), PanelSlot(tuple(panels), right)]


def _side_by_side(area: Region, panels: list[str], needed_rows: Mapping[str, int]) -> list[PanelSlot] | None:
    right = [name for name in ("shop", "code") if name in panels]
    left = [name for name in panels if name not in right]
    if area.width >= WIDE and left and right:
        one, other = area.split_vertical(area.width * 53 // 100)
        first = _stack(one, [[(name,)] for name in left], needed_rows)
        second = _stack(other, [[(name,)] for name in right], needed_rows)
        if first and second:
            return first + second
    for rows in _candidates(panels, area.width):
        if slots := _stack(area, rows, needed_rows):
            return slots
    return None


Row = list[tuple[str, ...]]


def _candidates(panels: list[str], width: int) -> list[list[Row]]:
    """Ways to stack the panels, from everything in view down to the gap above tabs for the rest."""
    rows: list[Row] = [[(name,)] for name in panels]
    if width >= 2 * SHOP_COLUMNS + 6 and "shop" in panels and panels[0] not in ("shop", "gap"):
        rows.remove([("shop",)])
        rows[0].append(("shop",))
    others = tuple(name for name in panels if name != "gap")
    return [rows, [[others], [("gap",)]]] if "gap" in panels and others else [rows]


def _stack(area: Region, rows: list[Row], needed_rows: Mapping[str, int]) -> list[PanelSlot] | None:
    gap = [("gap",)]
    flexible = sum(row != gap for row in rows)
    gap_rows = (
        0 if gap not in rows else min(needed_rows["gap"], area.height * 2 // 5) if flexible else area.height
    )
    share, spare = divmod(area.height - gap_rows, flexible or 1)
    cramped_gap = gap in rows and (area.width < 70 or gap_rows < min(needed_rows["gap"], 6))
    if len(rows) > 1 and (share < MIN_ROWS or cramped_gap):
        return None
    heights = [gap_rows if row == gap else share for row in rows]
    heights[0] += spare
    if rows[0] == [("conversation",)] and flexible == 2:
        # Learners read the whole conversation but only part of the code, so it takes rows from the code.
        borrowed = max(min(needed_rows.get("conversation", 0) - heights[0], share - MIN_ROWS), 0)
        heights[0] += borrowed
        heights[next(n for n, row in enumerate(rows) if n and row != gap)] -= borrowed
    slots: list[PanelSlot] = []
    for row, height in zip(rows, heights, strict=True):
        strip, area = area.split_horizontal(height)
        shop = max(SHOP_COLUMNS, strip.width * 2 // 5)
        regions = strip.split_vertical(-shop) if len(row) == 2 else (strip,)
        slots += map(PanelSlot, row, regions)
    return slots
