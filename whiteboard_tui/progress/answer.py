"""One line of the learner's log."""

import time
from collections.abc import Iterable
from datetime import date
from typing import TYPE_CHECKING, NamedTuple, Self
from uuid import uuid4

if TYPE_CHECKING:
    from whiteboard_tui.course.quiz.question import Question


class Answer(NamedTuple):
    """It copies what it needs from its question, so that editing or removing the question loses nothing."""

    uid: str  # lets the same answer arrive twice, by import or from two windows, and count once
    at: float
    day: str  # on the learner's own calendar, as YYYY-MM-DD
    question: str
    kind: str
    mode: str
    correct: bool
    task: str
    traps: tuple[str, ...]
    chosen: tuple[str, ...]

    @classmethod
    def to(cls, question: "Question", chosen: Iterable[int], mode: str, at: float | None = None) -> Self:
        at = time.time() if at is None else at
        positions = sorted(chosen)
        return cls(
            uid=uuid4().hex,
            at=at,
            day=date.fromtimestamp(at).isoformat(),
            question=question.id,
            kind=question.kind or "",
            mode=mode,
            correct=question.is_right(positions),
            task=question.task or "",
            traps=question.traps,
            chosen=tuple(question.options[position].text for position in positions),
        )
