"""A tally as a teacher types it, from a show of hands."""

import re
from collections import Counter
from collections.abc import Mapping
from string import ascii_uppercase

from whiteboard_tui.classroom.poll import Choice, Poll
from whiteboard_tui.errors import InputError

_COUNTS = re.compile(r"[0-9]{1,4}(?:[\s,;]+[0-9]{1,4})*")
_ENTRY = re.compile(r"([A-Z](?:[+&]?[A-Z])*)\s*[=:]?\s*([0-9]{1,4})(?![0-9])[\s,;]*")
MAX_LENGTH = 200


def example(poll: Poll) -> str:
    """Shows the form only. It is on the projector, so it must not depend on the key."""
    if poll.pick == 1:
        return " ".join(str((4, 11, 2, 7)[n % 4]) for n in range(len(poll.options)))
    first, last = ascii_uppercase[: poll.pick], ascii_uppercase[: len(poll.options)][-poll.pick :]
    return f"{first} 4, {last} 11"


def write_tally(counts: Mapping[Choice, int]) -> str:
    return ", ".join(
        f"{''.join(ascii_uppercase[n] for n in choice)} {count}" for choice, count in counts.items()
    )


def read_tally(text: str, poll: Poll) -> Counter[Choice]:
    """Either a count for every option in order (`4 11 2`), or letters with counts (`B 11, AC 4`)."""
    text = text.upper().strip().strip(",;")
    if len(text) <= MAX_LENGTH and poll.pick == 1 and _COUNTS.fullmatch(text):
        return _in_order([int(count) for count in re.findall("[0-9]+", text)], poll)
    if len(text) > MAX_LENGTH or _ENTRY.sub("", text):
        raise InputError(f"That is not a tally. Type it like this: {example(poll)}")
    counts: Counter[Choice] = Counter()
    for named, count in _ENTRY.findall(text):
        choice = tuple(sorted(ascii_uppercase.index(letter) for letter in named if letter.isalpha()))
        if not poll.accepts(choice):
            last = ascii_uppercase[len(poll.options) - 1]
            raise InputError(f"{named} is not an answer here. Each answer is {poll.pick} of A to {last}.")
        counts[choice] += int(count)
    return +counts


def _in_order(counts: list[int], poll: Poll) -> Counter[Choice]:
    if len(counts) != len(poll.options):
        raise InputError(
            f"Type {len(poll.options)} counts, one for each option. Use 0 where nobody chose it."
        )
    return +Counter[Choice]({(position,): count for position, count in enumerate(counts)})
