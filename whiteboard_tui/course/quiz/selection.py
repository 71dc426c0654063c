"""Which questions a learner gets, and in what order."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random

from whiteboard_tui.content import unknown
from whiteboard_tui.course.quiz.question import Question, Track
from whiteboard_tui.errors import InputError


@dataclass(frozen=True)
class Topic:
    """A question must match every field that is set, and any one of that field's values."""

    chapters: tuple[int, ...] = ()
    tasks: tuple[str, ...] = ()
    traps: tuple[str, ...] = ()
    track: str | None = None
    domains: tuple[int, ...] = ()
    scenarios: tuple[int, ...] = ()

    @property
    def names_the_exam(self) -> bool:
        return bool(self.tasks or self.domains or self.scenarios)

    def covers(self, question: Question) -> bool:
        return (
            (not self.chapters or question.chapter in self.chapters)
            and (not self.tasks or question.task in self.tasks)
            and (not self.traps or not set(self.traps).isdisjoint(question.traps))
            and (not self.track or question.track == self.track)
            and (not self.domains or question.domain in self.domains)
            and (not self.scenarios or question.scenario in self.scenarios)
        )

    def parts(self) -> list["Topic"]:
        """This topic, once for each chapter, task, trap, domain and scenario that it names."""
        return [
            *(replace(self, chapters=(chapter,)) for chapter in self.chapters),
            *(replace(self, tasks=(task,)) for task in self.tasks),
            *(replace(self, traps=(trap,)) for trap in self.traps),
            *(replace(self, domains=(domain,)) for domain in self.domains),
            *(replace(self, scenarios=(scenario,)) for scenario in self.scenarios),
        ] or [self]

    def narrow(self, pool: Sequence[Question]) -> list[Question]:
        """The questions on this topic. There is always at least one, or an error that says why not."""
        _check("chapter", self.chapters, sorted({q.chapter for q in pool if q.chapter is not None}))
        _check("task", self.tasks, sorted({q.task for q in pool if q.task}))
        _check("trap", self.traps, sorted({trap for q in pool for trap in q.traps}))
        _check("domain", self.domains, sorted({q.domain for q in pool if q.domain is not None}))
        _check("scenario", self.scenarios, sorted({q.scenario for q in pool if q.scenario}))
        if found := [question for question in pool if self.covers(question)]:
            return found
        raise InputError("No question fits all of those choices. Choose a wider topic, or both tracks.")


def trap_tracks(questions: Sequence[Question]) -> dict[str, Track]:
    """The track of most of each trap's questions, which its cards share. A tie goes to the exam guide."""
    counts: dict[str, Counter[Track | None]] = defaultdict(Counter)
    for question in questions:
        for trap in question.traps:
            counts[trap][question.track] += 1
    return {
        trap: "exam guide" if count["exam guide"] >= count["in practice"] else "in practice"
        for trap, count in counts.items()
    }


def _check(kind: str, wanted: Sequence[object], known: Sequence[object]) -> None:
    for value in wanted:
        if not known:
            raise InputError(f"None of these questions names a {kind}, so they cannot be chosen by {kind}.")
        if value not in known:
            raise unknown(kind, str(value), map(str, known))


def draw(
    pool: Sequence[Question], count: int, seed: int | str, rank: Callable[[Question], float] = lambda _: 0
) -> list[Question]:
    """Up to `count` questions with their options shuffled: lowest `rank` first, spread over the traps.

    One question's reasons tend to give away the next on the same trap, so within a rank each trap gets
    a turn before any gets a second. The second of two twins comes after everything else.
    """
    order = sorted(pool, key=lambda question: question.id)
    Random(seed).shuffle(order)
    dealt: Counter[tuple[float, tuple[str, ...]]] = Counter()
    place = {}
    for question in order:
        pile = rank(question), question.traps[:1]
        dealt[pile] += bool(question.traps)
        place[question.id] = pile[0], max(1, dealt[pile])
    order.sort(key=lambda question: place[question.id])
    firsts = {question.id for question in without_twins(order)}
    order.sort(key=lambda question: question.id not in firsts)
    return [question.shuffled(seed) for question in order[:count]]


def without_twins(questions: Sequence[Question]) -> list[Question]:
    """Keeps the first of each pair."""
    kept: dict[str, Question] = {}
    for question in questions:
        kept.setdefault(question.pair, question)
    return list(kept.values())
