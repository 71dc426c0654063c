"""A timed mock. It is kept in the store after every change, so it outlives the app."""

import time
from typing import Literal, Self
from uuid import uuid4

from pydantic import BaseModel, Field, ValidationError, model_validator

from whiteboard_tui.course.course import Course
from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.course.quiz.round import QuizRound
from whiteboard_tui.progress.answer import Answer
from whiteboard_tui.progress.practice import MAX_MINUTES, TITLES, Practice
from whiteboard_tui.progress.store import Store

MINUTES_PER_QUESTION = 2  # the exam's pace
KEY = "mock"


class _MockState(BaseModel):
    """It holds whole questions, so that an upgrade in the middle of a mock cannot move the options."""

    format: Literal[1] = 1
    id: str = Field(default_factory=lambda: uuid4().hex)
    questions: list[Question] = Field(min_length=1)
    seconds_left: float = Field(ge=0, le=MAX_MINUTES * 60)
    position: int = 0
    chosen: dict[int, frozenset[int]] = {}
    flagged: set[int] = set()

    @model_validator(mode="after")
    def _points_at_its_own_questions(self) -> Self:
        options = {n: set(range(len(question.options))) for n, question in enumerate(self.questions)}
        if not {self.position, *self.chosen, *self.flagged} <= options.keys():
            raise ValueError("no such question")
        if not all(chosen <= options[n] for n, chosen in self.chosen.items()):
            raise ValueError("no such option")
        return self


class MockExam:
    """The clock runs only while this object is in use: time away from the mock is not counted."""

    def __init__(self, store: Store, paper: _MockState) -> None:
        self._store = store
        self.paper = paper
        self._deadline = time.monotonic() + paper.seconds_left

    @classmethod
    def start(cls, course: Course, store: Store, practice: Practice) -> Self:
        """A new mock, in place of any unfinished one."""
        questions = practice.round(course, store).questions
        minutes = practice.minutes or MINUTES_PER_QUESTION * len(questions)
        mock = cls(store, _MockState(questions=questions, seconds_left=minutes * 60))
        store.set(KEY, mock.paper.model_dump(mode="json", exclude_none=True))
        return mock

    @classmethod
    def resume(cls, store: Store) -> Self | None:
        try:
            return cls(store, _MockState.model_validate(store.get(KEY)))
        except ValidationError:
            return None

    @property
    def question(self) -> Question:
        return self.paper.questions[self.paper.position]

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
        chosen = self.paper.chosen
        return [
            n for n, question in enumerate(self.paper.questions) if len(chosen.get(n, ())) < question.pick
        ]

    @property
    def summary(self) -> str:
        total = len(self.paper.questions)
        return f"{total - len(self.unanswered)} of {total} answered, {self.clock} left"

    def choose(self, position: int, chosen: frozenset[int]) -> None:
        if self.seconds_left:
            self.paper.chosen[position] = chosen
            self.keep()

    def flag(self) -> None:
        self.paper.flagged ^= {self.paper.position}
        self.keep()

    def go(self, position: int) -> None:
        self.paper.position = min(max(position, 0), len(self.paper.questions) - 1)
        self.keep()

    def keep(self) -> None:
        self.paper.seconds_left = self.seconds_left
        if self._is_the_stored_mock():
            self._store.set(KEY, self.paper.model_dump(mode="json", exclude_none=True))

    def finish(self) -> QuizRound:
        """Log the answers and forget the mock in one transaction. A blank is a miss, but stays unseen."""
        paper = self.paper
        answers = [
            Answer.to(paper.questions[n], chosen, "mock")._replace(uid=f"{paper.id}-{n}")
            for n, chosen in sorted(paper.chosen.items())
            if chosen
        ]
        self._store.save(answers, {KEY: None} if self._is_the_stored_mock() else {})
        chosen = {n: paper.chosen.get(n, frozenset()) for n in range(len(paper.questions))}
        return QuizRound(TITLES["mock"], paper.questions, "mock", chosen)

    def _is_the_stored_mock(self) -> bool:
        """Another window may have finished this mock, or begun a new one."""
        stored = self._store.get(KEY)
        return isinstance(stored, dict) and stored.get("id") == self.paper.id
