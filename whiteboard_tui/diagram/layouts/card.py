"""One box with its words: how much room it needs, and its marks once it has a place."""

from dataclasses import dataclass

from whiteboard_tui.diagram.figure import Box, Figure, Rect, Text, clipped, longest_word, wrap
from whiteboard_tui.diagram.light import Light, Lighting
from whiteboard_tui.diagram.model import Diagram, Node

FACES = {"Blob": "(•‿•)", "Ada": "@•‿•)", "Kai": "[•‿•]", "Customer": "<•‿•>"}
# What a run says can be any length, and is broken or cut before it can cost the drawing its boxes.
LONGEST_OBSERVED_WORD, LONGEST_NOTE = 15, 15


@dataclass(frozen=True)
class Card:
    node: Node
    light: Light | None
    turn: int
    detailed: bool

    @property
    def label(self) -> str:
        face = FACES.get(self.node.label) if self.detailed else None
        return f"{face} {self.node.label}" if face else self.node.label

    @property
    def detail(self) -> str:
        return ((self.light and self.light.detail) or self.node.detail) if self.detailed else ""

    @property
    def note(self) -> str:
        return self.light.caption if self.light else ""

    @property
    def pen(self) -> str:
        return self.node.label.lower() if self.node.label in FACES else self.node.pen

    @property
    def widest(self) -> int:
        return max(len(self.label), len(self.detail), len(self.note) + 2) + 4

    @property
    def narrowest(self) -> int:
        detail = longest_word(self.detail)
        if self.light and self.light.detail:
            detail = min(detail, LONGEST_OBSERVED_WORD)
        return max(longest_word(self.label), detail, min(len(self.note), LONGEST_NOTE)) + 2

    def rows(self, width: int) -> list[tuple[str, str]]:
        """Each row's words and role. The words keep off the sides when they can."""
        return [
            (words, role)
            for text, role in ((self.label, "label"), (self.detail, "detail"))
            for words in wrap(text, min(max(width - 4, longest_word(text)), width - 2))
        ]

    def height(self, width: int) -> int:
        return len(self.rows(width)) + 2

    def draw(self, figure: Figure, rect: Rect) -> None:
        self.frame(figure, rect)
        rows = self.rows(rect.width)
        for y, (words, role) in enumerate(rows, rect.y + (rect.height - len(rows)) // 2):
            self.write(figure, rect.x + (rect.width - len(words)) // 2, y, words, role)
        self.sign(figure, rect)

    def frame(self, figure: Figure, rect: Rect) -> None:
        figure.boxes.append(
            Box(rect=rect, role=self.pen, line=self.node.line, light=self.light, turn=self.turn)
        )

    def sign(self, figure: Figure, rect: Rect) -> None:
        """The note goes on the bottom border, so that lighting a box does not make it taller."""
        if self.note:
            note = (
                f" {self.note} " if len(self.note) + 4 <= rect.width else clipped(self.note, rect.width - 2)
            )
            self.write(figure, rect.x + (rect.width - len(note) + 1) // 2, rect.bottom, note, "note")

    def write(self, figure: Figure, x: int, y: int, words: str, role: str) -> None:
        line, light, turn = self.node.line, self.light, self.turn
        figure.texts.append(
            Text(x=x, y=y, words=words, role=role, line=line, light=light, turn=turn, observed=role == "note")
        )


def cards(diagram: Diagram, lighting: Lighting, detailed: bool) -> dict[str, Card]:
    """Boxes light in the order in which they are written, on even turns. Arrows take the odd ones."""
    return {
        node.id: Card(node, lighting.of_node(index), 2 * index + 2, detailed)
        for index, node in enumerate(diagram.drawn)
    }
