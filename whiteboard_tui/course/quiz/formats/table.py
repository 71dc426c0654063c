"""A table of questions, one in each row, whether it came from a CSV file or from a workbook."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from whiteboard_tui.content import placed
from whiteboard_tui.course.quiz.formats.answer_key import implied_options, right_letters
from whiteboard_tui.course.quiz.formats.columns import (
    CLAIMS,
    DETAILS,
    EXAM_DETAILS,
    IGNORED,
    LETTERS,
    Columns,
    is_header,
    read_header,
    words,
)
from whiteboard_tui.course.quiz.formats.headings import is_numbered_heading
from whiteboard_tui.course.quiz.formats.reading import Reading
from whiteboard_tui.course.quiz.option_references import names_a_place
from whiteboard_tui.errors import InputError

HEADER_WITHIN_ROWS = 20
MAX_COLUMNS = 256
MAX_ROWS = 10_000
FORMULA = r"'*[=+\-@\t\r]"
NO_HEADER = (
    f"no header in the first {HEADER_WITHIN_ROWS} rows. "
    "Add a row that names the columns: question, option A, option B, (more options), correct."
)

Row = tuple[int, list[str]]


class Unreadable(str):
    """A cell with no usable value. Its text says why, which matters only if its column is used."""


def filled_rows(reading: Reading, rows: Iterable[Row], sheet: str = "") -> Iterator[Row]:
    """The rows that have text, without their empty ends. `sheet` goes before each row's place."""
    count = 0
    for number, row in rows:
        if not "".join(row).strip():
            continue
        width = next(index for index in range(len(row), 0, -1) if row[index - 1].strip())
        if width > MAX_COLUMNS:
            message = f"more than the limit of {MAX_COLUMNS} columns. Remove those that hold no questions."
            raise reading.error(f"{sheet}row {number}", message)
        if (count := count + 1) > MAX_ROWS:
            message = f"more than the limit of {MAX_ROWS:,} rows with text. Split the file."
            raise reading.error(f"{sheet}row {number}", message)
        yield number, row[:width]


def find_header(top: list[Row], strict: bool) -> int | None:
    """The header's index among a table's first rows. Try `strict` first: a title can look like a header."""
    return next((index for index, (_, row) in enumerate(top) if is_header(row, strict)), None)


def read_table(reading: Reading, rows: Iterator[Row], sheet: str = "") -> None:
    """`rows` starts with the header."""
    number, header = next(rows)
    columns = read_header(f"{reading.path}, {sheet}row {number}", header)
    on_other_sheets = set(reading.places)
    for number, row in rows:
        place = f"{sheet}row {number}"
        if row == header:
            continue
        with placed(f"{reading.path}, {place}"):
            cells = _cells(columns, row, in_workbook=bool(sheet))
            asked = [name for name in cells if name not in ("id", *DETAILS)]
            if not asked:
                continue  # a template's row, with only its number or its time limit
            if len(asked) == 1 and _is_section(columns, asked[0], cells[asked[0]]):
                reading.note(place, "no options and no answer, so skipped as a heading.")
                continue
            data = _question(columns, cells)
        if data.get("id") in on_other_sheets:
            data["id"] = f"{sheet}{data['id']}"  # each sheet may count from 1
        reading.add(place, data)


def _cells(columns: Columns, row: list[str], in_workbook: bool) -> dict[str, str]:
    names = columns.names
    if len(row) > len(names) and not in_workbook:
        raise InputError("more cells than the header has. Put quotes around text that contains a comma.")
    cells = {}
    for index, cell in enumerate(row):
        name = names[index] if index < len(names) else ""
        if not cell.strip() or name == IGNORED:
            continue
        if not name:
            # Columns before the first heading only number the rows. Later ones could be hiding an option,
            # unless all four of Kahoot's are there.
            if any(names[:index]) and not (columns.numbered_key and "option D" in names and cell.isdigit()):
                raise InputError(
                    f"column {index + 1} has text but no heading. Name the column, or remove it."
                )
        elif isinstance(cell, Unreadable):
            raise InputError(cell)
        else:
            # Our CSV export guards formulas with an apostrophe. Kahoot's sheet has no need to.
            cells[name] = cell[1:] if re.match("'" + FORMULA, cell) and not columns.numbered_key else cell
    return cells


def _is_section(columns: Columns, name: str, text: str) -> bool:
    """Whether a row's only text is a heading, and not a question that lacks its answer."""
    if name not in ("stem", columns.names[0]):
        return False
    endings = ("?",) if columns.has_options else ("?", ".")
    return is_numbered_heading(text) or not text.rstrip().endswith(endings)


def _question(columns: Columns, cells: dict[str, str]) -> dict[str, Any]:
    if "stem" not in cells:
        raise InputError("the 'question' cell is empty. Fill it in, or remove the row.")
    if not any(name == "correct" or name.startswith("right ") for name in cells):
        raise InputError("the 'correct' cell is empty. Fill it in, or remove the row.")
    options = _lettered(columns, cells) if "correct" in cells else _right_and_wrong(columns, cells)
    first_right = next(option for option in options if option["correct"])
    first_right["why"] = first_right.get("why") or cells.get("why", "")
    data: dict[str, Any] = {
        key: cells[key] for key in ("id", "stem", *DETAILS, *EXAM_DETAILS) if key in cells
    }
    data |= {key: words(cells[key]) for key in ("track", "kind", "fix") if key in cells}
    if "task" in data:
        data["task"] = _task(data["task"])
    for column in filter(cells.__contains__, CLAIMS):
        try:
            data[column] = json.loads(cells[column])
        except (ValueError, RecursionError) as error:
            raise InputError(f"{column!r} is not JSON ({error}). Correct it, or empty it.") from error
    return data | {"option": options}


def _lettered(columns: Columns, cells: dict[str, str]) -> list[dict[str, Any]]:
    texts = {letter: cells[f"option {letter}"].strip() for letter in LETTERS if f"option {letter}" in cells}
    if not texts:
        return _true_or_false(cells["correct"])
    right = right_letters(cells["correct"].strip(), texts, columns.numbered_key)
    return [
        {"text": text, "correct": letter in right, "why": cells.get(f"why {letter}", "")}
        for letter, text in texts.items()
    ]


def _right_and_wrong(columns: Columns, cells: dict[str, str]) -> list[dict[str, Any]]:
    texts = {name: text.strip() for name, text in cells.items() if name.startswith(("right ", "wrong "))}
    for name, text in texts.items():
        heading = columns.headings[columns.names.index(name)]
        if words(heading).endswith("s") and re.search("[;|\n]", text):
            raise InputError(f"{heading!r} seems to hold several options. Give each a column of its own.")
    if len(texts) == 1:
        return _true_or_false(*texts.values())
    # This layout has no order, and "All of the above" makes sense only at the end.
    names = sorted(texts, key=lambda name: names_a_place(texts[name]))
    return [{"text": texts[name], "correct": name.startswith("right ")} for name in names]


def _true_or_false(key: str) -> list[dict[str, Any]]:
    if not (options := implied_options(key)):
        raise InputError(
            f"{key.strip()[:80]!r} is the answer, but there are no options to choose from. "
            "Add them under option A, option B or wrong answer 1, or answer TRUE or FALSE."
        )
    return [{"text": text, "correct": correct} for text, correct in options]


def _task(cell: str) -> str:
    """A spreadsheet takes 1.5 for a number, and may save it as 1,5 or 1.50E+00."""
    number = re.fullmatch(r"\s*(\d)[.,](\d)(0*[eE]\+?0+)?\s*", cell)
    return f"{int(number[1])}.{int(number[2])}" if number else cell
