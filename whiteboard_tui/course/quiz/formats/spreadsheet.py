"""Questions as CSV: a row for each, as Excel and Sheets save it."""

import csv
import io
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, product

from whiteboard_tui.course.quiz.formats.columns import CLAIMS, DETAILS, EXAM_DETAILS, LETTERS
from whiteboard_tui.course.quiz.formats.reading import Reading
from whiteboard_tui.course.quiz.formats.table import (
    FORMULA,
    HEADER_WITHIN_ROWS,
    MAX_COLUMNS,
    MAX_ROWS,
    NO_HEADER,
    Row,
    filled_rows,
    find_header,
    read_table,
)
from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.errors import InputError

DELIMITERS = ",;\t|"


def safe_cell(text: str) -> str:
    """`text` with an apostrophe before it, if a spreadsheet would take it for a formula."""
    return f"'{text}" if re.match(FORMULA, text) else text


def to_csv(questions: Sequence[Question]) -> str:
    letters = LETTERS[: max((len(question.options) for question in questions), default=0)]
    columns = [f"{part} {letter}" for letter in letters for part in ("option", "why")]
    out = io.StringIO()
    out.write("\ufeff")  # without it, Excel reads UTF-8 as the local code page
    writer = csv.DictWriter(
        out,
        ["id", "stem", "correct", *columns, *DETAILS, *CLAIMS, *EXAM_DETAILS.values()],
        quoting=csv.QUOTE_ALL,
    )
    writer.writeheader()
    for question in questions:
        row = question.model_dump(include={"id", "stem", *DETAILS}, exclude_defaults=True)
        row |= {heading: getattr(question, key) or "" for key, heading in EXAM_DETAILS.items()}
        row["traps"] = "; ".join(question.traps)
        row["correct"] = " ".join(LETTERS[index] for index in sorted(question.answer))
        claims = question.model_dump(mode="json", include=set(CLAIMS), exclude_defaults=True)
        row |= {column: json.dumps(value, ensure_ascii=False) for column, value in claims.items()}
        for letter, option in zip(letters, question.options, strict=False):
            row |= {f"option {letter}": option.text, f"why {letter}": option.why}
        writer.writerow({column: safe_cell(str(value)) for column, value in row.items()})
    return out.getvalue()


def read_csv(reading: Reading, text: str) -> None:
    if found := find_table(reading, text):
        delimiter, header = found
        read_table(reading, islice(filled_rows(reading, _rows(reading, text, delimiter)), header, None))
        return
    for delimiter in DELIMITERS:
        # The header may lie past the limit of columns, which is then the fault to name.
        list(filled_rows(reading, _top(reading, text, delimiter)))
    raise InputError(f"{reading.path}: {NO_HEADER}")


def find_table(reading: Reading, text: str) -> tuple[str, int] | None:
    """The delimiter under which the text has a header, and the header's index among the rows with text."""
    for strict, delimiter in product((True, False), DELIMITERS):
        top = [(number, row[:MAX_COLUMNS]) for number, row in _top(reading, text, delimiter)]
        if (header := find_header(top, strict)) is not None:
            return delimiter, header
    return None


def _top(reading: Reading, text: str, delimiter: str) -> Iterator[Row]:
    # Quotes that are out of place under this delimiter may be right under the next.
    with suppress(InputError):
        rows = islice(_rows(reading, text, delimiter), MAX_ROWS)
        yield from islice((row for row in rows if "".join(row[1]).strip()), HEADER_WITHIN_ROWS)


def _rows(reading: Reading, text: str, delimiter: str) -> Iterator[Row]:
    number = 0
    try:
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True
        )
        for number, row in enumerate(reader, 1):
            yield number, row
    except csv.Error as error:
        message = f"not valid CSV ({error}). Look for a stray quotation mark."
        raise reading.error(f"row {number + 1}", message) from error
