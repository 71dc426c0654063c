"""The words that a slide adds to what the room has already read."""

from collections.abc import Iterable

from whiteboard_tui.classroom.lesson import slides
from whiteboard_tui.course.quiz.traps import Traps
from whiteboard_tui.course.story import steps


def text_of(slide: slides.Slide, traps: Traps) -> str:
    return "\n".join(filter(None, _texts(slide, traps)))


def _texts(slide: slides.Slide, traps: Traps) -> Iterable[str]:
    match slide:
        case slides.TitleSlide() | slides.RecapSlide() | slides.DiscussionSlide():
            return [slide.text]
        case slides.DialogueSlide():
            return [slide.talk[-1].words]
        case slides.VoteSlide():
            return [slide.poll.stem, slide.poll.code, *(option.text for option in slide.poll.options)]
        case slides.AnswerSlide():
            return dict.fromkeys(option.why for option in slide.poll.options)
        case slides.RunSlide():
            return [slide.caption]
        case slides.DrawingSlide():
            return [slide.caption, *(f"{node.label}: {node.detail}" for node in slide.diagram.drawn)]
        case slides.ExcerptSlide(step=steps.PageStep() as page):
            return [page.markdown]
        case slides.ExcerptSlide(step=steps.CodeStep() as code):
            return [text for pair in code.plain.items() for text in pair]
        case slides.ExcerptSlide(step=steps.RulesStep() as rules):
            return rules.texts(traps)[-1:]
        case slides.ExcerptSlide(step=steps.CompareStep() as compared):
            return [run.label for run in compared.runs]
    return []
