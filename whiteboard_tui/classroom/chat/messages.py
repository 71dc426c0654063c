"""Splits text copied from Zoom, Teams, Meet or Slack into who said what."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field

MAX_HEADER = 200
MAX_NAME_WORDS = 8

_DAY = r"(?:\d{1,4}[-/.]\d{1,2}(?:[-/.]\d{1,4})?|today|yesterday|(?:mon|tues|wednes|thurs|fri|satur|sun)day)"
_CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?:\.\d{3})?(?: ?[ap]\.?m\b\.?)?"
_WHEN = rf"(?:(?:{_DAY},? (?:at )?)?{_CLOCK}|just now|\d+ min(?:ute)?s? ago)"
_TIME = rf"[\[(]?{_WHEN}[\])]?"
_PRIVATE = r"(?P<private> ?\((?:direct message|privately)\))"
_AUDIENCE = r"(?:everyone|me|all panelists|hosts? and panelists)"

_TIME_ALONE = re.compile(rf"{_TIME}(?: edited)?", re.IGNORECASE)
_CAPTION_TIMES = re.compile(rf"{_CLOCK} ?(?:,|-->) ?{_CLOCK}")
_HEADERS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        # Zoom, saved or copied
        rf"(?:{_TIME} )?from (?P<name>.+?) to .+?{_PRIVATE}?:? {_TIME}:?",
        rf"{_TIME} from (?P<name>.+?)(?: to [^:]+?)?{_PRIVATE}? ?:(?P<text>.*)",
        rf"(?:from )?(?P<name>.+?) to {_AUDIENCE}{_PRIVATE}?(?::? {_TIME}:?| ?:(?P<text>.*))?",
        # Zoom's recordings, Teams, and Slack's compact view
        rf"{_TIME} (?P<name>[^:]+?) ?:(?P<text>.*)",
        rf"\[{_WHEN}\] (?P<name>.+)",
        # Teams, Meet and Slack
        rf"(?P<name>.*?[^\d\s:\[(]|.+?(?= )),? ?{_TIME}(?: edited)?",
    )
]
_NAME_AND_TEXT = re.compile(r"(?P<name>[^:]*[^\W\d][^:]*?) ?: (?P<text>.+)")
_REACTION = re.compile(r"(?::[\w+-]+:)+|[^\w\s]+|like|heart|laugh|surprised", re.IGNORECASE)
_FURNITURE = re.compile(
    r"(?:reacted to|removed an? .+ reaction from|replying to) .*|\(?edited\)?|new|today"
    r"|\d+ repl(?:y|ies)|(?:\d+ )?\w+ reactions?\b.*|(?:like|heart|laugh|surprised) \d+",
    re.IGNORECASE,
)
_YOU = ("you", "me")


@dataclass
class Message:
    """`name` is empty for lines that come before any name."""

    name: str
    lines: list[str] = field(default_factory=list)
    private: bool = False

    @property
    def from_the_teacher(self) -> bool:
        return self.name.casefold() in _YOU


def read_messages(text: str, is_answer: Callable[[str], bool]) -> list[Message]:
    """`is_answer` settles a line that could be a name or a reply."""
    lines = [line for raw in text.splitlines() if (line := _tidy(raw))]
    lines = [line for line in lines if not _CAPTION_TIMES.fullmatch(line)]
    messages, names_stand_alone, after_reaction = [Message("")], False, False
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        last = messages[-1]
        # Under a name, the first line is the message, even if it reads like "Back at 10:30".
        body_due = bool(last.name) and not last.lines
        if len(line) > MAX_HEADER:
            last.lines.append(line)
        elif _TIME_ALONE.fullmatch(line):
            messages.append(Message(last.name, private=last.private))
        elif (after_reaction and line.isdigit()) or (not body_due and _FURNITURE.fullmatch(line)):
            pass
        elif not is_answer(line) and (header := _header(line, body_due)):
            messages.append(header)
            names_stand_alone = not header.lines
        elif not body_due and _TIME_ALONE.fullmatch(following) and _is_name(line) and not is_answer(line):
            # Teams repeats a message, as "B by Ana", above its author's name.
            if last.lines and last.lines[-1].endswith(f" by {line}"):
                last.lines.pop()
            messages.append(Message(line))
            names_stand_alone = True
        elif not (names_stand_alone or is_answer(line)) and (said := _NAME_AND_TEXT.fullmatch(line)):
            messages.append(Message(said["name"], [said["text"]]))
        else:
            last.lines.append(line)
        after_reaction = not body_due and bool(_REACTION.fullmatch(line[:MAX_HEADER]))
    for message in messages:
        message.lines = [line for line in message.lines if not _FURNITURE.fullmatch(line[:MAX_HEADER])]
    return [message for message in messages if message.lines]


def _tidy(line: str) -> str:
    visible = (
        each for each in line if each.isspace() or unicodedata.category(each) not in ("Cf", "Cc", "Cs")
    )
    return " ".join(unicodedata.normalize("NFKC", "".join(visible)).split())


def _header(line: str, body_due: bool) -> Message | None:
    # A message with only a picture has no text, so Zoom's own headers count even where a body is due.
    for pattern in _HEADERS[:2] if body_due else _HEADERS:
        if (found := pattern.fullmatch(line)) and _is_name(found["name"]):
            parts = found.groupdict()
            said = (parts.get("text") or "").strip()
            return Message(parts["name"].strip(), [said] if said else [], bool(parts.get("private")))
    return None


def _is_name(text: str) -> bool:
    return len(text.split()) <= MAX_NAME_WORDS and ": " not in text and not text.endswith(("?", "!", " at"))
