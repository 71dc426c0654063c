"""What each heading of a table means."""

import re
from dataclasses import dataclass
from difflib import get_close_matches

from whiteboard_tui.errors import InputError

LETTERS = "ABCDEFGHI"
DETAILS = ("code", "language", "chapter", "task", "track", "traps", "kind", "fix")
# Plain `scenario` and `rule` are likely to be a teacher's own columns, so these keys have longer headings.
EXAM_DETAILS = {"scenario": "exam scenario", "twin": "twin id", "rule": "rule to remember"}
CLAIMS = ("claim", "also")
IGNORED = "ignored"

_NAMES = {name: name for name in ("id", "stem", "correct", "why", *CLAIMS, *DETAILS)} | {
    **dict.fromkeys(["question", "question text"], "stem"),
    **dict.fromkeys(
        ["answer", "answers", "correct answer", "correct answers", "correct option", "key"], "correct"
    ),
    **dict.fromkeys(["explanation", "reason", "feedback"], "why"),
    "trap": "traps",
    **{heading: key for key, heading in EXAM_DETAILS.items()},
}
# These count only when no column has a name from above, since they may also be a teacher's own columns.
_SECOND_NAMES = {
    **dict.fromkeys(["questions", "statement", "prompt"], "stem"),
    **dict.fromkeys(["answer key", "right", "right answer", "correct choice", "solution"], "correct"),
    **dict.fromkeys(["true false", "true or false", "t f"], "correct"),
}
_LETTERED = re.compile(
    r"(?:(option|answer|choice)|(why|reason|feedback|explanation)|(?=[a-i]$)) ?([a-z]|\d{1,2})"
)
_SUFFIX = r"( ?(answer|option|choice)s?)?( ?\d{1,2}| [a-i])?"
_RIGHT = re.compile(rf"(correct|right){_SUFFIX}")
_WRONG = re.compile(rf"(wrong|incorrect|distract[oe]rs?){_SUFFIX}|false answer( ?\d)?")
_REMARK = re.compile(r"\s[-–—]\s|[(\n]")


@dataclass(frozen=True)
class Columns:
    headings: list[str]
    names: list[str]
    """Our name for each column: empty if it has no heading. `right N` and `wrong N` hold options' text."""
    numbered_key: bool
    """As in Kahoot's template, where a number in `correct` is always a position."""

    @property
    def has_options(self) -> bool:
        return any(name.startswith(("option ", "wrong ")) for name in self.names)


def words(cell: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", cell.lower()))


def position(label: str) -> int | None:
    return next((n for n, letter in enumerate(LETTERS) if label.upper() in (letter, str(n + 1))), None)


def is_header(row: list[str], strict: bool) -> bool:
    """With `strict`, by the main names only."""
    if strict:
        return {"stem", "correct"} <= {_NAMES.get(words(cell)) for cell in row}
    names = {"correct" if _RIGHT.fullmatch(_short(cell)) else _second_name(cell) for cell in row}
    return {"stem", "correct"} <= names


def read_header(place: str, row: list[str]) -> Columns:
    names = [_main_name(place, cell) for cell in row]
    for name in filter(None, names):
        if names.count(name) > 1 and name != IGNORED:
            raise InputError(f"{place}: two columns both mean {name!r}. Remove or rename one.")
    for index, cell in enumerate(row):
        if names[index] == IGNORED and (name := _second_name(cell)) not in names:
            names[index] = name
    if not any(name.startswith("option ") for name in names):
        names = _right_and_wrong(row, names)
    for cell, name in zip(row, names, strict=True):
        if name == IGNORED:
            _check_spelling(place, cell, names)
    key = row[names.index("correct")] if "correct" in names else ""
    return Columns(row, names, numbered_key=key.strip().lower().startswith("correct answer(s)"))


def _short(cell: str) -> str:
    """A heading without its remark: `Answer 1 - max 75 characters`, `Option C (optional)`."""
    return words(_REMARK.split(cell.strip())[0])


def _lettered(name: str) -> str | None:
    found = _LETTERED.fullmatch(name)
    if not found or (index := position(found[3])) is None:
        return None
    return f"{'why' if found[2] else 'option'} {LETTERS[index]}"


def _main_name(place: str, cell: str) -> str:
    name = words(cell)
    if name == "question" and "#" in cell:
        return IGNORED
    if not name or name in _NAMES:
        return _NAMES.get(name, "")
    if _LETTERED.fullmatch(name) and name != "answer s" and not _lettered(name):
        raise InputError(
            f"{place}, column {cell!r}: options go from A to I, or from 1 to 9. Remove or rename it."
        )
    return _lettered(name) or IGNORED


def _second_name(cell: str) -> str:
    name = _short(cell)
    if "#" in _REMARK.split(cell)[0] and name == "question":
        return IGNORED
    known = _NAMES.get(name) if _NAMES.get(name) in ("stem", "correct") else None
    return known or _SECOND_NAMES.get(name) or _lettered(name) or IGNORED


def _right_and_wrong(row: list[str], names: list[str]) -> list[str]:
    if not any(_WRONG.fullmatch(_short(cell)) for cell in row):
        return names

    def renamed(index: int, name: str) -> str:
        if name == "correct" or _RIGHT.fullmatch(_short(row[index])):
            return f"right {index}"
        return f"wrong {index}" if _WRONG.fullmatch(_short(row[index])) else name

    return [renamed(index, name) for index, name in enumerate(names)]


def _check_spelling(place: str, cell: str, names: list[str]) -> None:
    """An unknown column is ignored, unless it looks like a typo."""
    name = words(cell)
    if name == "question" or len(name) > 40:
        return
    known = [*_NAMES, f"option {name[-1]}", f"why {name[-1]}"]
    if any(each.startswith("wrong ") for each in names):
        known += [f"{start} {name[-1]}" for start in ("wrong", "wrong answer", "incorrect", "distractor")]
    if close := get_close_matches(name, known, n=1, cutoff=0.85):
        raise InputError(
            f"{place}, column {cell[:80]!r}: did you mean {close[0]!r}? Correct it, or rename it."
        )
