"""A diagram as an SVG picture for paper: real lines and curves, dark on white."""

from html import escape

from whiteboard_tui.diagram.cells import role_of, state_of, visible
from whiteboard_tui.diagram.figure import Box, Point, Text, Wire, direction
from whiteboard_tui.diagram.layout import lay_out
from whiteboard_tui.diagram.light import UNLIT, Lighting
from whiteboard_tui.diagram.model import Diagram

CELL_WIDTH, CELL_HEIGHT, MARGIN = 8, 16, 8
PAPER = (100, 16)
"""Columns and rows. A wide, low picture leaves the page to the questions."""
TALL_PAPER = (100, 34)
FONT = 'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="13.3"'
INK, FAINT = "#1f2530", "#586173"
COLORS = {
    **dict.fromkeys(("model", "blob"), "#076b65"),
    **dict.fromkeys(("code", "stopped", "customer"), "#1659b8"),
    **dict.fromkeys(("tool", "kai", "failed", "refused"), "#8f4e00"),
    **dict.fromkeys(("person", "ada", "group"), "#7d35a8"),
    "served": "#146c34",
    **dict.fromkeys(("harm", "slip"), "#b81f2b"),
    **dict.fromkeys(("label", "message", "reached"), INK),
}
BOLD = ("label", "reached", "stopped", "failed", "harm", "slip")
DASHES = ' stroke-dasharray="4 4"'


def svg(diagram: Diagram, lighting: Lighting = UNLIT, size: tuple[int, int] | None = None) -> str:
    """`size` is the most columns and rows. Without it, the picture is made for paper."""
    figure = lay_out(diagram, *(size or PAPER), lighting)
    if not size and not any(text.role == "detail" for text in figure.texts):
        figure = lay_out(diagram, *TALL_PAPER, lighting)
    _, _, columns, rows = figure.bounds
    width, height = columns * CELL_WIDTH + 2 * MARGIN, rows * CELL_HEIGHT + 2 * MARGIN
    borders = {y for box in figure.boxes for y in (box.rect.y, box.rect.bottom)}
    shapes = [
        *map(_wire, figure.wires),
        *map(_box, figure.boxes),
        *(_text(t, t.y in borders or t.words.startswith(" ")) for t in figure.texts if visible(t)),
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" {FONT} text-anchor="middle" fill="none">'
        f"<title>{escape(diagram.title)}</title><desc>{escape(diagram.description)}</desc>"
        f"{''.join(shapes)}</svg>"
    )


def _center(cell: Point) -> Point:
    return MARGIN + cell[0] * CELL_WIDTH + CELL_WIDTH // 2, MARGIN + cell[1] * CELL_HEIGHT + CELL_HEIGHT // 2


def _box(box: Box) -> str:
    (x, y), state = _center((box.rect.x, box.rect.y)), state_of(box)
    width, height = (box.rect.width - 1) * CELL_WIDTH, (box.rect.height - 1) * CELL_HEIGHT
    dashes = DASHES if state == "skipped" or box.role == "unknown" else ""
    weight = 3 if state in ("stopped", "harm") else 1.5
    return (
        f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="7" fill="#fff" '
        f'stroke="{COLORS.get(role_of(box), FAINT)}" stroke-width="{weight}"{dashes}/>'
    )


def _wire(wire: Wire) -> str:
    color, state = COLORS.get(role_of(wire), FAINT), state_of(wire)
    points = [_center(point) for point in wire.points]
    head = ""
    if wire.head:
        (x, y), (dx, dy) = points[-1], direction(*wire.cells[-2:])
        x, y = x + dx * (CELL_WIDTH - 1), y + dy * (CELL_HEIGHT - 1)
        back_x, back_y = points[-1] = x - 9 * dx, y - 9 * dy
        wings = f"{back_x + 4 * dy},{back_y + 4 * dx} {back_x - 4 * dy},{back_y - 4 * dx}"
        head = f'<polygon points="{x},{y} {wings}" fill="{color}"/>'
    elif wire.role == "group":
        for tip, corner in ((0, 1), (-1, -2)):
            (x, y), (dx, dy) = points[corner], direction(points[corner], points[tip])
            points[tip] = x + 6 * dx, y + 6 * dy
    dashes = DASHES if state == "skipped" or wire.role == "lifeline" else ""
    path = " ".join(f"{x},{y}" for x, y in points)
    return (
        f'<polyline points="{path}" stroke="{color}" stroke-linejoin="round" '
        f'stroke-width="{1.5 if state in (None, "skipped") else 3}"{dashes}/>{head}'
    )


def _text(text: Text, covers_a_line: bool) -> str:
    x, y, width = MARGIN + text.x * CELL_WIDTH, MARGIN + text.y * CELL_HEIGHT, len(text.words) * CELL_WIDTH
    role = role_of(text)
    patch = f'<rect x="{x}" y="{y}" width="{width}" height="{CELL_HEIGHT}" fill="#fff"/>'
    weight = ' font-weight="bold"' if role in BOLD else ""
    return (
        f'{patch * covers_a_line}<text x="{x + width // 2}" y="{y + CELL_HEIGHT - 4}" '
        f'fill="{COLORS.get(role, FAINT)}"{weight}>{escape(text.words.strip())}</text>'
    )
