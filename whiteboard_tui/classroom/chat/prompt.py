"""The question as it is pasted into a chat. Its last line marks where the replies to it begin."""

import re
from textwrap import indent

from whiteboard_tui.classroom.poll import Ballot, Poll, letters

_LAST_LINE = re.compile(r"Question (\d{1,4})\. Reply with (?:one letter|\d letters)\.")


def for_chat(ballot: Ballot) -> str:
    """The question without its answer."""
    poll = ballot.poll
    options = "\n".join(
        f"{letters([n])}. {indent(_unstarred(poll, option.text), '   ').lstrip()}"
        for n, option in enumerate(poll.options)
    )
    wanted = "one letter" if poll.pick == 1 else f"{poll.pick} letters"
    reply = f"Question {ballot.number}. Reply with {wanted}."
    parts = (_unstarred(poll, poll.stem), poll.code, options, reply)
    return "\n\n".join(part.strip("\n") for part in parts if part)


def number_asked(line: str) -> int | None:
    """The question's number, if this is the last line of one."""
    found = _LAST_LINE.search(line)
    return int(found[1]) if found else None


def _unstarred(poll: Poll, text: str) -> str:
    return "".join(f"`{part}`" if kind == "code" else part for kind, part in poll.spans(text))
