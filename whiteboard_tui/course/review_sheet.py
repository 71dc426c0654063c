"""The page to revise from: decision tables, the rules that they leave out, and what the learner missed."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from textwrap import wrap
from typing import NamedTuple, Self

from pydantic import Field, model_validator

from whiteboard_tui.content import Model

TITLE = "Review sheet"
MISSED = "Rules that you missed"
BY_TASK = "One rule for each task"
OTHER = "More rules"
PAGE_COLUMNS = 80
GAP = 2


class DecisionTable(Model):
    columns: tuple[str, ...] = Field(min_length=2, max_length=4)
    rows: tuple[tuple[str, ...], ...] = Field(min_length=1)
    traps: tuple[str, ...] = ()

    @model_validator(mode="after")
    def _is_rectangular(self) -> Self:
        if any(len(row) != len(self.columns) for row in self.rows):
            raise ValueError(f"give every row {len(self.columns)} cells, one for each column")
        return self

    def lines(self, width: int) -> Iterator[str]:
        """The heading, a rule, and the rows. The widest column wraps when the table does not fit."""
        widths = [max(1, *map(len, column)) for column in zip(self.columns, *self.rows, strict=True)]
        while sum(widths) + GAP * (len(widths) - 1) > width and max(widths) > 1:
            widths[widths.index(max(widths))] -= 1
        for row in (self.columns, ["-" * each for each in widths], *self.rows):
            for parts in zip_longest(*map(wrap, row, widths), fillvalue=""):
                yield (" " * GAP).join(map(str.ljust, parts, widths)).rstrip()


class ReviewSheet(NamedTuple):
    missed: Sequence[str]
    tables: Sequence[DecisionTable]
    rules: Sequence[str]
    by_task: Sequence[str] = ()


def sheet_text(sheet: ReviewSheet) -> str:
    blocks = [
        [TITLE],
        _rules(MISSED, " ! ", sheet.missed),
        _rules(BY_TASK, " - ", sheet.by_task),
        *(list(table.lines(PAGE_COLUMNS)) for table in sheet.tables),
        _rules(OTHER, " - ", sheet.rules),
    ]
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _rules(title: str, mark: str, rules: Sequence[str]) -> list[str]:
    lines = [
        line
        for rule in rules
        for line in wrap(rule, PAGE_COLUMNS, initial_indent=mark, subsequent_indent="   ")
    ]
    return [title, *lines] if lines else []
