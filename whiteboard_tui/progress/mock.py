"""A timed mock, short or full. It is saved after every change, so it survives a restart."""

import time
from collections import Counter
from random import randrange
from typing import Literal, Self
from uuid import uuid4

from pydantic import BaseModel, Field, ValidationError, model_validator

from whiteboard_tui.course.course import Course
from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.course.quiz.round import QuizRound
from whiteboard_tui.course.quiz.sitting import draw_sitting
from whiteboard_tui.progress.answer import Answer
from whiteboard_tui.progress.practice import MAX_MINUTES, TITLES, Mode, Practice
from whiteboard_tui.progress.store import Store

MINUTES_PER_QUESTION = 2  # the exam's pace
BLANKS = "exam.blanks"


class _MockState(BaseModel):
    """It holds whole questions, so that an upgrade in the middle of a mock cannot move the options."""

    format: Literal[1] = 1
    id: str = Field(default_factory=lambda: uuid4().hex)
    questions: list[Question] = Field(min_length=1)
    seconds_left: float = Field(ge=0, le=MAX_MINUTES * 60)
    position: int = 0
    chosen: dict[int, frozenset[int]] = {}
    flagged: set[int] = set()
    briefed: set[int] = set()
    own: bool = False

    @model_validator(mode="after")
    def _points_at_its_own_questions(self) -> Self:
        options = {n: set(range(len(question.options))) for n, question in enumerate(self.questions)}
        if not {self.position, *self.chosen, *self.flagged} <= options.keys():
            raise ValueError("no such question")
        if not all(chosen <= options[n] for n, chosen in self.chosen.items()):
            raise ValueError("no such option")
        return self


class MockExam:
    """The clock runs only while this object is in use: time away from the mock is not counted.

    Each mode is kept under its own name, so a short mock and a full one can both be unfinished.
    """

    def __init__(self, store: Store, state: _MockState, mode: Mode = "mock") -> None:
        self.mode = mode
        self._store = store
        self.state = state
        self._deadline = time.monotonic() + state.seconds_left

    @classmethod
    def start(cls, course: Course, store: Store, practice: Practice) -> Self:
        """A new mock, in place of any unfinished one."""
        if practice.mode == "exam":
            seed = randrange(2**32) if practice.seed is None else practice.seed
            seen = times_met(store) if practice.seed is None else Counter()
            questions = draw_sitting(course.exam_questions, course.tasks, seen, seed)
        else:
            questions = practice.round(course, store).questions
        minutes = practice.minutes or MINUTES_PER_QUESTION * len(questions)
        state = _MockState(questions=questions, seconds_left=minutes * 60, own=bool(practice.own))
        mock = cls(store, state, "exam" if practice.mode == "exam" else "mock")
        store.set(mock.mode, mock.state.model_dump(mode="json", exclude_none=True))
        return mock

    @classmethod
    def resume(cls, store: Store, mode: Mode = "mock") -> Self | None:
        try:
            return cls(store, _MockState.model_validate(store.get(mode)), mode)
        except ValidationError:
            return None

    @property
    def question(self) -> Question:
        return self.state.questions[self.state.position]

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._deadline - time.monotonic())

    @property
    def clock(self) -> str:
        minutes, seconds = divmod(round(self.seconds_left), 60)
        return f"{minutes}:{seconds:02}"

    @property
    def unanswered(self) -> list[int]:
        """Positions left blank, or with fewer options picked than the question asks for."""
        chosen = self.state.chosen
        return [
            n for n, question in enumerate(self.state.questions) if len(chosen.get(n, ())) < question.pick
        ]

    @property
    def summary(self) -> str:
        total = len(self.state.questions)
        return f"{total - len(self.unanswered)} of {total} answered, {self.clock} left"

    def choose(self, position: int, chosen: frozenset[int]) -> None:
        if self.seconds_left:
            self.state.chosen[position] = chosen
            self.save()

    def needs_brief(self) -> bool:
        """True once for each scenario of a full mock, on reaching it."""
        scenario = self.question.scenario
        if self.mode != "exam" or scenario is None or scenario in self.state.briefed:
            return False
        self.state.briefed.add(scenario)
        self.save()
        return True

    def flag(self) -> None:
        self.state.flagged ^= {self.state.position}
        self.save()

    def go(self, position: int) -> None:
        self.state.position = min(max(position, 0), len(self.state.questions) - 1)
        self.save()

    def save(self) -> None:
        self.state.seconds_left = self.seconds_left
        if self._is_the_stored_mock():
            self._store.set(self.mode, self.state.model_dump(mode="json", exclude_none=True))

    def finish(self) -> QuizRound:
        """Log the answers and forget the mock in one transaction. A blank is a miss, but stays unseen."""
        state = self.state
        answers = [
            Answer.to(state.questions[n], chosen, self.mode)._replace(uid=f"{state.id}-{n}")
            for n, chosen in sorted(state.chosen.items())
            if chosen
        ]
        chosen = {n: state.chosen.get(n, frozenset()) for n in range(len(state.questions))}
        values: dict[str, object] = {self.mode: None}
        if self.mode == "exam":
            values[BLANKS] = _blanks(self._store) + [state.questions[n].id for n in chosen if not chosen[n]]
        self._store.save(answers, values if self._is_the_stored_mock() else {})
        return QuizRound(TITLES[self.mode], state.questions, self.mode, chosen, state.own)

    def _is_the_stored_mock(self) -> bool:
        """Another window may have finished this mock, or begun a new one."""
        stored = self._store.get(self.mode)
        return isinstance(stored, dict) and stored.get("id") == self.state.id


def times_met(store: Store) -> Counter[str]:
    """A question left blank in a full mock counts too, because the report showed its answer."""
    return Counter([*(answer.question for answer in store.answers()), *_blanks(store)])


def _blanks(store: Store) -> list[str]:
    kept = store.get(BLANKS)
    return [id for id in kept if isinstance(id, str)] if isinstance(kept, list) else []
