"""What a pasted chat comes to, for the teacher to check before it is counted."""

from collections import Counter
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content

from whiteboard_tui.classroom.chat.count import NO_ANSWER, NO_NAME, OTHER_QUESTION, OWN, ChatCount, Reply
from whiteboard_tui.classroom.poll import Ballot, Choice, letters
from whiteboard_tui.ui.text import inline, plain
from whiteboard_tui.ui.widgets.base_screen import Dialog
from whiteboard_tui.ui.widgets.reflow import BLANK, Lines, ReflowText, heading, padded, wrapped

NAME_COLUMNS = 20
_LAST = (NO_ANSWER, OTHER_QUESTION, OWN)


class ChatDialog(Dialog[dict[str, Choice]]):
    heading = "Count the chat"
    large = True
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "count", "count these")]

    def __init__(self, count: ChatCount, ballot: Ballot) -> None:
        super().__init__()
        self._count = count
        self._earlier = ballot.rounds[-1].chat.keys() & count.votes.keys()

    def compose_body(self) -> ComposeResult:
        yield VerticalScroll(ReflowText(self._lines))

    def action_count(self) -> None:
        self.answer(self._count.votes)

    def _lines(self, width: int) -> Lines:
        yield from wrapped(self._summary(), width)
        reasons: dict[str, list[Reply]] = {}
        for reply, reason in sorted(self._count.left_out, key=lambda each: each[1] in _LAST):
            reasons.setdefault(reason, []).append(reply)
        if NO_NAME in reasons:
            yield from wrapped(inline("Copy the names too, or press `esc` and `t` to type a tally."), width)
        for reason, replies in reasons.items():
            yield from (BLANK, heading(f"Not counted: {reason} ({len(replies)})", width))
            yield from (_row(reply, plain(reply.text, "$text-muted"), width) for reply in replies)
        if counted := self._count.counted.values():
            yield from (BLANK, heading(f"Counted ({len(counted)})", width))
            yield from (_row(reply, plain(letters(reply.choice), "bold"), width) for reply in counted)

    def _summary(self) -> Content:
        votes = self._count.votes
        if not votes:
            return plain("Nobody's answer was found.", "bold $text-warning")
        totals = ", ".join(f"{letters(choice)}: {n}" for choice, n in sorted(Counter(votes.values()).items()))
        people = f"{len(votes)} {'person' if len(votes) == 1 else 'people'}"
        again = f" {len(self._earlier)} of them were pasted before, and count once." if self._earlier else ""
        return plain(f"{people} answered. {totals}.", "bold") + plain(again)


def _row(reply: Reply, said: Content, width: int) -> Content:
    """The call may be watching this screen, so a direct message stays unread."""
    said = plain("(direct message)", "$text-muted") if reply.private else said
    return padded(padded(plain(reply.name), NAME_COLUMNS) + " " + said, width)
