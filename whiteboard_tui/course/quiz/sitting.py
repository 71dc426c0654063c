"""The questions of one full mock exam: four scenarios, weighted by domain, with no pair of twins."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from random import Random

from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.course.quiz.tasks import Tasks
from whiteboard_tui.errors import InputError

QUESTIONS = 60
SCENARIOS = 4
LOOKAHEAD = 3  # further sittings that should need no repeat after this one

Scenarios = tuple[int, ...]


def draw_sitting(
    bank: Sequence[Question], tasks: Tasks, seen: Mapping[str, int], seed: int | str
) -> list[Question]:
    """Grouped by scenario, with options shuffled. `seen` counts how often each question was met.

    Scenarios are random among those that keep the weights, repeat least, and leave enough for later sittings.
    """
    random = Random(seed)
    pool = sorted((q for q in bank if q.scenario in tasks.scenarios and q.domain in tasks.domains), key=_id)
    if not pool:
        raise InputError("This content has no exam-form questions. `whiteboard quiz --mock` needs none.")
    random.shuffle(pool)
    choices = list(combinations(tasks.scenarios, min(SCENARIOS, len(tasks.scenarios))))
    random.shuffle(choices)
    dealer, met = _Dealer(pool, tasks.quotas(QUESTIONS), choices), Counter(seen)
    questions = dealer.deal(dealer.best_scenarios(met), met)
    order = list(tasks.scenarios)
    random.shuffle(order)
    random.shuffle(questions)
    questions.sort(key=lambda question: order.index(question.scenario or 0))
    return [question.shuffled(seed) for question in questions]


def _id(question: Question) -> str:
    return question.id


class _Dealer:
    def __init__(self, pool: Sequence[Question], quotas: dict[int, int], choices: list[Scenarios]) -> None:
        self._by_domain = {number: [q for q in pool if q.domain == number] for number in quotas}
        self._quotas = quotas
        self._choices = choices

    def best_scenarios(self, seen: Counter[str]) -> Scenarios:
        def cost(scenarios: Scenarios) -> tuple[int, int]:
            return _shortfall(self._spare(scenarios, Counter())), _shortfall(self._spare(scenarios, seen))

        least = min(map(cost, self._choices))
        depths = {}
        for scenarios in (each for each in self._choices if cost(each) == least):
            depths[scenarios] = self._sittings_after(scenarios, seen)
            if depths[scenarios] == LOOKAHEAD:
                break
        return max(depths, key=depths.__getitem__)

    def deal(self, scenarios: Scenarios, seen: Counter[str]) -> list[Question]:
        """Unseen questions first, then evenly over the scenarios and the tasks."""
        dealt: dict[str, Question] = {}
        per_scenario: Counter[int | None] = Counter()
        per_task: Counter[str | None] = Counter()

        def rank(q: Question) -> tuple[int, ...]:
            # Of a pair that is wholly unseen, one is left for a later sitting, which can take only one.
            return seen[q.id], per_scenario[q.scenario], seen[q.twin or ""], per_task[q.task]

        offered = {n: [q for q in pool if q.scenario in scenarios] for n, pool in self._by_domain.items()}
        # A domain that few of the scenarios can supply goes first, so that the others can even them out.
        for number in sorted(offered, key=lambda n: len({q.scenario for q in offered[n]})):
            for _ in range(self._quotas[number]):
                free = (q for q in offered[number] if q.id not in dealt and q.twin not in dealt)
                if question := min(free, key=rank, default=None):
                    dealt[question.id] = question
                    per_scenario[question.scenario] += 1
                    per_task[question.task] += 1
        return list(dealt.values())

    def _sittings_after(self, scenarios: Scenarios, seen: Counter[str]) -> int:
        """How many more would need no repeat, if each took the scenarios with the most to spare."""
        for depth in range(LOOKAHEAD):
            seen = seen + Counter(map(_id, self.deal(scenarios, seen)))
            spare, scenarios = max((min(self._spare(each, seen)), each) for each in self._choices)
            if spare < 0:
                return depth
        return LOOKAHEAD

    def _spare(self, scenarios: Scenarios, seen: Counter[str]) -> list[int]:
        """For each domain, the unseen questions beyond its quota. Twins count as one."""
        return [
            len({q.pair for q in pool if q.scenario in scenarios and not seen[q.id]}) - self._quotas[number]
            for number, pool in self._by_domain.items()
        ]


def _shortfall(spare: list[int]) -> int:
    return sum(-count for count in spare if count < 0)
