"""Dialogs for a class without phones: the question to paste into a chat, and the tally to type in."""

from collections import Counter
from dataclasses import dataclass

from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.message import Message
from textual.widgets import Input, Static

from whiteboard_tui.classroom.poll import Ballot, Choice
from whiteboard_tui.classroom.tally import MAX_LENGTH, example, read_tally, write_tally
from whiteboard_tui.errors import InputError
from whiteboard_tui.ui.text import inline, plain
from whiteboard_tui.ui.widgets.base_screen import Dialog


class TallyInput(Input):
    """An input keeps only the first line of a paste, so a chat is handed on whole."""

    @dataclass
    class ChatPasted(Message):
        text: str

    def __init__(self, ballot: Ballot) -> None:
        super().__init__(write_tally(ballot.rounds[-1].typed), max_length=MAX_LENGTH)
        self._poll = ballot.poll

    def on_paste(self, event: events.Paste) -> None:
        if len(event.text.strip().splitlines()) > 1 or not self._is_tally(event.text):
            event.prevent_default().stop()
            self.post_message(self.ChatPasted(event.text))

    def _is_tally(self, text: str) -> bool:
        try:
            read_tally(text, self._poll)
        except InputError:
            return False
        return True


class TallyDialog(Dialog[Counter[Choice] | str]):
    """Answers with the typed counts, or with the text of a pasted chat."""

    heading = "Type the tally, or paste the chat"

    def __init__(self, ballot: Ballot) -> None:
        super().__init__()
        self._ballot = ballot

    def compose_body(self) -> ComposeResult:
        poll = self._ballot.poll
        form = (
            "A count for each option, in order" if poll.pick == 1 else "Each set of letters, then its count"
        )
        yield Static(inline(f"{form}: `{example(poll)}`"))
        yield TallyInput(self._ballot)
        yield Static(
            plain("These are added to any votes from phones or the chat.", "$text-muted"), id="problem"
        )

    def on_tally_input_chat_pasted(self, event: TallyInput.ChatPasted) -> None:
        self.answer(event.text)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            self.answer(read_tally(event.value, self._ballot.poll))
        except InputError as error:
            self.query_one("#problem", Static).update(plain(f"✗ {error}", "$text-error"))


class CopyDialog(Dialog[None]):
    """A terminal does not confirm a copy, and some ignore it, so the text is shown too."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text

    def compose(self) -> ComposeResult:
        advice = "Copied. If it will not paste, select it with shift held (fn on a Mac). `esc` goes back."
        yield Static(inline(advice), classes="muted")
        yield VerticalScroll(Static(plain(self._text)))

    def on_mount(self) -> None:
        self.app.copy_to_clipboard(self._text)
