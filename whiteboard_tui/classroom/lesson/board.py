"""What the whiteboard shows during each slide of a step. It adds no slide."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from whiteboard_tui.claims.claim import Claim
from whiteboard_tui.classroom.lesson import slides
from whiteboard_tui.classroom.lesson.slides import Slide
from whiteboard_tui.course.story.steps import BuildStep, CalculateStep, FixStep, Step, needs_action
from whiteboard_tui.diagram.model import Diagram


class BoardState(NamedTuple):
    diagram: Diagram
    line: int
    """The last line of the dialogue that has been drawn."""
    claims: tuple[Claim, ...] = ()
    """The runs that light it."""


def with_boards(step: Step, step_slides: Iterable[Slide]) -> Iterator[tuple[Slide, BoardState | None]]:
    opening, answered = True, not needs_action(step)
    claims: tuple[Claim, ...] = ()
    pages = 0
    for slide in step_slides:
        if (diagram := step.diagram) is None:
            yield slide, None
            continue
        opening &= isinstance(slide, slides.DialogueSlide)
        claims = slides.claims_of(slide) or claims
        before_the_fix = isinstance(step, FixStep) and claims in ((), (step.trying({}),))
        if isinstance(step, BuildStep | CalculateStep):
            # The second page is the solution. Before it, the drawing could answer a later gap.
            pages += isinstance(slide, slides.ExcerptSlide)
            answered = pages > 1
        else:
            answered |= slides.reveals(slide) or (bool(claims) and not before_the_fix)
        answered |= isinstance(slide, slides.DialogueSlide) and not opening
        line = diagram.answer_line
        if isinstance(slide, slides.DialogueSlide):
            line = len(slide.talk) + (0 if opening else line)
        yield slide, BoardState(diagram if answered else diagram.unanswered(), line, claims)
