"""Slides that a drawing fills: to introduce what a left-out scene drew, and to sum a scene up."""

from collections.abc import Iterable, Iterator, Mapping

from whiteboard_tui.classroom.lesson.board import BoardState
from whiteboard_tui.classroom.lesson.slides import DrawingSlide
from whiteboard_tui.course.story.drawings import Moment
from whiteboard_tui.course.story.scene import Scene
from whiteboard_tui.diagram.model import NOT_YET, Diagram, Part


class DrawingsMet:
    """What the room has seen drawn so far."""

    def __init__(self, scenes: Mapping[str, Scene]) -> None:
        self._scenes = scenes
        self._played: set[str] = set()
        self._introduced: set[tuple[str, str]] = set()

    def copy(self) -> "DrawingsMet":
        other = DrawingsMet(self._scenes)
        other._played, other._introduced = set(self._played), set(self._introduced)
        return other

    def play(self, scene: Scene) -> None:
        self._played.add(scene.id)

    def introduce(self, diagram: Diagram) -> Iterator[DrawingSlide]:
        """One slide for each unseen scene that drew on it, with that scene's point."""
        origins = {origin(part) for part in diagram.parts if part.line == 0} - self._played
        unseen = [id for id in self._scenes if id in origins and (diagram.title, id) not in self._introduced]
        for count, id in enumerate(unseen, 1):
            self._introduced.add((diagram.title, id))
            yield DrawingSlide(_without(diagram, unseen[count:]), self._scenes[id].notes.point)


def origin(part: Part) -> str:
    """The scene that draws it, or nothing for a part that is always there."""
    return Moment.read(part.at).scene if part.at else ""


def summing_up(boards: Iterable[BoardState | None]) -> Iterator[DrawingSlide]:
    """The last drawing, as the scene leaves it. A crowd has nothing to show without its run."""
    drawn = [board.diagram for board in boards if board and board.diagram.layout != "crowd"]
    return (DrawingSlide(diagram) for diagram in drawn[-1:])


def _without(diagram: Diagram, later_scenes: list[str]) -> Diagram:
    """As it stands before the step's first line, less what those scenes add."""
    nodes, edges = (
        tuple(
            part.model_copy(update={"line": NOT_YET}) if part.line or origin(part) in later_scenes else part
            for part in parts
        )
        for parts in (diagram.nodes, diagram.edges)
    )
    complete = diagram.complete and all(part.line == 0 for part in (*nodes, *edges))
    return diagram.model_copy(update={"nodes": nodes, "edges": edges, "complete": complete})
