"""Which of the story's drawings goes with a question."""

from whiteboard_tui.course.course import Course
from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.diagram.layout import SIDE_BOARD, boxed
from whiteboard_tui.diagram.model import Diagram
from whiteboard_tui.diagram.svg import svg

PHONE_SIZES = ((38, 31), (46, 31), SIDE_BOARD)
"""Columns and rows. The narrower a drawing is, the less a phone shrinks its words."""


def drawing_for(question: Question, course: Course) -> Diagram | None:
    """From a scene that teaches its trap, or else the main one of that trap's chapter.

    A question on none of our traps has none: a teacher's chapter 4 may be another book's.
    """
    trap = next((course.traps[id] for id in question.traps if id in course.traps), None)
    if trap is None:
        return None
    in_scenes = [
        chapter.drawings.by_name[step.drawing]
        for chapter in sorted(course.chapters, key=lambda chapter: chapter.number != trap.chapter)
        for scene in chapter.scenes
        if trap.id in scene.traps
        for step in scene.steps
        if step.drawing
    ]
    main = [chapter.main_drawing for chapter in course.chapters if chapter.number == trap.chapter]
    return next((each for each in (*in_scenes, *main) if each and _stands_alone(each)), None)


def phone_svg(diagram: Diagram) -> str:
    def has_details(size: tuple[int, int]) -> bool:
        figure = boxed(diagram, *size)
        return figure is not None and any(text.role == "detail" for text in figure.texts)

    return svg(diagram, size=next(filter(has_details, PHONE_SIZES), SIDE_BOARD))


def _stands_alone(diagram: Diagram) -> bool:
    """A crowd, or a comparison of runs, says nothing until those runs light it."""
    return diagram.layout != "crowd" and all(part.run == 1 for part in diagram.parts)
