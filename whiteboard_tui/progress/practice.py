"""A learner's request to practice, turned into questions with the help of their history."""

from dataclasses import dataclass, field, replace
from datetime import date
from hashlib import sha256
from random import randrange
from typing import Literal, Self

from whiteboard_tui.course.course import Course
from whiteboard_tui.course.quiz.question import MAX_NAME, Question
from whiteboard_tui.course.quiz.round import QuizRound
from whiteboard_tui.course.quiz.selection import Topic, draw, trap_tracks, without_twins
from whiteboard_tui.errors import InputError
from whiteboard_tui.progress.stats import LearnerStats, is_test
from whiteboard_tui.progress.store import Store
from whiteboard_tui.progress.track import default_track, exam_date

Mode = Literal["quick", "cards", "block", "mock", "review", "exam"]

TITLES: dict[Mode, str] = {
    "quick": "Quick quiz",
    "cards": "Trap cards",
    "block": "Will it block?",
    "mock": "Timed mock",
    "review": "Review",
    "exam": "Full mock exam",
}
LENGTHS: dict[Mode, int] = {"quick": 10, "cards": 12, "mock": 15, "review": 20}
MAX_MINUTES = 6_000


class NothingToPractice(InputError):
    """There are no due reviews or weak spots to practice."""


def review_dates(course: Course, store: Store, stats: LearnerStats) -> dict[str, date]:
    known = (*course.questions, *course.cards)
    others = stats.history.keys() - {question.id for question in known}
    # Reading the exam-form questions takes time, so they are read only if one may have been answered.
    if any(
        answer.task and not answer.traps and is_test(answer) for id in others for answer in stats.history[id]
    ):
        known += course.exam_questions
    return stats.review_dates(known, exam_date(store))


