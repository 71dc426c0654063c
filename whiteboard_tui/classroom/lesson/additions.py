"""Adds a plan's slides to a part's own, whose positions never move, because saved classes store them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from whiteboard_tui.classroom.lesson import slides
from whiteboard_tui.classroom.lesson.board import BoardState
from whiteboard_tui.classroom.lesson.drawing_slides import DrawingsMet, summing_up
from whiteboard_tui.classroom.lesson.lesson import LessonPart
from whiteboard_tui.course.story.scene import Scene
from whiteboard_tui.diagram.cells import ALL


class PlacedSlide(NamedTuple):
    position: str
    slide: slides.Slide
    board: BoardState | None = None


def with_additions(
    part: LessonPart,
    scene: Scene | None,
    own: Sequence[tuple[slides.Slide, BoardState | None]],
    met: DrawingsMet,
) -> Iterator[PlacedSlide]:
    if scene:
        met.play(scene)
    for position, (slide, board) in enumerate(own):
        for count, introduction in enumerate(met.introduce(board.diagram) if board else ()):
            yield _drawing(f"{position}-drawing-{count}", introduction)
        yield PlacedSlide(str(position), slide, board)
        if part.recap and isinstance(slide, slides.TitleSlide):
            yield PlacedSlide("recap", slides.RecapSlide(part.recap))
    if part.sum_up:
        yield from (_drawing("drawing", slide) for slide in summing_up(board for _, board in own))


def _drawing(position: str, slide: slides.DrawingSlide) -> PlacedSlide:
    return PlacedSlide(position, slide, BoardState(slide.diagram, ALL))
