"""Checks what is read from the store. SQLite's own check passes a cell that holds the wrong thing."""

import json
from collections.abc import Callable
from datetime import date
from functools import lru_cache
from typing import Any

from whiteboard_tui.progress.answer import Answer
from whiteboard_tui.progress.schema import DamagedStore

LAST_YEAR = 2999
_MAX_COUNT = 1_000_000
_TYPES = (str, float, str, str, str, str, int, str, str, str)


def answer_from(row: tuple[Any, ...]) -> Answer:
    uid, at, day, question, kind, mode, correct, task, traps, chosen = row
    if tuple(map(type, row)) != _TYPES or not (0 <= at < float("inf") and correct in (0, 1) and _is_day(day)):
        raise DamagedStore
    return Answer(uid, at, day, question, kind, mode, bool(correct), task, _texts(traps), _texts(chosen))


def value_from(key: object, stored: object) -> Any:
    if not (isinstance(key, str) and isinstance(stored, str)):
        raise DamagedStore
    try:
        return json.loads(stored)
    except (ValueError, RecursionError) as error:
        raise DamagedStore from error


def has_its_shape(key: str, value: object) -> bool:
    """A key that this release does not know may hold anything."""
    parts = key.split(".")
    shape = _SHAPES.get(f"challenge.*.{parts[-1]}" if parts[0] == "challenge" else key)
    if key.startswith("story.prediction."):
        shape = _table(question=_is_text, picked=_is_text, answer=_is_text)
    return value is None or shape is None or shape(value)


@lru_cache(maxsize=4096)
def _texts(stored: str) -> tuple[str, ...]:
    """A long log repeats the same few lists, and parsing them is most of the cost of reading it."""
    if not _is_texts(texts := value_from("", stored)):
        raise DamagedStore
    return tuple(texts)


@lru_cache(maxsize=4096)
def _is_day(text: str) -> bool:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        return False
    return day.isoformat() == text and day.year <= LAST_YEAR


def _is_text(value: object) -> bool:
    return isinstance(value, str)


def _is_texts(value: object) -> bool:
    return isinstance(value, list) and all(map(_is_text, value))


def _is_flag(value: object) -> bool:
    return isinstance(value, bool)


def _is_count(value: object) -> bool:
    return isinstance(value, int) and 0 <= value <= _MAX_COUNT


def _table(**fields: Callable[[Any], bool]) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, dict) and all(fits(value.get(k)) for k, fits in fields.items())


_PLACE = _table(scene=_is_text, step=_is_count)
_MOCK = _table(questions=lambda questions: isinstance(questions, list))
_SHAPES: dict[str, Callable[[Any], bool]] = {
    "theme": _is_text,
    "animation": _is_flag,
    "track": _is_text,
    "exam-date": _is_text,
    "story.place": _PLACE,
    "exam-soon.place": _PLACE,
    "story.finished": _is_texts,
    "mock": _MOCK,
    "exam": _MOCK,
    "exam.blanks": _is_texts,
    "exam-soon.plan": _table(minutes=_is_count, since=lambda at: isinstance(at, float), played=_is_texts),
    "challenge.*.solved": _is_flag,
    "challenge.*.hints": _is_count,
}
