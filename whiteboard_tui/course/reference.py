"""The reference pages: a glossary, and tables in which every result is a claim."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, model_validator

from whiteboard_tui.claims.claim import Claim, Expected
from whiteboard_tui.content import Model, load
from whiteboard_tui.course.course import Course
from whiteboard_tui.course.origin import Origin
from whiteboard_tui.errors import InputError
from whiteboard_tui.scenarios.template import DEFAULT

Toggles = dict[str, str | bool | int]


class ReferenceColumn(Model):
    title: str
    set: Toggles = {}


class CellValue(Model):
    """A word that a table may use, and what a run must show for that word to be true."""

    expect: dict[str, Expected]
    """A value of "{when}" stands for the row's own name."""
    danger: bool = False


class ReferenceRow(Model):
    when: str
    note: str
    results: tuple[str, ...]
    """One of the page's results for each column."""
    set: Toggles = {}
    expect: dict[str, Expected] = {}
    """What must hold in every column, beside its result."""


class ReferencePage(Model):
    format: Literal[1]
    title: str
    intro: str
    terms: dict[str, str] = {}
    subject: str = ""
    """The heading over the rows."""
    setup: str = DEFAULT
    set: Toggles = {}
    results: dict[str, CellValue] = {}
    columns: tuple[ReferenceColumn, ...] = Field(default=(), alias="column")
    rows: tuple[ReferenceRow, ...] = Field(default=(), alias="row")

    @model_validator(mode="after")
    def _has_a_result_in_every_cell(self) -> Self:
        for row in self.rows:
            if not row.results or len(row.results) != len(self.columns) or {*row.results} - {*self.results}:
                raise ValueError(f"give the row {row.when!r} one of {list(self.results)} for each column")
        return self

    def claim(self, row: ReferenceRow, column: int = 0) -> Claim:
        meaning = self.results[row.results[column]].expect
        return Claim(
            setup=self.setup,
            set=self.set | row.set | self.columns[column].set,
            expect={fact: row.when if value == "{when}" else value for fact, value in meaning.items()}
            | row.expect,
        )


def _files(folder: Path) -> list[Path]:
    return sorted(folder.glob("[0-9]*.toml"))


def read_pages(folder: Path) -> tuple[ReferencePage, ...]:
    return tuple(load(ReferencePage, path) for path in _files(folder))


def claims(course: Course) -> Iterator[tuple[Origin, Claim]]:
    for path, page in zip(_files(course.reference_folder), course.reference, strict=True):
        for row in page.rows:
            for index, column in enumerate(page.columns):
                detail = f", {page.title}: {row.when} ({column.title})"
                yield Origin(f"lessons/reference/{path.name}", detail), page.claim(row, index)


def problems(course: Course) -> list[str]:
    try:
        return [
            f"lessons/reference, {page.title}: add terms or rows"
            for page in course.reference
            if not (page.terms or page.rows)
        ]
    except InputError as error:
        return [str(error)]
