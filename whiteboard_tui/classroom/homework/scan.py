"""Finds the hand-ins in a text, such as a pasted chat, whatever is around them and however they wrap."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from whiteboard_tui.classroom.homework.hand_in import ID_LENGTH, LINE, PREFIX, HandIn, printable

MAX_SPAN = 4_000
"""The most text that one wrapped line can cover. The longest line has under 2,000 characters."""
EXCERPT = 60

_DASHES = r"\-\u2010-\u2015\u2212"
# What wrapping, quoting and mail put into a line: spaces, invisible breaks, `>`, `|` and a trailing `=`.
_FILLER = r"\s>|=\u00ad\u200b-\u200f\u2060"
_SKIPPED = re.compile(f"[{_FILLER}]+")
_DASH = re.compile(f"[{_DASHES}]")
_START = re.compile(f"[{_FILLER}]{{0,40}}".join([*PREFIX, f"[{_DASHES}]"]), re.IGNORECASE)
# Talk about hand-ins, such as "paste the WB1- line", matches neither of these.
_BEGUN = re.compile(rf"{PREFIX}[{_DASHES}][A-Z0-9]{{3}}", re.IGNORECASE)
_BEGUN_AND_WRAPPED = re.compile(rf"{PREFIX}-[A-Z0-9]{{{ID_LENGTH}}}-")
_FIELDS = re.compile(rf"{PREFIX}(?:-[A-Z0-9]++){{3,4}}-")
_WITHOUT_START = re.compile(r"-(?:[A-Z2-7]{1,700}+-){3}[A-Z2-7]{6}(?![\w-])")


class Found(NamedTuple):
    line: int
    hand_in: HandIn | None
    """None if it is damaged."""
    excerpt: str
    """What stands before it on its line, which in a chat names the sender."""


def scan(text: str) -> Iterator[Found]:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    line, counted = 1, 0
    for at, hand_in in _candidates(text):
        line, counted = line + text.count("\n", counted, at), at
        before = text[max(0, at - EXCERPT) : at].rpartition("\n")[2]
        yield Found(line, hand_in, printable(before + text[at : at + 16].partition("\n")[0]))


def _candidates(text: str) -> Iterator[tuple[int, HandIn | None]]:
    start, after = _START.search(text), 0
    while True:
        for remnant in _WITHOUT_START.finditer(text, after, start.start() if start else len(text)):
            yield remnant.start(), None
        if start is None:
            return
        at, following = start.start(), _START.search(text, start.end())
        span = text[at : min(following.start() if following else len(text), at + MAX_SPAN)]
        joined = _DASH.sub("-", _SKIPPED.sub("", span)).upper()
        after = start.end()
        if _BEGUN.match(span) or _BEGUN_AND_WRAPPED.match(joined) or LINE.match(joined):
            yield at, HandIn.read(joined)
            fields = _FIELDS.match(joined)
            after = at + (_covered(fields.end(), span) if fields else len(span.partition("\n")[0]))
        start = following


def _covered(length: int, span: str) -> int:
    """How much of `span` holds the first `length` characters of a line, with whatever was put into it."""
    for filler in _SKIPPED.finditer(span):
        if filler.start() >= length:
            break
        length += len(filler[0])
    return length
