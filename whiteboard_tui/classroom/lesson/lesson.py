"""A self-contained lesson, which is saved with the class so that its slides can be rebuilt."""

from collections.abc import Sequence
from random import randrange

from whiteboard_tui.content import Model
from whiteboard_tui.course.course import Course
from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.course.quiz.selection import draw

ROUND_CARDS = 8
MINUTES_A_CARD = 1.25
MINUTES_A_QUESTION = 2.5


class LessonPart(Model):
    """A scene of the story, or some questions."""

    title: str
    minutes: float
    say: str = ""
    scene: str | None = None
    questions: tuple[Question, ...] = ()


class Lesson(Model):
    title: str
    summary: str = ""
    parts: tuple[LessonPart, ...]
    timer: int | None = None

    @property
    def minutes(self) -> float:
        return sum(part.minutes for part in self.parts)

    def timed(self, seconds: int | None) -> "Lesson":
        return self.model_copy(update={"timer": seconds or self.timer})


def minutes_for(questions: Sequence[Question]) -> float:
    return sum(MINUTES_A_CARD if question.kind == "card" else MINUTES_A_QUESTION for question in questions)


def group_round(
    course: Course,
    questions: Sequence[Question] | None = None,
    seed: int | None = None,
    title: str | None = None,
) -> Lesson:
    """A quiz for the room: these questions, or with none given, eight trap cards."""
    if questions is None:
        questions = draw(course.cards, ROUND_CARDS, randrange(10**9) if seed is None else seed)
    title = title or "Trap round"
    part = LessonPart(title=title, minutes=minutes_for(questions), questions=tuple(questions))
    kind = "trap cards" if all(question.kind == "card" for question in questions) else "questions"
    return Lesson(
        title=title, summary=f"{len(questions)} {kind}, with a discussion after each", parts=(part,)
    )
