"""The learner's standing on each domain and task of the exam, and where study would gain the most."""

from collections.abc import Iterable

from whiteboard_tui.course.quiz.round import Score
from whiteboard_tui.course.quiz.tasks import Tasks
from whiteboard_tui.progress.answer import Answer
from whiteboard_tui.progress.stats import TrapRecord, is_test

RECENT = 6  # answers on a task that say how weak it is now
PRIOR_ANSWERS = 2


class ExamMap:
    """A task is unseen, shaky or mastered by the same rule as a trap."""

    def __init__(self, answers: Iterable[Answer], tasks: Tasks) -> None:
        self._outline = tasks
        self.tasks = {task: TrapRecord() for task in tasks}
        for answer in answers:
            if answer.task in self.tasks and is_test(answer):
                self.tasks[answer.task].answers.append(answer)

    def domain_tally(self, number: int) -> Score:
        return Score.of(
            a.correct for task in self._outline.in_domain(number) for a in self.tasks[task].answers
        )

    @property
    def needs(self) -> dict[str, float]:
        """Each task's weight times its estimated share of misses, greatest first.

        With few answers on a task, the estimate leans on the rest of its domain.
        """
        weights = self._outline.weights
        needs: dict[str, float] = {}
        for number in self._outline.domains:
            recent = {task: self.tasks[task].answers[-RECENT:] for task in self._outline.in_domain(number)}
            in_domain = _miss_rate([answer for answers in recent.values() for answer in answers], 0.5)
            needs |= {
                task: weights[task] * _miss_rate(answers, in_domain) for task, answers in recent.items()
            }
        return dict(sorted(needs.items(), key=lambda entry: -entry[1]))


def _miss_rate(answers: list[Answer], prior: float) -> float:
    misses = sum(not answer.correct for answer in answers)
    return (misses + PRIOR_ANSWERS * prior) / (len(answers) + PRIOR_ANSWERS)
