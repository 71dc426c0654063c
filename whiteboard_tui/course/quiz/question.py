"""The one question model: the bank, trap cards, the story's predictions and teachers' files all use it."""

import re
from collections.abc import Iterable
from random import Random
from string import ascii_uppercase
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, ConfigDict, Field, StringConstraints, model_validator

from whiteboard_tui.claims.claim import Claim
from whiteboard_tui.content import Model
from whiteboard_tui.control_characters import CONTROL
from whiteboard_tui.course.quiz import option_references
from whiteboard_tui.course.quiz.tasks import domain_of

MAX_OPTIONS = 9  # one for each digit key
MAX_NAME = 200
MAX_TEXT = 5_000
CARD = "card/"  # before a card's id, which may then equal a question's

_ESCAPE_OR_CONTROL = re.compile(rf"\x1b\[[0-9;]*[A-Za-z]|{CONTROL.pattern}")


def _printable(value: object) -> object:
    """Questions come from untrusted files, and control characters could change the terminal."""
    return (
        _ESCAPE_OR_CONTROL.sub("", re.sub(r"\r\n?", "\n", value)).strip("\n").rstrip()
        if isinstance(value, str)
        else value
    )


def _one_line(value: object) -> object:
    return " ".join(_ESCAPE_OR_CONTROL.sub("", value).split()) if isinstance(value, str) else value


def _listed(value: object) -> object:
    """A list of names, however it was typed: one name, or several with commas or semicolons between."""
    entries = [value] if isinstance(value, str) else value
    if not isinstance(entries, list | tuple) or not all(isinstance(entry, str) for entry in entries):
        return value
    return list(dict.fromkeys(filter(None, map(_one_line, re.split("[,;\n]", ",".join(entries))))))


Name = Annotated[str, StringConstraints(min_length=1, max_length=MAX_NAME), BeforeValidator(_one_line)]
Code = Annotated[str, StringConstraints(max_length=MAX_TEXT), BeforeValidator(_printable)]
Prose = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=MAX_TEXT), BeforeValidator(_printable)
]
Required = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_TEXT),
    BeforeValidator(_printable),
]
Track = Literal["exam guide", "in practice"]


Kind = Literal["behaviour", "design", "concept", "card", "prediction"]


def _either_spelling(kind: object) -> object:
    """Exports and stored files have the British spelling."""
    return "behaviour" if kind == "behavior" else kind


class Option(Model):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    text: Required
    correct: bool = False
    why: Prose = ""


class Question(Model):
    model_config = ConfigDict(validate_by_name=True, coerce_numbers_to_str=True)

    id: Name
    stem: Required
    options: tuple[Option, ...] = Field(alias="option")
    code: Code = ""
    language: Name = "python"
    chapter: int | None = None
    task: Name | None = None
    track: Track | None = None
    traps: Annotated[tuple[Name, ...], BeforeValidator(_listed)] = ()
    kind: Annotated[Kind, BeforeValidator(_either_spelling)] | None = None
    fix: Literal["hook", "other"] | None = None
    scenario: Annotated[int, Field(ge=1, le=6)] | None = None
    twin: Name | None = None
    """The id of the question that has the same options, and one changed fact that moves the key."""
    rule: Required | None = None
    """What to remember, for a question that has no trap."""
    claim: Claim | None = None
    also: tuple[Claim, ...] = ()
    """Proof of what one run cannot show, such as a second right option. Verified, but not shown."""
    emphasis: bool = False
    """Whether **stars** mean bold. They do in bundled content; a teacher's text is plain."""

    @model_validator(mode="after")
    def _can_be_answered(self) -> Self:
        if not 2 <= len(self.options) <= MAX_OPTIONS:
            raise ValueError(f"it has {len(self.options)} option(s); give it from 2 to {MAX_OPTIONS}")
        if not self.answer:
            raise ValueError("no option is correct; mark at least one")
        if len(self.answer) == len(self.options):
            raise ValueError("every option is correct; add a wrong one")
        if len({option.text for option in self.options}) < len(self.options):
            raise ValueError("two options have the same text; reword one")
        return self

    @property
    def answer(self) -> frozenset[int]:
        """The positions of the correct options, from 0."""
        return frozenset(index for index, option in enumerate(self.options) if option.correct)

    @property
    def claims(self) -> tuple[Claim, ...]:
        return (self.claim, *self.also) if self.claim else self.also

    @property
    def domain(self) -> int | None:
        return domain_of(self.task)

    @property
    def pair(self) -> str:
        """A name that a question shares with its twin, and with no other."""
        return min(self.id, self.twin) if self.twin else self.id

    @property
    def pick(self) -> int:
        """How many options to choose."""
        return len(self.answer)

    def is_right(self, chosen: Iterable[int]) -> bool:
        """All or nothing: part of a multiple response earns no credit."""
        return frozenset(chosen) == self.answer

    @property
    def names_other_options(self) -> bool:
        """Whether an option reads like "Both A and B" or "None of the above"."""
        return option_references.names_others([option.text for option in self.options])

    @property
    def names_letters(self) -> bool:
        """Whether an option names others by letter, so that a numbered list must show letters too."""
        return option_references.names_letters([option.text for option in self.options])

    @property
    def keeps_order(self) -> bool:
        true_or_false = [option.text.lower() for option in self.options] == ["true", "false"]
        return self.kind in ("card", "prediction") or true_or_false or self.names_other_options

    def numbered_text(self, index: int) -> str:
        """An option's text for a list that is numbered."""
        text = self.options[index].text
        return f"({ascii_uppercase[index]}) {text}" if self.names_letters else text

    def as_bundled(self) -> Self:
        texts = [self.stem, *(text for option in self.options for text in (option.text, option.why))]
        return self.model_copy(update={"emphasis": True}) if any("**" in text for text in texts) else self

    def shuffled(self, seed: int | str) -> Self:
        """The options in an order fixed by the seed and the id, unless the question keeps its order."""
        if self.keeps_order:
            return self
        options = list(self.options)
        Random(f"{seed}:{self.id}").shuffle(options)
        return self.model_copy(update={"options": tuple(options)})


class Card(Model):
    """A short statement that sounds right, and is true about half the time."""

    id: Annotated[Name, Field(max_length=MAX_NAME - len(CARD))]
    trap: Name
    statement: Required
    true: bool
    why: Required
    claim: Claim | None = None

    def as_question(self) -> Question:
        options = tuple(
            Option(text=str(value), correct=value == self.true, why=self.why if value == self.true else "")
            for value in (True, False)
        )
        return Question(
            id=CARD + self.id,
            stem=self.statement,
            options=options,
            traps=(self.trap,),
            kind="card",
            claim=self.claim,
        )
