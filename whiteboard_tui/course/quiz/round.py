"""A sequence of questions, the answers given so far, and their score."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from whiteboard_tui.course.quiz.question import Option, Question

SCORE_NOTICE = "These questions are our own. A score here does not predict your exam result."


class Score(NamedTuple):
    right: int = 0
    total: int = 0

    @classmethod
    def of(cls, results: Iterable[bool]) -> Self:
        listed = list(results)
        return cls(sum(listed), len(listed))

    @property
    def share(self) -> float:
        return self.right / self.total if self.total else 0.0

    @property
    def percent(self) -> int:
        """Rounded, except that only none right is 0 and only all right is 100."""
        rounded = int(self.share * 100 + 0.5)
        return min(max(rounded, 1), 99) if 0 < self.right < self.total else rounded

    def __str__(self) -> str:
        return f"{self.right:,} of {self.total:,} ({self.percent}%)" if self.total else "none yet"


class QuestionResult(NamedTuple):
    number: int
    question: Question
    chosen: frozenset[int]

    @property
    def correct(self) -> bool:
        return self.question.is_right(self.chosen)

    def explanations(self) -> list[tuple[str, Option]]:
        """The options that explain a miss, each with a label: the wrong picks, then the answer."""
        options, answer = self.question.options, self.question.answer
        return [
            *(("You picked", options[index]) for index in sorted(self.chosen - answer)),
            *(("Answer", options[index]) for index in sorted(answer)),
        ]


@dataclass
class QuizRound:
    title: str
    questions: list[Question]
    mode: str
    """Logged with each answer."""
    chosen: dict[int, frozenset[int]] = field(default_factory=dict)
    """By the question's position. An empty choice is a question left blank, and counts as a miss."""
    own: bool = False
    """The questions are a teacher's, and may have nothing to do with the exam."""

    @property
    def results(self) -> list[QuestionResult]:
        return [QuestionResult(n + 1, self.questions[n], chosen) for n, chosen in sorted(self.chosen.items())]

    @property
    def misses(self) -> list[QuestionResult]:
        return [result for result in self.results if not result.correct]

    @property
    def score(self) -> Score:
        return Score.of(result.correct for result in self.results)

    @property
    def by_trap(self) -> dict[str, Score]:
        return self._tallies(lambda question: question.traps)

    @property
    def by_task(self) -> dict[str, Score]:
        return self._tallies(lambda question: [question.task] if question.task else [])

    @property
    def shows_tasks(self) -> bool:
        """A quiz on the story reports by trap alone."""
        return self.mode in ("mock", "exam") or any(question.scenario for question in self.questions)

    @property
    def by_domain(self) -> dict[int, Score]:
        """In the guide's order."""
        numbers = sorted({number for result in self.results if (number := result.question.domain)})
        return {n: Score.of(r.correct for r in self.results if r.question.domain == n) for n in numbers}

    def _tallies(self, groups: Callable[[Question], Iterable[str]]) -> dict[str, Score]:
        """Weakest first."""
        results = defaultdict(list)
        for result in self.results:
            for group in groups(result.question):
                results[group].append(result.correct)
        tallies = {group: Score.of(results[group]) for group in sorted(results)}
        return dict(sorted(tallies.items(), key=lambda entry: entry[1].share))