@dataclass(frozen=True)
class Practice:
    mode: Mode = "quick"
    topic: Topic = field(default_factory=Topic)
    weak: bool = False
    count: int | None = None
    minutes: int | None = None
    seed: int | None = None
    """With a seed, history is ignored, so that everyone gets the same quiz."""
    own: tuple[Question, ...] = ()
    """A teacher's questions, in place of the bank."""
    source: str = ""
    """The name of their file, so that `q1` in one file shares no history with `q1` in another."""
    both_tracks: bool = False
    """Asked for by name, so the learner's default track does not apply."""
    homework: bool = False
    """The questions are those of `assigned`, and the round ends with a hand-in."""

    @classmethod
    def on_trap(cls, trap: str) -> Self:
        return cls(topic=Topic(traps=(trap,)))

    @classmethod
    def on_task(cls, task: str) -> Self:
        return cls(topic=Topic(tasks=(task,)))

    @property
    def title(self) -> str:
        return "Weak spots" if self.weak and self.mode == "quick" else TITLES[self.mode]

    @property
    def needs_history(self) -> bool:
        return self.weak or self.mode == "review"

    def on_default_track(self, course: Course, store: Store) -> Self:
        """What was asked for wins: a track, seed, file or homework, misses, or a topic off the track."""
        asked = self.topic.track or self.both_tracks or self.seed is not None or self.own or self.homework
        fixed = self.needs_history or self.mode in ("block", "exam")
        if asked or fixed or not (track := default_track(store)):
            return self
        narrowed = replace(self, topic=replace(self.topic, track=track))
        try:
            for topic in narrowed.topic.parts():
                if not replace(narrowed, topic=topic).pool(course):
                    return self
        except InputError:
            return self
        return narrowed

    def pool(self, course: Course) -> list[Question]:
        if self.own:
            pool = [q for q in self.own if q.kind == "card" or self.mode != "cards"]
            if not pool:
                raise InputError("That file holds no cards. Leave out --cards to take its questions.")
            return self.topic.narrow(pool)
        questions = self.topic.narrow(self._bank(course))
        if self.mode in ("quick", "mock", "exam"):
            return questions
        # A card has a trap but no task, so it follows the questions on its trap.
        wanted = set(self.topic.traps) or {trap for question in questions for trap in question.traps}
        in_chapters = Topic(chapters=self.topic.chapters).covers
        cards = [card for card in course.cards if wanted.intersection(card.traps) and in_chapters(card)]
        if self.topic.track:
            tracks = trap_tracks(course.questions)
            cards = [card for card in cards if tracks.get(card.traps[0]) == self.topic.track]
        if self.mode == "cards" and not cards and self.topic.names_the_exam:
            raise InputError("Trap cards cover only the story's topics. Take a quick quiz on this one.")
        return cards if self.mode == "cards" else [*questions, *cards]

    def _bank(self, course: Course) -> tuple[Question, ...]:
        """The short mock, the cards and homework are about the story, unless a part of the exam is named."""
        topic = self.topic
        story = self.mode in ("mock", "cards", "block") or self.homework or topic.chapters or topic.traps
        return course.questions if story and not topic.names_the_exam else course.bank

    def assigned(self, course: Course) -> list[Question]:
        """The same questions for everyone, unshuffled: the whole pool, or `count` drawn by the seed."""
        pool = self.pool(course)
        drawn = {question.id for question in draw(pool, self.count or len(pool), self.seed or 0)}
        return [question for question in pool if question.id in drawn]

    def personal(self, course: Course, store: Store) -> list[Question]:
        """The questions of this learner's next round, unshuffled."""
        drawn = {question.id for question in self.round(course, store).questions}
        return [question for question in self.pool(course) if self._stored_id(question) in drawn]

    def _stored_id(self, question: Question) -> str:
        return _within(self.source, question.id) if self.own else question.id

    def _as_stored(self, question: Question) -> Question:
        twin = question.twin and _within(self.source, question.twin)
        return question.model_copy(update={"id": self._stored_id(question), "twin": twin})

    def round(self, course: Course, store: Store) -> QuizRound:
        pool = self.assigned(course) if self.homework else self.pool(course)
        if self.own:
            pool = [self._as_stored(q) for q in pool]
        seed = randrange(2**32) if self.seed is None else self.seed
        stats = LearnerStats(store.answers() if self.seed is None else [], course.traps)
        if self.weak:
            pool = _on_weak_spots(pool, stats)
        if self.mode == "review":
            ranks = _overdue(pool, stats, exam_date(store))
            pool = [question for question in pool if question.id in ranks]
        else:
            # Unseen questions first, then those met least often.
            ranks = {id: len(history) for id, history in stats.history.items()}
        whole = len(pool) if self.homework or (self.own and self.mode == "quick") else None
        count = self.count or whole or LENGTHS[self.mode]
        questions = draw(pool, count, seed, lambda question: ranks.get(question.id, 0))
        if self.mode == "mock":
            questions = without_twins(questions)
        if not questions:
            raise NothingToPractice("There is nothing on that topic. Choose a wider one.")
        if not self.own:
            tracks = trap_tracks(course.questions)
            questions = [q.model_copy(update={"track": q.track or tracks.get(q.traps[0])}) for q in questions]
        only = f" ({self.topic.track} only)" if self.topic.track else ""
        return QuizRound(self.title + only, questions, self.mode, own=bool(self.own))


def _within(source: str, id: str) -> str:
    full = f"{source}/{id}".encode(errors="replace")
    return full.decode() if len(full) <= MAX_NAME else sha256(full).hexdigest()


def _on_weak_spots(pool: list[Question], stats: LearnerStats) -> list[Question]:
    missed = {id for id, history in stats.history.items() if not history[-1].correct}
    weak = set(stats.weak_spots)
    missed |= {
        question.twin for question in pool if question.twin and question.id in missed
    } - stats.history.keys()
    # A question on none of our traps is its own weak spot, and brings its unseen twin.
    found = [
        q
        for q in pool
        if weak.intersection(q.traps) or (q.id in missed and stats.traps.keys().isdisjoint(q.traps))
    ]
    if not found:
        raise NothingToPractice(
            "No weak spots here. Take a quick quiz: the traps that you miss will appear here."
        )
    return found


def _overdue(pool: list[Question], stats: LearnerStats, exam: date | None) -> dict[str, int]:
    dates = stats.review_dates(pool, exam)
    if due := {id: day.toordinal() for id, day in dates.items() if day <= date.today()}:
        return due
    if dates:
        raise NothingToPractice(f"Nothing is due. The next review is on {min(dates.values())}.")
    raise NothingToPractice("Nothing to review yet. Take a quick quiz: what you answer comes back here.")
