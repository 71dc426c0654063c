"""What a run showed about each part of a diagram."""

from dataclasses import dataclass
from typing import Literal

State = Literal["reached", "stopped", "failed", "skipped", "harm"]

SIGNS: dict[State, str] = {"reached": "●", "stopped": "■", "failed": "!", "skipped": "·", "harm": "✗"}
"""Reaching a box is neither good nor bad, so its sign is not a check mark."""

LEGEND = "─●─ reached  ━■━ stopped  ─!─ failed  ═✗═ broke a rule  ╌·╌ not reached"
"""Each sign on a piece of the border that goes with it."""


@dataclass(frozen=True)
class Light:
    state: State
    note: str = ""
    """A word or two that was observed, such as `deny` or `exit 1`."""
    detail: str = ""
    """An observed value that replaces the box's own detail, such as the matcher."""
    position: int | None = None
    """Where in the trace it happened. A sequence puts its arrows in this order."""
    statuses: tuple[str, ...] = ()
    """In a crowd, the sign of what became of each customer."""

    @property
    def caption(self) -> str:
        return f"{SIGNS[self.state]} {self.note}" if self.note else ""


@dataclass(frozen=True)
class Lighting:
    """A light, or None, for each of `Diagram.drawn` and each of `Diagram.arrows`."""

    nodes: tuple[Light | None, ...] = ()
    arrows: tuple[Light | None, ...] = ()

    def of_node(self, index: int) -> Light | None:
        return self.nodes[index] if self.nodes else None

    def of_arrow(self, index: int) -> Light | None:
        return self.arrows[index] if self.arrows else None

    def __bool__(self) -> bool:
        return any(self.nodes) or any(self.arrows)


UNLIT = Lighting()
