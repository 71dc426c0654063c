"""The last resort, for a space too small for boxes: a row for each box, or for each message."""

from whiteboard_tui.diagram.figure import Figure, Text, clipped
from whiteboard_tui.diagram.layouts.card import cards
from whiteboard_tui.diagram.layouts.sequence import in_order
from whiteboard_tui.diagram.light import Light, Lighting
from whiteboard_tui.diagram.model import Diagram


def figure(diagram: Diagram, lighting: Lighting, width: int) -> Figure:
    boxes = cards(diagram, lighting, detailed=False)
    rows: list[tuple[str, int, Light | None]]
    if diagram.layout == "sequence" and diagram.arrows:
        rows = [
            (f"{boxes[edge.source].label} → {boxes[edge.target].label}: {edge.label}", edge.line, light)
            for edge, light in in_order(diagram, lighting)
        ]
    else:
        followers = [node.id for node in diagram.main_line if node.id in boxes][1:]
        rows = [
            (f"{'→' if id in followers else '•'} {c.label}", c.node.line, c.light) for id, c in boxes.items()
        ]
    notes = min(max((len(light.caption) + 2 for _, _, light in rows if light), default=0), width // 2)
    column = min(max((len(words) for words, _, _ in rows), default=0), width - notes)
    drawn = Figure()
    for y, (words, line, light) in enumerate(rows):
        drawn.texts.append(Text(x=0, y=y, words=clipped(words, column), role="label", line=line))
        if light and notes > 2:
            note = clipped(light.caption, notes - 2)
            drawn.texts.append(
                Text(
                    x=column + 2,
                    y=y,
                    words=note,
                    role="note",
                    line=line,
                    light=light,
                    turn=y + 1,
                    observed=True,
                )
            )
    return drawn
