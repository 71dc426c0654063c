"""Messages between a few parties, with time running down the page."""

from collections.abc import Iterator

from whiteboard_tui.diagram.figure import Figure, Rect, Text, Wire, longest_word, wrap
from whiteboard_tui.diagram.layouts.card import cards
from whiteboard_tui.diagram.light import Light, Lighting
from whiteboard_tui.diagram.model import Diagram, Edge

WIDEST_LANE = 30
LIFELINE_ROWS = (14, 4)
"""An empty lifeline is drawn this long when there is room, to leave space for what is to come."""


def figures(diagram: Diagram, lighting: Lighting, width: int, height: int) -> Iterator[Figure]:
    messages = in_order(diagram, lighting)
    for detailed, space in ((True, 2), (True, 1), (False, 1), (False, 0)):
        parties = cards(diagram, lighting, detailed)
        lane = min((width + 1) // len(parties), WIDEST_LANE)
        wide = min(lane - 1, max(card.widest for card in parties.values()))
        if any(card.narrowest > wide for card in parties.values()):
            continue
        tall = max(card.height(wide) for card in parties.values())
        xs = {id: index * lane + wide // 2 for index, id in enumerate(parties)}
        figure, y = Figure(), tall + min(space, 1)
        for index, card in enumerate(parties.values()):
            card.draw(figure, Rect(index * lane, 0, wide, tall))
        for number, (edge, light) in enumerate(messages, len(parties)):
            y = _message(figure, edge, light, 2 * number + 1, xs, y, lane, inline=not space) + space
        if any(longest_word(edge.label) > lane - 2 for edge, _ in messages):
            continue
        end = max(y - 1, tall + LIFELINE_ROWS[space < 2] - 1)
        figure.wires[:0] = [
            Wire(points=((xs[id], tall - 1), (xs[id], end)), head=False, role="lifeline", line=card.node.line)
            for id, card in parties.items()
        ]
        yield figure


def in_order(diagram: Diagram, lighting: Lighting) -> list[tuple[Edge, Light | None]]:
    """Messages that the run placed trade places, so that they are in the order in which they happened."""
    messages = [(edge, lighting.of_arrow(index)) for index, edge in enumerate(diagram.arrows)]
    placed = {
        n: light.position for n, (_, light) in enumerate(messages) if light and light.position is not None
    }
    observed = iter(sorted(placed, key=placed.__getitem__))
    return [messages[next(observed) if n in placed else n] for n in range(len(messages))]


def _message(
    figure: Figure,
    edge: Edge,
    light: Light | None,
    turn: int,
    xs: dict[str, int],
    y: int,
    lane: int,
    inline: bool,
) -> int:
    """Draws it from row `y`, and gives the next free row."""
    start, end = xs[edge.source], xs[edge.target]
    step = 1 if end > start else -1
    middle = start + step * lane // 2
    for words in wrap(edge.label, lane - 2):
        figure.texts.append(
            Text(x=middle - len(words) // 2, y=y, words=words, role="message", line=edge.line)
        )
        y += 1
    points = ((start, y), (end - step, y))
    figure.wires.append(Wire(points=points, role="arrow", line=edge.line, light=light, turn=turn))
    if light and light.note:
        words = f" {light.caption} " if inline else light.caption
        y += not inline
        x = middle - len(words) // 2
        figure.texts.append(
            Text(x=x, y=y, words=words, role="note", line=edge.line, light=light, turn=turn, observed=True)
        )
    return y + 1
