"""Statistics about a learner, computed from the answer log and never stored."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.course.quiz.round import Score
from whiteboard_tui.course.quiz.schedule import next_review
from whiteboard_tui.progress.answer import Answer

TREND_DAYS = 14

State = Literal["unseen", "shaky", "mastered"]
STATES: tuple[State, ...] = ("mastered", "shaky", "unseen")
TALLY_TITLES = {
    "first_attempts": "First attempts",
    "repeats": "Repeats",
    "cards": "Trap cards",
    "predictions": "Will it block?",
}


def is_test(answer: Answer) -> bool:
    """A real question, as opposed to a guess made before the lesson or a choice between two."""
    return answer.mode != "story" and answer.kind not in ("card", "prediction")


@dataclass
class TrapRecord:
    answers: list[Answer] = field(default_factory=list)

    @property
    def tally(self) -> Score:
        return Score.of([answer.correct for answer in self.answers])

    @property
    def state(self) -> State:
        """Mastery takes two different questions right on two different days, with no miss since."""
        questions, days = set(), set()
        for answer in reversed(self.answers):
            if not answer.correct:
                break
            if is_test(answer):
                questions.add(answer.question)
                days.add(answer.day)
            if len(questions) > 1 and len(days) > 1:
                return "mastered"
        return "shaky" if self.answers else "unseen"


class LearnerStats:
    def __init__(self, answers: Sequence[Answer], traps: Iterable[str]) -> None:
        """`answers` come oldest first."""
        self.answers = answers
        self.traps = {trap: TrapRecord() for trap in traps}
        self.history: dict[str, list[Answer]] = {}
        for answer in answers:
            self.history.setdefault(answer.question, []).append(answer)
            for trap in answer.traps:
                if trap in self.traps:
                    self.traps[trap].answers.append(answer)

    def in_state(self, state: State) -> list[str]:
        return [trap for trap, record in self.traps.items() if record.state == state]

    @property
    def weak_spots(self) -> list[str]:
        """The shaky traps that the learner has missed, worst first."""
        shares = {trap: self.traps[trap].tally.share for trap in self.in_state("shaky")}
        return sorted((trap for trap, share in shares.items() if share < 1), key=lambda trap: shares[trap])

    @property
    def tallies(self) -> dict[str, Score]:
        """A repeat may be memory of the question and not of the rule, so first attempts count apart."""
        results: dict[str, list[bool]] = {name: [] for name in TALLY_TITLES}
        for history in self.history.values():
            tests = [answer.correct for answer in history if is_test(answer)]
            results["first_attempts"] += tests[:1]
            results["repeats"] += tests[1:]
            if not tests and (kind := f"{history[0].kind}s") in results:
                results[kind] += [answer.correct for answer in history if answer.mode != "story"]
        return {name: Score.of(listed) for name, listed in results.items()}

    @property
    def trend(self) -> dict[str, Score]:
        """The score on each of the latest days of practice, oldest first."""
        results: dict[str, list[bool]] = defaultdict(list)
        for answer in reversed(self.answers):
            if answer.day not in results and len(results) == TREND_DAYS:
                break
            if answer.mode != "story":
                results[answer.day].append(answer.correct)
        return {day: Score.of(results[day]) for day in sorted(results)}

    def review_dates(self, pool: Iterable[Question], exam: date | None) -> dict[str, date]:
        """When each answered question of the pool is due. A miss stays due until answered right."""
        dates = {}
        for question in pool:
            if history := self.history.get(question.id):
                firsts = {answer.day: answer.correct for answer in reversed(history)}
                results = {date.fromisoformat(day): correct for day, correct in firsts.items()}
                dates[question.id] = next_review(results, exam) if history[-1].correct else max(results)
        return dates
