"""How long a lesson takes in a room, computed from its slides. docs/teachers.md states these rates."""

from collections.abc import Sequence

from whiteboard_tui.classroom.lesson import slides
from whiteboard_tui.classroom.lesson.deck import DeckEntry, deck
from whiteboard_tui.classroom.lesson.lesson import Lesson, LessonPart
from whiteboard_tui.classroom.lesson.slide_text import text_of
from whiteboard_tui.course.course import Course
from whiteboard_tui.course.quiz.traps import Traps
from whiteboard_tui.course.story.scene import Scene

WORDS_A_MINUTE = 130
SECONDS_A_RUN = 30
SECONDS_A_VOTE = 60
SECONDS_A_DISCUSSION = 75
SPARE = 0.1
"""The share of a class's time that a plan leaves free."""

_SECONDS_TO: dict[type, int] = {
    slides.VoteSlide: SECONDS_A_VOTE,
    slides.DiscussionSlide: SECONDS_A_DISCUSSION,
}


def slide_minutes(slide: slides.Slide, traps: Traps) -> float:
    seconds = _SECONDS_TO.get(type(slide), 0) + SECONDS_A_RUN * len(slides.claims_of(slide))
    return len(text_of(slide, traps).split()) / WORDS_A_MINUTE + seconds / 60


class Schedule:
    """When each part and each slide of a lesson is due, in minutes from its start."""

    def __init__(self, lesson: Lesson, course: Course, entries: Sequence[DeckEntry] = ()) -> None:
        """`entries` is the lesson's deck, if it is already built."""
        self.lesson = lesson
        timed: list[dict[str, float]] = [{} for _ in lesson.parts]
        for entry in entries or deck(lesson, course):
            timed[entry.part][entry.id] = slide_minutes(entry.slide, course.traps)
        self.needs = [
            sum(each.values()) + part.extra_minutes for part, each in zip(lesson.parts, timed, strict=True)
        ]
        self.parts = [max(need, part.minutes) for need, part in zip(self.needs, lesson.parts, strict=True)]
        """A plan may give a part more time than it needs, but asking for less does not shorten it."""
        self._due: dict[str, tuple[float, float]] = {}
        for number, each in enumerate(timed):
            now, unassigned = self.start_of(number), self.parts[number] - sum(each.values())
            for id, minutes in each.items():
                # Time that no slide accounts for may be spent anywhere in the part.
                self._due[id] = (now, now + minutes + unassigned)
                now += minutes

    @property
    def minutes(self) -> float:
        return sum(self.parts)

    @property
    def fits(self) -> bool:
        return self.lesson.slot is None or self.minutes <= self.lesson.slot * (1 - SPARE)

    @property
    def summary(self) -> str:
        slot = f" of {self.lesson.slot:g}" if self.lesson.slot else ""
        return f"about {whole(self.minutes)}{slot} min"

    def start_of(self, part: int) -> float:
        return sum(self.parts[:part])

    def minutes_late(self, slide_id: str, elapsed: float) -> float:
        """Negative when the class is ahead."""
        earliest, latest = self._due.get(slide_id, (0, 0))
        return elapsed - min(max(elapsed, earliest), latest)

    def saving(self, part: int) -> str:
        """What dropping the part saves, or nothing if the plan does not offer to drop it."""
        return f"saves {whole(self.parts[part])} min" if self.lesson.parts[part].optional else ""

    @property
    def notices(self) -> list[str]:
        """Where the plan asks for less time than its slides need."""
        found = []
        if (slot := self.lesson.slot) and not self.fits:
            found.append(
                f"The plan needs about {self.minutes:.1f} minutes. To leave a tenth of {slot:g} to spare, "
                f"cut it to {slot * (1 - SPARE):g}."
            )
        return found + [
            f"“{part.title}” is given {part.minutes:.1f} minutes, and needs about {need:.1f}."
            for part, need in zip(self.lesson.parts, self.needs, strict=True)
            if part.minutes and need - part.minutes >= 0.5
        ]


def scene_minutes(scene: Scene, course: Course) -> float:
    """On its own, so with an introduction to any drawing that it continues."""
    part = LessonPart(title=scene.title, scene=scene.id)
    return Schedule(Lesson(title=scene.title, parts=(part,)), course).minutes


def whole(minutes: float) -> int:
    return max(1, round(minutes))
