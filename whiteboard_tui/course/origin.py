"""Where a claim or a grading comes from, and how `whiteboard verify --only` chooses by that."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import Self

from whiteboard_tui.claims.claim import Claim
from whiteboard_tui.course.quiz.question import CARD


@dataclass(frozen=True)
class Origin:
    path: str
    """From the content's root, written with `/`."""
    detail: str
    """What follows the path in a message, such as a step's number."""
    ids: Mapping[str, object] = field(default_factory=dict)
    """By their kind, such as `scene`."""

    @property
    def place(self) -> str:
        return self.path + self.detail

    def with_ids_of(self, claim: Claim) -> Self:
        return replace(self, ids={**self.ids, "setup": claim.setup, "customer": claim.set.get("customer")})


@dataclass(frozen=True)
class Match:
    only: str
    whole: bool
    """False if `only` is no id or path part, and was looked for as text."""
    names: tuple[str, ...]
    """The ids and paths that matched."""
    origins: tuple[Origin, ...]


def match(only: str, origins: Sequence[Origin]) -> Match:
    # A shell may complete a path as `./lessons` or `.\lessons`.
    path = only.replace("\\", "/").removeprefix("./").rstrip("/")
    found = [(each, name) for each in origins for name in (*_ids(only, each), *_paths(path, each))]
    whole = bool(found)
    found = found or [(each, each.path) for each in origins if path in each.place]
    names = tuple(dict.fromkeys(name for _, name in found))
    return Match(only, whole, names, tuple(each for each, _ in found))


def _ids(wanted: str, origin: Origin) -> Iterator[str]:
    """A card's file gives its id without the prefix that messages show."""
    return (f"{kind} {id}" for kind, id in origin.ids.items() if id in (wanted, CARD + wanted))


def _paths(wanted: str, origin: Origin) -> Iterator[str]:
    """The origin's path as far as `wanted`, if its parts come there in a row."""
    parts, names = origin.path.split("/"), wanted.split("/")
    for end in range(len(names), len(parts) + 1):
        if all(map(_is_name_of, names, parts[end - len(names) : end])):
            yield "/".join(parts[:end])


def _is_name_of(name: str, part: str) -> bool:
    """`02-the-gap.toml` is also `02-the-gap` and `the-gap`."""
    stem = PurePosixPath(part).stem
    return name in (part, stem, re.sub(r"^\d+-", "", stem))
