"""Speaker notes for a slide, which students must not see."""

from typing import NamedTuple

from whiteboard_tui.classroom.lesson import slides
from whiteboard_tui.classroom.lesson.deck import scene_of
from whiteboard_tui.classroom.lesson.timing import whole
from whiteboard_tui.classroom.poll import Poll, letters
from whiteboard_tui.classroom.presentation import Presentation


class SpeakerNote(NamedTuple):
    label: str
    text: str
    emphasis: bool = False


def notes(presentation: Presentation) -> list[SpeakerNote]:
    upcoming = presentation.upcoming
    found = [
        SpeakerNote("Now", describe(presentation.slide), _emphasis(presentation.slide)),
        SpeakerNote("Next", _next(presentation), bool(upcoming and _emphasis(upcoming.slide))),
        *_answer(presentation),
        SpeakerNote("Say", _say(presentation)),
        SpeakerNote("If late", _to_drop(presentation)),
        *_talking_points(presentation),
    ]
    return [note for note in found if note.text]


def pace(presentation: Presentation, now: float) -> str:
    """The elapsed time, and whether the class is ahead of or behind the plan."""
    minutes = (now - presentation.began_at) / 60
    late = int(presentation.schedule.minutes_late(presentation.planned_slide_id, minutes))
    standing = f"{late} min behind" if late > 0 else f"{-late} min ahead" if late else "on time"
    clock = f"{int(minutes)}:{int(minutes * 60) % 60:02}"
    return f"{clock} of {whole(presentation.schedule.minutes)} min, {standing}"


def answer_to(poll: Poll) -> str:
    return "\n".join(f"`{letters([n])}` {poll.options[n].text}" for n in poll.key)


def describe(slide: slides.Slide) -> str:
    match slide:
        case slides.TitleSlide():
            return f"Title: {slide.text}"
        case slides.RecapSlide():
            return f"Background: {slide.text}"
        case slides.DrawingSlide():
            return f"The drawing: {slide.diagram.title}"
        case slides.DialogueSlide():
            return f"{slide.talk[-1].speaker}: {slide.talk[-1].words}"
        case slides.VoteSlide():
            return f"The vote: {slide.poll.stem}"
        case slides.HistogramSlide():
            return "How the room voted, with the answer hidden"
        case slides.RunSlide():
            return f"The run, in the {slide.panel} panel" + (", with the answer" if slide.poll else "")
        case slides.ExcerptSlide():
            names = {"page": "A page to read", "code": "The code, explained", "rules": "A rule to keep"}
            return names.get(slide.step.kind, "The runs, side by side")
        case slides.AnswerSlide():
            return "The answer and its reasons"
        case slides.DiscussionSlide():
            return f"{slide.heading}: {' '.join(slide.text.split())}"
        case slides.EndSlide():
            return "The report"


def _emphasis(slide: slides.Slide) -> bool:
    """A title or a question may be a teacher's own."""
    if isinstance(slide, slides.VoteSlide):
        return slide.poll.emphasis
    return not isinstance(slide, slides.TitleSlide | slides.RecapSlide)


def _say(presentation: Presentation) -> str:
    slide = presentation.slide
    if isinstance(slide, slides.DrawingSlide):
        return f"Point to each box. {slide.diagram.description}"
    return presentation.part.say if isinstance(slide, slides.TitleSlide) else ""


def _to_drop(presentation: Presentation) -> str:
    """The optional parts that have not begun."""
    entry, schedule = presentation.entry, presentation.schedule
    begun = bool(entry.detour_part) or not isinstance(entry.slide, slides.TitleSlide)
    offers = [
        f"“{part.title}” ({schedule.saving(number)})"
        for number, part in enumerate(presentation.lesson.parts)
        if part.optional and number >= entry.part + begun
    ]
    return f"Skip with `g`: {', '.join(offers)}." if offers else ""


def _next(presentation: Presentation) -> str:
    if presentation.suggests_pairs:
        return "A second vote, after a discussion in pairs. Press `a` on the projector to answer instead."
    return describe(presentation.upcoming.slide) if presentation.upcoming else ""


def _answer(presentation: Presentation) -> list[SpeakerNote]:
    slide = presentation.slide
    if (poll := slides.poll_of(slide)) is None:
        return [SpeakerNote("Answer", slide.answer)] if isinstance(slide, slides.DiscussionSlide) else []
    reasons = " ".join(poll.options[position].why for position in poll.key).strip()
    found = [
        SpeakerNote("Answer", answer_to(poll), poll.emphasis),
        SpeakerNote("Why", reasons, poll.emphasis),
    ]
    if (ballot := presentation.room.current) and (tally := ballot.final).voters:
        picks = "  ".join(f"`{letters([n])}` {tally.picked(n)}" for n in range(len(poll.options)))
        found.append(SpeakerNote("Votes", f"{picks}  ({tally.right} of {tally.voters} right)"))
    return found


def _talking_points(presentation: Presentation) -> list[SpeakerNote]:
    course = presentation.course
    if scene := scene_of(presentation.part, course.scenes):
        point, ask, wrong = scene.notes.point, scene.notes.ask, scene.notes.wrong
        return [
            SpeakerNote("The point", point, emphasis=True),
            SpeakerNote("Ask", ask, emphasis=True),
            SpeakerNote("Common mistake", wrong, emphasis=True),
        ]
    poll = slides.poll_of(presentation.slide)
    known = [course.traps[trap] for trap in (poll.traps if poll else ()) if trap in course.traps][:1]
    return [
        note
        for trap in known
        for note in (SpeakerNote("The point", trap.rule), SpeakerNote("Common mistake", trap.myth))
    ]
