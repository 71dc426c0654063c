"""Counts a pasted chat: one vote for each person, and their last answer wins."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from string import ascii_uppercase
from typing import NamedTuple

from whiteboard_tui.classroom.chat.answers import read_answer
from whiteboard_tui.classroom.chat.messages import Message, read_messages
from whiteboard_tui.classroom.chat.prompt import number_asked
from whiteboard_tui.classroom.poll import Ballot, Choice
from whiteboard_tui.errors import InputError

MAX_CHARACTERS = 100_000
MAX_LINES = 10_000

NO_ANSWER = "not an answer"
NO_NAME = "no name above it"
REPLACED = "answered again later"
OTHER_QUESTION = "not a reply to this question"
OWN = "your own message"


class Reply(NamedTuple):
    name: str
    text: str
    private: bool
    choice: Choice = ()


@dataclass
class ChatCount:
    counted: dict[str, Reply] = field(default_factory=dict)
    """By a digest of the person's name, so that a saved class holds no names."""
    left_out: list[tuple[Reply, str]] = field(default_factory=list)
    """Each with the reason."""

    @property
    def votes(self) -> dict[str, Choice]:
        return {person: reply.choice for person, reply in self.counted.items()}


def count_chat(text: str, ballot: Ballot) -> ChatCount:
    if len(text) > MAX_CHARACTERS or len(text.splitlines()) > MAX_LINES:
        limit = f"{MAX_CHARACTERS:,} characters or {MAX_LINES:,} lines"
        raise InputError(f"That is over the limit of {limit}. Paste it in parts.")
    poll, count = ballot.poll, ChatCount()
    last = ascii_uppercase[len(poll.options) - 1]
    messages = read_messages(text, lambda line: read_answer(line, poll) is not None)
    for message, reason in _placed(messages, ballot.number):
        for line in message.lines:
            reply = Reply(message.name, line, message.private, read_answer(line, poll) or ())
            if reason or not reply.choice:
                count.left_out.append((reply, reason or NO_ANSWER))
            elif not poll.accepts(reply.choice):
                count.left_out.append((reply, f"not {poll.pick} of A to {last}"))
            elif not message.name:
                count.left_out.append((reply, NO_NAME))
            else:
                person = sha256(message.name.casefold().encode()).hexdigest()[:16]
                if person in count.counted:
                    count.left_out.append((count.counted[person], REPLACED))
                count.counted[person] = reply
    return count


def _placed(messages: list[Message], number: int) -> Iterator[tuple[Message, str]]:
    """Each message, with a reason if it cannot be a reply. A chat may hold several pasted questions."""
    asked = [next(filter(None, map(number_asked, message.lines)), None) for message in messages]
    replies = range(len(messages)) if not any(asked) else range(0)
    previous = None
    for index, found in enumerate(asked):
        if found == number and previous != number:
            replies = range(index, len(messages))
        elif found and found != number and previous == number:
            replies = range(replies.start, index)
        previous = found or previous
    for index, message in enumerate(messages):
        if asked[index]:
            yield Message(message.name, message.lines[-1:], message.private), OWN
        elif index not in replies:
            yield message, OTHER_QUESTION
        else:
            yield message, OWN if message.from_the_teacher else ""
