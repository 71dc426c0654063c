"""The one reading of backticks and stars, for the terminal, the phone and paper."""

import re
from typing import Literal, NamedTuple

CODE = re.compile(r"`(?P<code>[^`\n]+)`")
_CODE_OR_BOLD = re.compile(rf"{CODE.pattern}|\*\*(?P<bold>[^*\n]+)\*\*")


class Span(NamedTuple):
    kind: Literal["text", "code", "bold"]
    text: str


def spans(text: str, emphasis: bool) -> list[Span]:
    """`code` is always read. **Bold** is read only with `emphasis`, which a teacher's text never has."""
    found, end = [], 0
    for mark in (_CODE_OR_BOLD if emphasis else CODE).finditer(text):
        marked = [Span("code", mark["code"])] if mark["code"] else _bold(mark["bold"])
        found += [Span("text", text[end : mark.start()]), *marked]
        end = mark.end()
    return [span for span in (*found, Span("text", text[end:])) if span.text]


def _bold(text: str) -> list[Span]:
    return [span if span.kind == "code" else Span("bold", span.text) for span in spans(text, emphasis=False)]
