"""What the teacher needs to know at a slide, and the room must not see."""

from typing import NamedTuple

from whiteboard_tui.classroom.lesson import slides
from whiteboard_tui.classroom.lesson.deck import scene_of
from whiteboard_tui.classroom.poll import Poll, letters
from whiteboard_tui.classroom.presentation import Presentation
from whiteboard_tui.course.quiz.traps import traps


class Note(NamedTuple):
    label: str
    text: str


def notes(presentation: Presentation) -> list[Note]:
    found = [
        Note("Now", describe(presentation.slide)),
        Note("Next", _next(presentation)),
        *_answer(presentation),
        Note("Say", presentation.part.say if isinstance(presentation.slide, slides.Title) else ""),
        *_talking_points(presentation),
    ]
    return [note for note in found if note.text]


def pace(presentation: Presentation, now: float) -> str:
    """The clock, and how it stands against the plan's minutes for this part."""
    minutes = (now - presentation.began_at) / 60
    parts, number = presentation.lesson.parts, presentation.cue.part
    starts = sum(part.minutes for part in parts[:number])
    behind, ahead = int(minutes - starts - parts[number].minutes), int(starts - minutes)
    standing = f"{behind} min behind" if behind > 0 else f"{ahead} min ahead" if ahead > 0 else "on time"
    clock = f"{int(minutes)}:{int(minutes * 60) % 60:02}"
    return f"{clock} of {presentation.lesson.minutes:.0f} min, {standing}"


def answer_to(poll: Poll) -> str:
    return "\n".join(f"**{letters([n])}** {poll.options[n].text}" for n in poll.key)


def describe(slide: slides.Slide) -> str:
    match slide:
        case slides.Title():
            return f"Title: {slide.text}"
        case slides.Dialogue():
            return f"{slide.talk[-1].speaker}: {slide.talk[-1].words}"
        case slides.Vote():
            return f"The vote: {slide.poll.stem}"
        case slides.Histogram():
            return "How the room voted, with the answer hidden"
        case slides.Run():
            return f"The run, in the {slide.panel} panel" + (", with the answer" if slide.poll else "")
        case slides.Excerpt():
            names = {"page": "A page to read", "code": "The code, explained", "rules": "A rule to keep"}
            return names.get(slide.step.kind, "The runs, side by side")
        case slides.Answer():
            return "The answer and its reasons"
        case slides.Prompt():
            return f"{slide.heading}: {' '.join(slide.text.split())}"
        case slides.End():
            return "The report"


def _next(presentation: Presentation) -> str:
    if presentation.suggests_pairs:
        return "A second vote, after a talk in pairs. Press `a` on the projector to answer instead."
    return describe(presentation.upcoming.slide) if presentation.upcoming else ""


def _answer(presentation: Presentation) -> list[Note]:
    slide = presentation.slide
    if (poll := slides.poll_of(slide)) is None:
        return [Note("Answer", slide.answer)] if isinstance(slide, slides.Prompt) else []
    reasons = " ".join(poll.options[position].why for position in poll.key).strip()
    found = [Note("Answer", answer_to(poll)), Note("Why", reasons)]
    if (ballot := presentation.room.current) and (tally := ballot.final).voters:
        picks = "  ".join(f"**{letters([n])}** {tally.picked(n)}" for n in range(len(poll.options)))
        found.append(Note("Votes", f"{picks}  ({tally.right} of {tally.voters} right)"))
    return found


def _talking_points(presentation: Presentation) -> list[Note]:
    if scene := scene_of(presentation.part):
        point, ask, wrong = scene.notes.point, scene.notes.ask, scene.notes.wrong
        return [Note("The point", point), Note("Ask", ask), Note("Usual miss", wrong)]
    poll = slides.poll_of(presentation.slide)
    known = [traps()[trap] for trap in (poll.traps if poll else ()) if trap in traps()][:1]
    return [note for trap in known for note in (Note("The point", trap.rule), Note("Usual miss", trap.myth))]
