"""A diagram: boxes and arrows, each with the line of dialogue at which it is drawn."""

from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from whiteboard_tui.content import Model, did_you_mean
from whiteboard_tui.diagram.facts import Kind, checked, kind_of

MAX_BOXES = 7
NOT_YET = 10_000
"""The line of a part that a later step draws."""

Layout = Literal["flow", "sequence", "layers", "crowd"]
Words = Annotated[str, Field(pattern=r"^[^\x00-\x1f\x7f-\x9f]*$")]


class Part(Model):
    label: Words = ""
    fact: Annotated[str, AfterValidator(checked)] = ""
    """What a run must show for this part to light."""
    run: int = Field(default=1, ge=1)
    """Which of a step's runs lights it."""
    at: str = ""
    """Where the author says that it appears. `Diagram.timed` turns this into `line`."""
    line: int = 0


class Node(Part):
    id: str
    label: Words = Field(min_length=1)
    detail: Words = ""
    kind: Kind | None = None
    via: Words = ""
    """On the main line, the label of the arrow into this box."""
    row: int | None = Field(default=None, ge=0, le=MAX_BOXES)
    column: float = Field(default=0, ge=-MAX_BOXES, le=MAX_BOXES, multiple_of=0.5)
    group: Words = ""
    """Boxes of one group share a labeled bracket."""
    placeholder: bool = False
    """While an answer hides it, a question mark holds its place."""
    gap: int = Field(default=0, ge=0)
    """In a `build` step, the one gap whose answer reveals it. With 0, it waits for them all."""
    faces: int = 0
    """In a crowd, how many customers the run has."""

    @property
    def pen(self) -> Kind:
        return self.kind or kind_of(self.fact)


class Edge(Part):
    source: str = Field(alias="from")
    target: str = Field(alias="to")


class Diagram(Model):
    title: Words = Field(min_length=1)
    alt: str = Field(min_length=1)
    layout: Layout = "flow"
    nodes: tuple[Node, ...] = Field(alias="node", min_length=1, max_length=MAX_BOXES)
    edges: tuple[Edge, ...] = Field(alias="edge", default=())
    answer_line: int = NOT_YET
    """The line that stands for the learner's answer."""
    complete: bool = True
    """False when parts are left out, which `alt` may speak of."""

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        ids = [node.id for node in self.nodes]
        for id, count in Counter(ids).items():
            if count > 1:
                raise ValueError(f"{count} boxes have the id {id!r}; give each its own")
        for edge in self.edges:
            for end in (edge.source, edge.target):
                if end not in ids:
                    raise ValueError(
                        f"an edge names {end!r}, and no box has that id.{did_you_mean(end, ids)}"
                    )
            if edge.source == edge.target:
                raise ValueError(f"an edge joins {edge.source!r} to itself; give it two boxes")
        if self.edges and self.layout in ("layers", "crowd"):
            raise ValueError(f"the layout {self.layout!r} takes no edges; remove them, or use 'flow'")
        places = self.places
        for one in ids:
            for other in ids[: ids.index(one)]:
                if places[one][0] == places[other][0] and abs(places[one][1] - places[other][1]) < 1:
                    raise ValueError(f"{one!r} and {other!r} overlap; change a `row` or a `column`")
        return self

    @property
    def main_line(self) -> tuple[Node, ...]:
        """The boxes with no `row`. Each takes a new row, and an arrow joins it to the one before."""
        if self.layout in ("sequence", "crowd"):
            return ()
        return tuple(node for node in self.nodes if node.row is None)

    @property
    def places(self) -> dict[str, tuple[int, float]]:
        places: dict[str, tuple[int, float]] = {}
        for node in self.nodes:
            below = max((row + 1 for row, _ in places.values()), default=0)
            places[node.id] = (below if node.row is None else node.row, node.column)
        return places

    @property
    def drawn(self) -> tuple[Node, ...]:
        return tuple(node for node in self.nodes if node.line < NOT_YET)

    @property
    def arrows(self) -> tuple[Edge, ...]:
        """The main line's and the authored ones, between boxes that are drawn. None precedes its boxes."""
        lines = {node.id: node.line for node in self.nodes}
        chain = (
            Edge.model_validate({"from": one.id, "to": other.id, "label": other.via})
            for one, other in pairwise(node for node in self.main_line if node.line < NOT_YET)
        )
        timed = (
            edge.model_copy(update={"line": max(edge.line, lines[edge.source], lines[edge.target])})
            for edge in (*chain, *self.edges)
        )
        return tuple(edge for edge in timed if edge.line < NOT_YET)

    @property
    def parts(self) -> tuple[Part, ...]:
        return (*self.nodes, *self.edges)

    def timed(self, line_of: Callable[[str], int], answer_line: int) -> Self:
        """The diagram for one step, where `line_of` gives the line for each `at`."""
        nodes, edges = (
            tuple(part.model_copy(update={"line": line_of(part.at)}) if part.at else part for part in parts)
            for parts in (self.nodes, self.edges)
        )
        complete = all(part.line < NOT_YET for part in (*nodes, *edges))
        return self.model_copy(
            update={"nodes": nodes, "edges": edges, "answer_line": answer_line, "complete": complete}
        )

    def with_gaps_filled(self, count: int) -> Self:
        """The boxes of those gaps no longer wait for the step's answer."""
        early = {"line": self.answer_line - 1}
        nodes = (
            node.model_copy(update=early) if 0 < node.gap <= count and node.line == self.answer_line else node
            for node in self.nodes
        )
        return self.model_copy(update={"nodes": tuple(nodes)})

    def unanswered(self) -> Self:
        """Without anything that follows the answer, except the placeholders."""
        last = self.answer_line - 1
        blank = {"label": "?", "detail": "", "via": "", "group": "", "fact": "", "kind": "unknown"}

        def hidden(node: Node) -> Node:
            if node.line <= last:
                return node
            held = node.placeholder and node.line < NOT_YET
            return node.model_copy(update=blank | {"line": last if held else NOT_YET})

        secret = {node.id for node in self.nodes if node.line > last}
        edges = tuple(
            edge.model_copy(update={"label": ""}) if secret & {edge.source, edge.target} else edge
            for edge in self.edges
            if edge.line <= last
        )
        complete = all(part.line <= last for part in self.parts)
        return self.model_copy(
            update={"nodes": tuple(map(hidden, self.nodes)), "edges": edges, "complete": complete}
        )

    @property
    def description(self) -> str:
        """The alt text. While parts are left out, it names only those that are drawn."""
        if self.complete:
            return self.alt
        labels = {node.id: "a question mark" if node.pen == "unknown" else node.label for node in self.drawn}
        ways = (
            f"{labels[edge.source]} to {labels[edge.target]}" + f" ({edge.label})" * bool(edge.label)
            for edge in self.arrows
        )
        arrows = "; ".join(dict.fromkeys(ways))
        return f"Boxes: {'; '.join(labels.values())}." + (f" Arrows: {arrows}." if arrows else "")
