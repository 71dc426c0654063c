"""A cause in plain words, and how we know it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from whiteboard_tui.explain.cause import Cause

Decider = Literal["runtime", "dispatcher", "script", "model"]
Evidence = Literal["observed", "tested", "hint"]


@dataclass(frozen=True)
class Finding:
    cause: Cause
    text: str
    fix: str = ""
    by: Decider = "runtime"
    evidence: Evidence = "observed"
    """`tested` means that one edit changed the verdict. A `hint` is a guess, and its text says so."""
    subject: str = ""
    """The hook, rule or file that it is about."""
    diff: str = ""
    """The edit that was tested."""

    def __str__(self) -> str:
        return f"{self.text} {self.fix}".strip()

    def adding(self, *sentences: str) -> "Finding":
        return replace(self, text=" ".join(dict.fromkeys(filter(None, (self.text, *sentences)))))


def first_line(text: str, width: int = 160) -> str:
    line = next(iter(text.strip().splitlines()), "")
    return line if len(line) <= width else f"{line[: width - 1]}…"


def last_line(text: str) -> str:
    return first_line(text.strip().rpartition("\n")[2])


def listed(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last
