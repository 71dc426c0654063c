"""Dialogue, written as a script: one `Speaker (mood): words` to a line."""

import re
from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator

from whiteboard_tui.content import Model

Speaker = Literal["Blob", "Ada", "Kai", "Customer", "Narrator"]
Mood = Literal["calm", "happy", "worried", "shocked"]

_LINE = re.compile(r"(?P<speaker>\w+)(?: \((?P<mood>\w+)\))?: +(?P<words>.+)")


class DialogueLine(Model):
    speaker: Speaker
    mood: Mood = "calm"
    words: str


def _line(text: str) -> dict[str, str]:
    match = _LINE.fullmatch(text)
    if not match:
        speakers = ", ".join(get_args(Speaker))
        raise ValueError(f"{text[:40]!r} names no speaker; start it like 'Ada: ', with one of {speakers}")
    return match.groupdict(default="calm")


def _script(text: object) -> object:
    if not isinstance(text, str):
        return text
    return [_line(line.strip()) for line in text.splitlines() if line.strip()]


Talk = Annotated[tuple[DialogueLine, ...], BeforeValidator(_script)]
