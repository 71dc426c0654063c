"""The one way that a file becomes a validated model."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from whiteboard_tui.errors import InputError
from whiteboard_tui.toml_limits import parse_toml

MAX_FILE_BYTES = 2_000_000

T = TypeVar("T")
M = TypeVar("M", bound=BaseModel)


class Model(BaseModel):
    """Frozen, and strict about keys, so that a misspelt one is an error and not a silent default."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Check the path and its permissions.") from error
    if len(data) > limit:
        raise InputError(f"{path}: larger than the limit of {limit:,} bytes. Split it into smaller files.")
    return data


def read_text(path: Path, limit: int = MAX_FILE_BYTES, remedy: str = "Save the file as UTF-8.") -> str:
    data = read_bytes(path, limit)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: this is not UTF-8 text. {remedy}") from error


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return parse_toml(read_text(path))
    except ValueError as error:
        raise InputError(f"{path}: not valid TOML: {error}. Correct it there and try again.") from error


def validate(model: type[M], data: object, place: object) -> M:
    """`data` as a `model`, or an error that starts with `place` and names each bad key."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        remedies = {
            "missing": "is missing; add it",
            "extra_forbidden": "is not a known key; check its spelling",
            "tuple_type": "must be a list; write [ ] around it, or [[ ]] around a table's name",
            "dict_type": "must be a table, such as { key = value }",
            "model_type": "must be a table, such as { key = value }",
        }
        problems = []
        for problem in error.errors()[:5]:
            key = " ".join(f"#{part + 1}" if isinstance(part, int) else part for part in problem["loc"])
            remedy = remedies.get(problem["type"], problem["msg"].removeprefix("Value error, "))
            problems.append(f"{key}: {remedy}" if key else remedy)
        raise InputError(f"{place}: {'; '.join(problems)}") from error


def load(model: type[M], path: Path) -> M:
    return validate(model, read_toml(path), path)


@contextmanager
def placed(place: object) -> Iterator[None]:
    """Puts `place` in front of the message of any InputError."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from error


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence that starts with a space, or nothing."""
    close = get_close_matches(name, list(known), n=1)
    return f" Did you mean {close[0]!r}?" if close else ""


def unknown(kind: str, name: str, known: Iterable[str], like: str = "") -> InputError:
    """The suggestion is the known name nearest to `like`, or else to `name`."""
    names = list(known)
    hint = did_you_mean(like or name, names)
    return InputError(f"There is no {kind} {name[:80]!r}.{hint} Choose from: {', '.join(names)}.")


def pick(kind: str, name: str, known: Mapping[str, T]) -> T:
    if name not in known:
        raise unknown(kind, name, known)
    return known[name]
