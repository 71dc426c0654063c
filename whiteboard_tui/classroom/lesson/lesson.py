"""A self-contained lesson, which is saved with the class so that its slides can be rebuilt."""

from collections.abc import Sequence
from random import randrange
from typing import Annotated

from pydantic import Field

from whiteboard_tui.content import Model
from whiteboard_tui.course.course import Course
from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.course.quiz.selection import draw

ROUND_CARDS = 8
# A plan or a file always gives the same order and letters, so a handout printed yesterday still matches.
FIXED_SEED = 0

Minutes = Annotated[float, Field(ge=0, le=1_000_000)]


class LessonPart(Model):
    """A scene of the story, or some questions."""

    title: str
    minutes: Minutes = 0
    """The time that the plan gives it, if any. `Schedule` says what it takes."""
    say: str = ""
    scene: str | None = None
    questions: tuple[Question, ...] = ()
    extra_minutes: Minutes = 0
    """For what is on no slide, such as a break."""
    optional: bool = False
    """The teacher may drop it when the class is late."""
    recap: str = ""
    sum_up: bool = False
    """The scene ends on its drawing."""


class Lesson(Model):
    title: str
    summary: str = ""
    parts: tuple[LessonPart, ...]
    timer: int | None = Field(default=None, ge=0, le=86_400)
    seed: int | None = None
    """Set when the questions were drawn by chance: `quiz --host --seed` draws them again."""
    slot: Minutes | None = None
    """The minutes that the class has."""

    @property
    def how_to_repeat(self) -> str:
        """A warning for whoever prints it, unless every start gives the same questions."""
        if self.seed is None:
            return ""
        return (
            "These questions were drawn at random. To get the same order and letters again, run "
            f"`whiteboard quiz --host --seed {self.seed}` with the same topic and count, if you gave any."
        )

    def timed(self, seconds: int | None) -> "Lesson":
        return self.model_copy(update={"timer": seconds or self.timer})


def group_round(
    course: Course,
    questions: Sequence[Question] | None = None,
    seed: int | None = None,
    title: str | None = None,
) -> Lesson:
    """A quiz for the room: these questions, or with none given, eight trap cards."""
    if questions is None:
        return drawn_round(course, course.cards, ROUND_CARDS, seed, title)
    title = title or "Trap round"
    part = LessonPart(title=title, questions=tuple(questions))
    kind = "trap cards" if all(question.kind == "card" for question in questions) else "questions"
    return Lesson(
        title=title, summary=f"{len(questions)} {kind}, with a discussion after each", parts=(part,)
    )


def drawn_round(
    course: Course, pool: Sequence[Question], count: int, seed: int | None, title: str | None = None
) -> Lesson:
    if seed is not None:
        return group_round(course, draw(pool, count, seed), title=title)
    seed = randrange(10**6)
    return drawn_round(course, pool, count, seed, title).model_copy(update={"seed": seed})


def file_round(course: Course, questions: Sequence[Question], count: int | None, title: str) -> Lesson:
    """A teacher's questions in the file's order, with the letters that a plan would give them."""
    return group_round(course, [question.shuffled(FIXED_SEED) for question in questions[:count]], title=title)
