"""Questions as CSV: a row for each, as Excel and Sheets save it."""

import csv
import io
import json
import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import Any
from unicodedata import normalize

from whiteboard_tui.content import read_text, validate
from whiteboard_tui.course.quiz.bank import check_count
from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.errors import InputError

LETTERS = "ABCDEFGHI"
HEADER_WITHIN_ROWS = 20

_DETAILS = ("code", "language", "chapter", "task", "track", "traps", "kind", "fix")
_CLAIMS = ("claim", "also")
_COLUMNS = {name: name for name in ("id", "stem", "correct", "why", *_CLAIMS, *_DETAILS)} | {
    **dict.fromkeys(["question", "question text"], "stem"),
    **dict.fromkeys(
        ["answer", "answers", "correct answer", "correct answers", "correct option", "key"], "correct"
    ),
    **dict.fromkeys(["explanation", "reason", "feedback"], "why"),
    "trap": "traps",
}
_LETTERED = re.compile(
    r"(?:(option|answer|choice)|(why|reason|feedback|explanation)|(?=[a-i]$)) ?([a-z]|\d{1,2})"
)
_STRAIGHT = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014", "''\"\"--")
_FORMULA = r"'*[=+\-@\t\r]"


def safe_cell(text: str) -> str:
    """`text` with an apostrophe before it, if a spreadsheet would take it for a formula."""
    return f"'{text}" if re.match(_FORMULA, text) else text


def to_csv(questions: Sequence[Question]) -> str:
    letters = LETTERS[: max((len(question.options) for question in questions), default=0)]
    columns = [f"{part} {letter}" for letter in letters for part in ("option", "why")]
    out = io.StringIO()
    out.write("\ufeff")  # without it, Excel reads UTF-8 as the local code page
    writer = csv.DictWriter(
        out, ["id", "stem", "correct", *columns, *_DETAILS, *_CLAIMS], quoting=csv.QUOTE_ALL
    )
    writer.writeheader()
    for question in questions:
        row = question.model_dump(include={"id", "stem", *_DETAILS}, exclude_defaults=True)
        row["traps"] = "; ".join(question.traps)
        row["correct"] = " ".join(LETTERS[index] for index in sorted(question.answer))
        claims = question.model_dump(mode="json", include=set(_CLAIMS), exclude_defaults=True)
        row |= {column: json.dumps(value, ensure_ascii=False) for column, value in claims.items()}
        for letter, option in zip(letters, question.options, strict=False):
            row |= {f"option {letter}": option.text, f"why {letter}": option.why}
        writer.writerow({column: safe_cell(str(value)) for column, value in row.items()})
    return out.getvalue()


def read_csv(path: Path) -> tuple[Question, ...]:
    header, rows = _find_header(path, read_text(path))
    columns = _columns(path, header)
    found: dict[str, Question] = {}
    for number, row in rows:
        place = f"{path}, row {number}"
        if not any(cell.strip() for cell in row) or row == header:
            continue
        check_count(path, len(found) + 1)
        question = _question(place, _cells(place, columns, row))
        if question.id in found:
            raise InputError(
                f"{place}: the same question or id as an earlier row. Remove it, or give it its own id."
            )
        found[question.id] = question
    return tuple(found.values())


def _rows(path: Path, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    number = 0
    try:
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True
        )
        for number, row in enumerate(reader, 1):
            yield number, row
    except csv.Error as error:
        raise InputError(
            f"{path}, row {number + 1}: not valid CSV ({error}). Look for a stray quotation mark."
        ) from error


def _find_header(path: Path, text: str) -> tuple[list[str], Iterator[tuple[int, list[str]]]]:
    """The header may sit under a title, and it settles which delimiter the file uses."""
    for delimiter in ",;\t|":
        rows = _rows(path, text, delimiter)
        try:
            for _, row in islice(rows, HEADER_WITHIN_ROWS):
                if {"stem", "correct"} <= {_COLUMNS.get(_words(cell)) for cell in row}:
                    return row, rows
        except InputError:
            continue  # quotes that are out of place under this delimiter may be right under the next
    raise InputError(
        f"{path}: no header in the first {HEADER_WITHIN_ROWS} rows. "
        "Add a row that names the columns: question, option A, option B, (more options), correct."
    )


