"""What the two steps with no model are made of: an artifact to build, and a table to compute."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple, Self

from jinja2 import Environment, StrictUndefined, Template
from pydantic import model_validator

from whiteboard_tui.content import Model
from whiteboard_tui.errors import InputError

JUDGMENT = "No model ran: this is judgment."
ARITHMETIC = "No model ran: this is arithmetic."

Cell = bool | int | float | str


class PartOption(Model):
    text: str
    why: str
    correct: bool = False


class ArtifactPart(Model):
    """Fixed `text`, or a gap with a question and the options that could fill it."""

    text: str = ""
    ask: str = ""
    option: tuple[PartOption, ...] = ()

    @model_validator(mode="after")
    def _is_one_or_the_other(self) -> Self:
        if bool(self.text) == bool(self.ask) or bool(self.ask) != bool(self.option):
            raise ValueError("give it `text`, or else `ask` and `option`")
        if self.option and not (2 <= len(self.option) <= 4 and sum(o.correct for o in self.option) == 1):
            raise ValueError("give it two to four options, with exactly one correct")
        return self

    @property
    def answer(self) -> int:
        return next(index for index, option in enumerate(self.option) if option.correct)

    @property
    def finished(self) -> str:
        return self.text or self.option[self.answer].text


class Table(NamedTuple):
    rows: list[list[str]]
    """The headings come first."""
    result: str
    solved: bool


@cache
def _compiled(source: str) -> Template:
    return Environment(undefined=StrictUndefined).from_string(source)


def computed(source: str, names: Mapping[str, object]) -> str:
    try:
        return " ".join(_compiled(source).render(names).split())
    except Exception as error:  # an expression in a template can raise anything
        raise InputError(f"{source[:60]!r} cannot be computed: {error}. Correct the expression.") from error


def as_number(value: str) -> Cell:
    for kind in (int, float):
        try:
            number: Cell = kind(value)
        except ValueError:
            continue
        return number
    return value
