"""A cause in plain words, and what the explanations may read beside the trace."""

from dataclasses import dataclass
from typing import Literal

from whiteboard_tui.engine import events
from whiteboard_tui.engine.setup import SourceFile

Decider = Literal["runtime", "dispatcher", "script", "model"]


@dataclass(frozen=True)
class Finding:
    cause: str
    """A stable name, for claims and for programs."""
    text: str
    fix: str = ""
    by: Decider = "runtime"

    def __str__(self) -> str:
        return f"{self.text} {self.fix}".strip()


@dataclass(frozen=True)
class Source:
    files: tuple[SourceFile, ...]
    loaded: events.Loaded
    notices: list[events.Notice]
    """The runtime's warnings that are about no one call."""

    def hooks_on(self, event: str) -> list[events.Registration]:
        return [hook for hook in self.loaded.hooks if hook.event == event]


def first_line(text: str, width: int = 160) -> str:
    line = next(iter(text.strip().splitlines()), "")
    return line if len(line) <= width else f"{line[: width - 1]}…"


def last_line(text: str) -> str:
    return first_line(text.strip().rpartition("\n")[2])
