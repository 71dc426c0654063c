"""Reads Moodle's GIFT format: its multiple-choice, true/false and missing-word questions."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from whiteboard_tui.content import placed
from whiteboard_tui.course.quiz.formats import gift_answers
from whiteboard_tui.course.quiz.formats.gift_text import hide_escapes, read_text, restore_escapes
from whiteboard_tui.course.quiz.formats.markup import Block, Page
from whiteboard_tui.course.quiz.formats.reading import Reading
from whiteboard_tui.course.quiz.question import MAX_NAME
from whiteboard_tui.errors import InputError

MAX_ENTRIES = 10_000
MAX_ENTRY = 100_000
BLANK = "_____"


class _Entry(NamedTuple):
    line: int
    category: str
    title: str
    body: str


def looks_like_gift(text: str) -> bool:
    return bool(re.search(r"(?m)^[ \t]*(\$CATEGORY:|::)|\{\s*([=~#}]|(?i:T|F|TRUE|FALSE)\s*[#}])", text))


def read_gift(reading: Reading, text: str) -> None:
    entries = list(islice(_entries(text), MAX_ENTRIES + 1))
    if len(entries) > MAX_ENTRIES:
        message = f"more than the limit of {MAX_ENTRIES:,} questions and descriptions. Split the file."
        raise reading.error(f"line {entries[-1].line}", message)
    titles = Counter(entry.title for entry in entries)
    for entry in entries:
        place = f"line {entry.line}"
        try:
            with placed(f"{reading.path}, {place}"):
                data, remark = _question(entry.body)
        except gift_answers.Unsupported as kind:
            reading.note(place, f"skipped {kind}. To use it, rewrite it as multiple choice or true/false.")
            continue
        if remark:
            reading.note(place, remark)
        # Moodle lets titles repeat, so only one that does not can be an id.
        if 0 < len(entry.title) <= MAX_NAME and titles[entry.title] == 1:
            data["id"] = entry.title
        if group := re.search(r"(?:^|/)(?:Chapter (\d{1,4})|Task (\d\.\d))$", entry.category):
            data |= {"chapter": group[1], "task": group[2]}
        reading.add(place, data)


def _entries(text: str) -> Iterator[_Entry]:
    """A blank line ends a question, unless its answers are still open."""
    category, start, is_open = "", 0, False
    lines: list[str] = []
    for number, raw in enumerate(re.split(r"\r\n?|\n", text), 1):
        if raw.lstrip().startswith("//"):
            continue
        line = hide_escapes(raw) if raw else ""
        is_category = line.lstrip().startswith("$CATEGORY:")
        if line.strip() and not is_category:
            start = start if lines else number
            lines.append(line)
            if "{" in line or "}" in line:
                is_open = line.rfind("{") > line.rfind("}")
        elif lines and not is_open:
            yield _entry(start, category, lines)
            lines = []
        if is_category:
            category = line.partition(":")[2].strip()
    if lines:
        yield _entry(start, category, lines)


def _entry(line: int, category: str, lines: list[str]) -> _Entry:
    body, title = "\n".join(lines).strip(), ""
    if body.startswith("::") and "::" in body[2:]:
        title, _, body = body[2:].partition("::")
    title = restore_escapes(title)
    title = html.unescape(title) if len(title) <= 10 * MAX_NAME else ""
    return _Entry(line, category, " ".join(title.split()), body.strip())


def _question(body: str) -> tuple[dict[str, Any], str]:
    if len(body) > MAX_ENTRY:
        raise InputError(f"this question is longer than the limit of {MAX_ENTRY:,} characters. Shorten it.")
    if re.search(r"\{\d*:[A-Z_]+:", body):
        raise gift_answers.Unsupported("an embedded-answers (Cloze) question")
    if "{" not in body and "}" not in body:
        raise gift_answers.Unsupported("a description, which has no answers in { }")
    if not (parts := re.fullmatch(r"([^{}]*)\{([^{}]*)\}([^{}]*)", body)):
        raise InputError(
            "a question needs exactly one { and one } around its answers. "
            "Put a blank line between questions, and write \\{ and \\} for braces in the text."
        )
    before, answers, after = parts.groups()
    is_gap = bool(re.sub(r"</\w+>", "", after).strip())
    page, text_format = read_text(before + (BLANK if is_gap else "") + after, "moodle")
    if page.has_media:
        raise gift_answers.Unsupported(gift_answers.WITH_MEDIA)
    options, remark = gift_answers.read_options(answers, text_format)
    return _stem(page, sum(option["correct"] for option in options)) | {"option": options}, remark


def _stem(page: Page, pick: int) -> dict[str, Any]:
    blocks = page.blocks
    if len(blocks) > 1 and blocks[-1] == Block(f"Pick {pick}."):
        blocks = blocks[:-1]  # our export adds this, and every screen says it again
    if len(blocks) > 1 and blocks[-1].is_code:
        return {"stem": Page(blocks[:-1]).text, "code": blocks[-1].text}
    return {"stem": Page(blocks).text}
