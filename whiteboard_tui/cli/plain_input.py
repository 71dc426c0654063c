"""Reading a typed or piped answer, for `whiteboard quiz --plain`."""

import re
import sys

from click import echo

from whiteboard_tui.cli.endings import note_interrupt
from whiteboard_tui.course.quiz.question import Question


def read(prompt: str) -> str:
    """A line of input. The end of the input, like ctrl+c, is a `q`."""
    line = read_as_typed(prompt)
    return "q" if line is None or line.lower() == "quit" else line.lower()


def read_as_typed(prompt: str) -> str | None:
    """None at the end of the input, or on ctrl+c."""
    try:
        echo(f"{prompt}: ", nl=False)
        line = sys.stdin.buffer.readline(10_000) if sys.stdin else b""
    except KeyboardInterrupt:
        line = b""
        note_interrupt()
    if not line or not sys.stdin.isatty():
        echo()
    # PowerShell may start what it pipes with a byte order mark.
    return line.decode("utf-8-sig", errors="replace").strip() if line else None


def choice(question: Question, typed: str) -> frozenset[int] | None:
    """Numbers with anything between them, or the start of a word such as True that is a whole option."""
    if re.fullmatch(r"[1-9](?:(?:[\s,;.+&]|and)*[1-9])*\.?", typed):
        chosen = frozenset(int(digit) - 1 for digit in re.findall("[1-9]", typed))
    elif typed and question.kind in ("card", "prediction"):
        texts = [option.text.lower() for option in question.options]
        chosen = frozenset(index for index, text in enumerate(texts) if text.startswith(typed))
    else:
        return None
    return chosen if len(chosen) == question.pick and max(chosen) < len(question.options) else None
