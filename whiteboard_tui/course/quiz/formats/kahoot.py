"""Writes the sheet that Kahoot imports, laid out as its template is."""

import io
import re
from collections.abc import Iterator, Sequence

from whiteboard_tui.course.quiz.formats.export import Export, Source, brief
from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.errors import InputError

MAX_STEM, MAX_OPTION, MAX_OPTIONS = 120, 75, 4
SHORT_STEM, SHORT_OPTION = 95, 60
"""The limits in another edition of the template."""
SECONDS = 30
HEADER_ROW = 8
HEADER = [
    f"Question - max {MAX_STEM} characters",
    *(f"Answer {number} - max {MAX_OPTION} characters" for number in range(1, MAX_OPTIONS + 1)),
    "Time limit (sec) – 5, 10, 20, 30, 60, 90, 120, or 240 secs",
    "Correct answer(s) - choose at least one",
]


def to_kahoot(questions: Sequence[Question], source: Source) -> Export:
    """Kahoot shows the options in the sheet's order, so they are shuffled here."""
    fitting, notices = [], []
    for question in questions:
        if misfits := "; ".join(_misfits(question)):
            name = "" if question.id in source.lasting_ids else f"{question.id} "
            notices.append(f"Left out {name}{brief(question.stem)}: {misfits}.")
        else:
            fitting.append(question.shuffled(0))
    if not fitting:
        remedy = "No question fits Kahoot's limits. Shorten them, or try the trap cards with --cards."
        raise InputError("\n".join([remedy, *notices]))
    notices.append(f"The sheet holds {len(fitting):,} of {len(questions):,} questions.")
    return Export(_sheet(fitting), [*notices, *_advice(fitting)])


def _length(text: str) -> int:
    """As a browser counts it, where an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def _longest_option(question: Question) -> int:
    return max(_length(option.text) for option in question.options)


def _misfits(question: Question) -> Iterator[str]:
    if (length := _length(question.stem)) > MAX_STEM:
        yield f"the question has {length} characters (limit {MAX_STEM})"
    if (length := _longest_option(question)) > MAX_OPTION:
        yield f"an option has {length} characters (limit {MAX_OPTION})"
    if len(question.options) > MAX_OPTIONS:
        yield f"it has {len(question.options)} options (limit {MAX_OPTIONS})"
    if question.code:
        yield "the sheet has no place for its code listing"


def _advice(questions: Sequence[Question]) -> Iterator[str]:
    if long := sum(_length(q.stem) > SHORT_STEM or _longest_option(q) > SHORT_OPTION for q in questions):
        yield (
            f"Some Kahoot templates allow only {SHORT_STEM} characters in a question and {SHORT_OPTION} "
            f"in an option. If Kahoot asks for that, shorten {long:,} of these."
        )
    for question in questions:
        if question.pick > 1:
            yield f"In Kahoot, choose multi-select for {brief(question.stem)}: {question.pick} are right."
        if question.names_other_options:
            yield f"In Kahoot, keep the order of answers for {brief(question.stem)}: an option names others."


def _sheet(questions: Sequence[Question]) -> bytes:
    from openpyxl import Workbook

    book = Workbook()
    sheet = book.worksheets[0]
    sheet["B2"] = "Quiz template"
    rows: list[list[str | int | None]] = [[None, *HEADER]]
    for number, question in enumerate(questions, 1):
        texts = [*(option.text for option in question.options), None, None][:MAX_OPTIONS]
        key = ",".join(str(index + 1) for index in sorted(question.answer))
        rows.append([number, question.stem, *texts, SECONDS, key])
    for row, values in enumerate(rows, HEADER_ROW):
        for column, value in enumerate(values, 1):
            cell = sheet.cell(row, column)
            if isinstance(value, str):
                cell.value = re.sub("[\ufffe\uffff]", "", value)  # XML cannot hold these
                # Text, even if it starts with =, and still text after someone edits the cell.
                cell.data_type, cell.number_format = "s", "@"
            else:
                cell.value = value
    for letter, width in zip("BCDEFGH", (60, 30, 30, 30, 30, 15, 15), strict=True):
        sheet.column_dimensions[letter].width = width
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
