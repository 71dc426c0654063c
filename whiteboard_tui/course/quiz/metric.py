"""A measurement of the bank, and the range that it must stay in."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from whiteboard_tui.course.quiz import blind
from whiteboard_tui.course.quiz.question import Question

BLIND_MARGIN = 0.10
MIN_DECISIVE = 20  # below this many questions, a strategy's score on them is mostly noise


class Metric(NamedTuple):
    name: str
    value: float
    low: float
    high: float | None = None
    form: str = ".1%"

    @property
    def holds(self) -> bool:
        value = round(self.value, 9)
        return round(self.low, 9) <= value and (self.high is None or value <= round(self.high, 9))

    def __str__(self) -> str:
        low = format(self.low, self.form)
        wanted = f"at least {low}" if self.high is None else f"{low} to {self.high:{self.form}}"
        return f"{self.name}: {self.value:{self.form}} (wanted: {wanted})"


def share(flags: Sequence[bool]) -> float:
    return sum(flags) / len(flags) if flags else 0.0


def blind_metrics(questions: Sequence[Question]) -> Iterator[Metric]:
    single = [question for question in questions if question.pick == 1]
    for strategy in blind.STRATEGIES:
        yield _blind_metric(f"blind, {strategy}", strategy, single)
        if MIN_DECISIVE <= len(decisive := blind.decisive(strategy, single)) < 0.9 * len(single):
            yield _blind_metric(f"  on the {len(decisive)} where '{strategy}' is no tie", strategy, decisive)


def _blind_metric(name: str, strategy: str, single: Sequence[Question]) -> Metric:
    chance = blind.chance(single)
    return Metric(name, blind.score(strategy, single), chance - BLIND_MARGIN, chance + BLIND_MARGIN)