def _words(cell: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", cell.lower()))


def _columns(path: Path, header: list[str]) -> list[str]:
    columns = [_column(path, cell) for cell in header]
    for column in filter(None, columns):
        if columns.count(column) > 1 and column != "ignored":
            raise InputError(f"{path}: two columns both mean {column!r}. Remove or rename one.")
    while not columns[-1]:
        columns.pop()
    return columns


def _column(path: Path, cell: str) -> str:
    """Our name for a column. An unknown one is ignored, unless it looks like a typo."""
    name = _words(cell)
    if not name or name in _COLUMNS:
        return _COLUMNS.get(name, "")
    if lettered := _LETTERED.fullmatch(name):
        if (index := _position(lettered[3])) is None:
            raise InputError(
                f"{path}, column {cell!r}: options go from A to I, or from 1 to 9. Remove or rename it."
            )
        return f"{'why' if lettered[2] else 'option'} {LETTERS[index]}"
    known = [*_COLUMNS, f"option {name[-1]}", f"why {name[-1]}"]
    if close := get_close_matches(name, known, n=1, cutoff=0.85):
        raise InputError(
            f"{path}, column {cell[:80]!r}: did you mean {close[0]!r}? Correct it, or rename it."
        )
    return "ignored"


def _position(label: str) -> int | None:
    return next((n for n, letter in enumerate(LETTERS) if label.upper() in (letter, str(n + 1))), None)


def _cells(place: str, columns: list[str], row: list[str]) -> dict[str, str]:
    if any(cell.strip() for cell in row[len(columns) :]):
        raise InputError(
            f"{place}: more cells than the header has. Put quotes around text that contains a comma."
        )
    for number, (column, cell) in enumerate(zip(columns, row, strict=False), 1):
        # Columns before the first heading only number the rows. Later ones could be hiding an option.
        if cell.strip() and not column and any(columns[:number]):
            raise InputError(
                f"{place}: column {number} has text but no heading. Name the column, or remove it."
            )
    return {
        column: cell[1:] if re.match("'" + _FORMULA, cell) else cell
        for column, cell in zip(columns, row, strict=False)
        if cell.strip()
    }


def _question(place: str, cells: dict[str, str]) -> Question:
    for column, name in (("stem", "question"), ("correct", "correct")):
        if column not in cells:
            raise InputError(f"{place}: the {name!r} cell is empty. Fill it in, or remove the row.")
    texts = {letter: cells[f"option {letter}"].strip() for letter in LETTERS if f"option {letter}" in cells}
    correct = _correct(place, cells["correct"].strip(), texts)
    data: dict[str, Any] = {key: cells[key] for key in ("id", "stem", *_DETAILS) if key in cells}
    data |= {key: _words(cells[key]) for key in ("track", "kind", "fix") if key in cells}
    data["option"] = [
        {
            "text": text,
            "correct": letter in correct,
            "why": cells.get(f"why {letter}") or (cells.get("why", "") if letter == min(correct) else ""),
        }
        for letter, text in texts.items()
    ]
    data.setdefault("id", _id_from([cells["stem"], cells.get("code", ""), *sorted(texts.values())]))
    if "task" in data:
        data["task"] = _task(data["task"])
    for column in filter(cells.__contains__, _CLAIMS):
        try:
            data[column] = json.loads(cells[column])
        except (ValueError, RecursionError) as error:
            raise InputError(
                f"{place}: {column!r} is not JSON ({error}). Correct it, or empty it."
            ) from error
    return validate(Question, data, place)


def _id_from(wording: list[str]) -> str:
    """Sorting the sheet, or saving it from a program that curls quotes, keeps the learners' history."""
    text = normalize("NFKC", " ".join(wording)).translate(_STRAIGHT)
    return sha256(" ".join(text.split()).encode()).hexdigest()[:10]


def _task(cell: str) -> str:
    """A spreadsheet takes 1.5 for a number, and may save it as 1,5 or 1.50E+00."""
    number = re.fullmatch(r"\s*(\d)[.,](\d)(0*[eE]\+?0+)?\s*", cell)
    return f"{int(number[1])}.{int(number[2])}" if number else cell


def _correct(place: str, cell: str, texts: dict[str, str]) -> set[str]:
    """The letters of the right options, from a cell of letters, of numbers or of one option's text."""
    labels = [word for word in _words(re.sub(r"\.0+$", "", cell)).split() if word not in ("and", "option")]
    if re.fullmatch("[A-I]+", cell) and cell not in texts.values():
        labels = list(cell)
    positions = [_position(label) for label in labels]
    named = {LETTERS[n] for n in positions if n is not None} if None not in positions else set()
    named = named if named <= texts.keys() else set()
    quoted = {letter for letter, text in texts.items() if text == cell}
    quoted = quoted or {letter for letter, text in texts.items() if text.casefold() == cell.casefold()}
    if named and quoted and named != quoted and not re.fullmatch("[A-I]( [A-I])*", cell):
        raise InputError(
            f"{place}: {cell!r} is both an option's label and another's text. Use the letter, as a capital."
        )
    if not (named or len(quoted) == 1):
        raise InputError(
            f"{place}: {cell[:80]!r} in 'correct' names no option here. Use letters, such as B or A, C."
        )
    return named or quoted
