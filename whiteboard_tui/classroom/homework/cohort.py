"""A class's hand-ins for one quiz: one for each student, tallied by trap, by task and by question."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

from whiteboard_tui.classroom.homework.hand_in import HandIn
from whiteboard_tui.classroom.homework.homework import Homework
from whiteboard_tui.classroom.homework.inbox import Inbox, NotCounted
from whiteboard_tui.course.course import Course
from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.course.quiz.round import QuizRound, Score


class Student(NamedTuple):
    place: str
    hand_in: HandIn
    round: QuizRound
    right: frozenset[int]
    """The positions of the questions that they got right."""

    @property
    def name(self) -> str:
        return self.hand_in.name

    @property
    def score(self) -> Score:
        """Of the whole quiz, answered or not."""
        return Score(len(self.right), len(self.round.questions))

    def score_on(self, positions: frozenset[int]) -> Score:
        """Of those that they answered: a blank does not show a wrong belief."""
        return Score(len(self.right & positions), len(self.round.chosen.keys() & positions))


class Group(NamedTuple):
    """A trap, a task or one question."""

    id: str
    text: str
    questions: int
    scores: dict[str, Score]
    """By student's name."""

    @property
    def score(self) -> Score:
        return Score(sum(s.right for s in self.scores.values()), sum(s.total for s in self.scores.values()))

    @property
    def missed_by(self) -> list[str]:
        return [name for name, score in self.scores.items() if score.right < score.total]


class Cohort:
    def __init__(self, homework: Homework, inbox: Inbox, course: Course) -> None:
        self.homework = homework
        self.not_counted = list(inbox.not_counted)
        self._course = course
        attempts: defaultdict[str, list[Student]] = defaultdict(list)
        for place, hand_in in inbox.received:
            if hand_in.quiz != homework.id:
                detail = f"it is for quiz {hand_in.quiz}."
                self.not_counted.append(NotCounted("other_quiz", place, detail, hand_in.name))
            elif played := homework.round_of(hand_in):
                right = frozenset(result.number - 1 for result in played.results if result.correct)
                attempts[hand_in.student].append(Student(place, hand_in, played, right))
            else:
                detail = "its answers do not fit the questions. Ask for it again."
                self.not_counted.append(NotCounted("damaged", place, detail, hand_in.name))
        self.students = [self._one_of(attempts[student]) for student in sorted(attempts)]

    @cached_property
    def traps(self) -> list[Group]:
        return self._groups(lambda question: question.traps, self._course.traps.rule)

    @cached_property
    def tasks(self) -> list[Group]:
        tasks = self._course.tasks
        return self._groups(lambda question: filter(None, [question.task]), lambda id: tasks.get(id, id))

    @cached_property
    def questions(self) -> list[Group]:
        stems = {question.id: question.stem for question in self.homework.questions}
        return self._groups(lambda question: [question.id], stems.__getitem__)

    def _one_of(self, attempts: list[Student]) -> Student:
        """The one with the most answers, and of those the last."""
        # A line that is quoted later in a chat is not a newer attempt.
        distinct = {attempt.hand_in.answers: attempt for attempt in reversed(attempts)}
        in_order = [attempt for attempt in attempts if distinct[attempt.hand_in.answers] is attempt]
        kept = max(reversed(in_order), key=lambda attempt: len(attempt.round.chosen))
        for other in attempts:
            if other is not kept:
                detail = (
                    f"the same as {kept.place}, which counts."
                    if other.hand_in.answers == kept.hand_in.answers
                    else f"other answers, {other.score}, under the same name as {kept.place}, which counts."
                )
                self.not_counted.append(NotCounted("duplicate", other.place, detail, other.name))
        return kept

    def _groups(self, ids: Callable[[Question], Iterable[str]], text: Callable[[str], str]) -> list[Group]:
        """Weakest first. One that nobody answered comes last."""
        members: defaultdict[str, frozenset[int]] = defaultdict(frozenset)
        for position, question in enumerate(self.homework.questions):
            for id in ids(question):
                members[id] |= {position}
        groups = (
            Group(id, text(id), len(positions), {s.name: s.score_on(positions) for s in self.students})
            for id, positions in members.items()
        )
        return sorted(groups, key=lambda group: (not group.score.total, group.score.share))
