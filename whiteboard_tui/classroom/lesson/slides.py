"""The kinds of slide. A slide is one press of the clicker, and shows one idea."""

from dataclasses import dataclass, replace

from whiteboard_tui.claims.claim import Claim
from whiteboard_tui.classroom.poll import Poll
from whiteboard_tui.course.story.steps import CodeStep, CompareStep, PageStep, PanelName, RulesStep
from whiteboard_tui.course.story.talk import Talk
from whiteboard_tui.diagram.model import Diagram


@dataclass(frozen=True)
class TitleSlide:
    text: str
    above: str = ""


@dataclass(frozen=True)
class RecapSlide:
    """What the room needs to know from scenes that the plan leaves out."""

    text: str


@dataclass(frozen=True)
class DrawingSlide:
    """A drawing that fills the screen."""

    diagram: Diagram
    caption: str = ""


@dataclass(frozen=True)
class DialogueSlide:
    """What has been said so far in one exchange."""

    talk: Talk


@dataclass(frozen=True)
class ExcerptSlide:
    """A story step without its dialogue. It may reveal a poll's answer."""

    step: PageStep | CodeStep | RulesStep | CompareStep
    poll: Poll | None = None


@dataclass(frozen=True)
class VoteSlide:
    """The question and how many have voted. `talk` is what led up to it."""

    poll: Poll
    talk: Talk = ()
    standalone: bool = False
    """It does not build on the answer to an earlier question."""


@dataclass(frozen=True)
class HistogramSlide:
    """How the room voted, with the answer still hidden."""

    poll: Poll


@dataclass(frozen=True)
class RunSlide:
    """One panel of a run, with or without the verdict. It may reveal a poll's answer."""

    claim: Claim
    panel: PanelName
    caption: str = ""
    poll: Poll | None = None
    verdict: bool = True


@dataclass(frozen=True)
class AnswerSlide:
    poll: Poll


@dataclass(frozen=True)
class DiscussionSlide:
    """A discussion prompt. `answer` is for the teacher's notes."""

    heading: str
    text: str
    answer: str = ""
    poll: Poll | None = None
    claim: Claim | None = None
    """The setup that it asks about."""


@dataclass(frozen=True)
class EndSlide:
    pass


Slide = (
    TitleSlide
    | RecapSlide
    | DrawingSlide
    | DialogueSlide
    | VoteSlide
    | HistogramSlide
    | RunSlide
    | ExcerptSlide
    | AnswerSlide
    | DiscussionSlide
    | EndSlide
)


def poll_of(slide: Slide) -> Poll | None:
    return (
        slide.poll
        if isinstance(
            slide, VoteSlide | HistogramSlide | RunSlide | ExcerptSlide | AnswerSlide | DiscussionSlide
        )
        else None
    )


def with_number(slide: Slide, number: int) -> Slide:
    """A slide that has a poll, with that poll numbered."""
    assert not isinstance(slide, TitleSlide | RecapSlide | DrawingSlide | DialogueSlide | EndSlide)
    assert slide.poll
    return replace(slide, poll=slide.poll.model_copy(update={"number": number}))


def reveals(slide: Slide) -> bool:
    return poll_of(slide) is not None and not isinstance(slide, VoteSlide | HistogramSlide)


def claims_of(slide: Slide) -> tuple[Claim, ...]:
    if isinstance(slide, ExcerptSlide):
        return slide.step.claims
    return (slide.claim,) if isinstance(slide, RunSlide) else ()
