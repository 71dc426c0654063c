"""A set of questions as homework: its id, and its answers in an order that no shuffle changes."""

import json
from base64 import b32encode
from collections.abc import Iterable, Sequence
from functools import cached_property
from hashlib import sha256
from typing import Literal, Self

from pydantic import Field

from whiteboard_tui.classroom.homework.hand_in import ID_LENGTH, HandIn, checked_name, printable
from whiteboard_tui.classroom.homework.positions import ALPHABET, encode_positions
from whiteboard_tui.content import Model
from whiteboard_tui.course.course import Course
from whiteboard_tui.course.quiz.question import Name, Question
from whiteboard_tui.course.quiz.round import QuizRound
from whiteboard_tui.errors import InputError
from whiteboard_tui.progress.practice import Practice

MAX_QUESTIONS = 300
MAX_TITLE = 100
PRACTICE_NOTICE = "This is for practice, not for grades: the answers are in the page."
HAND_IN_ADVICE = "Send your teacher this line, or the file. It is for practice, not for grades."
OPTIONS_IN_A_LETTER = 5


class Homework(Model):
    format: Literal[1] = 1
    title: Name
    questions: tuple[Question, ...] = Field(min_length=1, max_length=MAX_QUESTIONS)
    """In the order of the bank or the file."""
    positions: str = Field(pattern=f"^[{ALPHABET}]+$")
    """Where they are in the bank or the file, so that a hand-in can lead back to them."""

    @classmethod
    def of(cls, title: str, questions: Sequence[Question], source: Sequence[Question]) -> Self:
        if len(questions) > MAX_QUESTIONS:
            raise InputError(
                f"That is {len(questions):,} questions, and homework can have {MAX_QUESTIONS}. "
                "Choose a topic, or give --count."
            )
        wanted = {question.id for question in questions}
        chosen = {n: question for n, question in enumerate(source) if question.id in wanted}
        title = printable(title)[:MAX_TITLE].strip() or "Homework"
        return cls(title=title, questions=tuple(chosen.values()), positions=encode_positions(chosen))

    @classmethod
    def for_practice(
        cls, practice: Practice, course: Course, questions: Sequence[Question] = (), title: str = ""
    ) -> Self:
        """Of `questions`, or else of those that the practice assigns to everyone."""
        source = practice.own or whole_bank(course)
        return cls.of(title or _title(practice), questions or practice.assigned(course), source)

    @cached_property
    def id(self) -> str:
        """Follows from the stems, the options and the key. Reasons and orders can change without it."""
        digest = sha256(json.dumps(sorted(map(_content, self.questions))).encode()).digest()
        return b32encode(digest).decode()[:ID_LENGTH]

    @cached_property
    def slots(self) -> list[int]:
        """The positions in `questions`, in the order in which a hand-in answers them."""
        return _slots(self.questions)

    def hand_in(self, name: str, round: QuizRound) -> HandIn:
        """`round` has these questions, shuffled in any way."""
        letters = (_encode(round.questions[n], round.chosen.get(n, ())) for n in _slots(round.questions))
        return HandIn(self.id, self.positions, "".join(letters), checked_name(name))

    def round_of(self, hand_in: HandIn) -> QuizRound | None:
        """It holds no choice for a question left blank. None if the answers do not fit the questions."""
        played, rest = QuizRound(self.title, list(self.questions), "homework"), hand_in.answers
        if len(rest) != sum(map(letters_for, self.questions)):
            return None
        for position in self.slots:
            question = self.questions[position]
            width = letters_for(question)
            mask = sum(ALPHABET.index(x) << OPTIONS_IN_A_LETTER * n for n, x in enumerate(rest[:width]))
            chosen = frozenset(n for n, bit in enumerate(option_bits(question)) if mask & bit)
            if mask.bit_count() != len(chosen) or len(chosen) not in (0, question.pick):
                return None
            if chosen:
                played.chosen[position] = chosen
            rest = rest[width:]
        return played

    def record(self) -> str:
        """As JSON, with only what scoring a hand-in needs."""
        questions = [
            question.model_dump(include={"id", "stem", "code", "task", "traps"})
            | {"options": [option.model_dump(include={"text", "correct"}) for option in question.options]}
            for question in self.questions
        ]
        return json.dumps(
            self.model_dump(exclude={"questions"}) | {"questions": questions}, ensure_ascii=False
        )


def whole_bank(course: Course) -> tuple[Question, ...]:
    """A hand-in names positions in this, so what is added goes at the end."""
    return (*course.questions, *course.cards, *course.exam_questions)


def option_bits(question: Question) -> list[int]:
    """Each option's bit in an answer. It follows from the options' texts, and not from their order."""
    texts = sorted(option.text for option in question.options)
    return [1 << texts.index(option.text) for option in question.options]


def letters_for(question: Question) -> int:
    return -(-len(question.options) // OPTIONS_IN_A_LETTER)


def _encode(question: Question, chosen: Iterable[int]) -> str:
    bits = option_bits(question)
    mask = sum(bits[position] for position in chosen)
    shifts = (OPTIONS_IN_A_LETTER * n for n in range(letters_for(question)))
    return "".join(ALPHABET[(mask >> shift) % len(ALPHABET)] for shift in shifts)


def _content(question: Question) -> tuple[str, str, list[tuple[str, bool]]]:
    return question.stem, question.code, sorted((option.text, option.correct) for option in question.options)


def _slots(questions: Sequence[Question]) -> list[int]:
    keys = [(_content(question), question.traps, question.task or "") for question in questions]
    return sorted(range(len(keys)), key=keys.__getitem__)


def _title(practice: Practice) -> str:
    topic = practice.topic
    numbered = {"chapter": topic.chapters, "domain": topic.domains, "scenario": topic.scenarios}
    named = {kind: [str(n) for n in sorted(set(numbers))] for kind, numbers in numbered.items()}
    named["task"] = sorted(set(topic.tasks))
    parts = [
        f"{kind}{'s' * (len(values) > 1)} {', '.join(values)}" for kind, values in named.items() if values
    ]
    start = practice.source or ("Trap cards" if practice.mode == "cards" else "Homework")
    return f"{start}: {'; '.join(parts)}" if parts else start
