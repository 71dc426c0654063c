"""Which of a part's questions and prompts can go on paper, and with what setup."""

from collections.abc import Iterable
from typing import NamedTuple

from whiteboard_tui.classroom.lesson import slides
from whiteboard_tui.course.story.steps import CodeStep
from whiteboard_tui.course.story.talk import DialogueLine


class PaperItem(NamedTuple):
    task: slides.VoteSlide | slides.DiscussionSlide
    setup: list[DialogueLine]
    """All that the class has heard since the part began, or since its previous item."""
    follows_an_answer: bool
    """Its words build on an answer earlier in the scene, so on a handout they would give that away."""


def paper_items(part_slides: Iterable[slides.Slide]) -> list[PaperItem]:
    items: list[PaperItem] = []
    setup: list[DialogueLine] = []
    answered = False
    for slide in part_slides:
        match slide:
            case slides.VoteSlide():
                heard = [] if answered and slide.standalone else setup
                items.append(PaperItem(slide, heard, answered and not slide.standalone))
                setup, answered = [], True
            case slides.DiscussionSlide():
                items.append(PaperItem(slide, setup, answered))
                setup, answered = [], answered or bool(slide.answer)
            case slides.DialogueSlide():
                setup.append(slide.talk[-1])
            case slides.RunSlide(poll=None) | slides.ExcerptSlide(poll=None):
                if (pointer := _pointer(slide)) not in setup[-1:]:
                    setup.append(pointer)
    return items


def _pointer(slide: slides.RunSlide | slides.ExcerptSlide) -> DialogueLine:
    if slides.claims_of(slide):
        shown = "a run"
    else:
        shown = (
            "the code"
            if isinstance(slide, slides.ExcerptSlide) and isinstance(slide.step, CodeStep)
            else "a page"
        )
    return DialogueLine(speaker="Narrator", words=f"(The projector shows {shown}.)")
