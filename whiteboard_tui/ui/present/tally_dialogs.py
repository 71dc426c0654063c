"""Dialogs for a class without phones: the question to paste into a chat, and the tally to type in."""

from collections import Counter

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Input, Static

from whiteboard_tui.classroom.poll import Ballot, Choice
from whiteboard_tui.classroom.tally import MAX_LENGTH, example, read_tally, write_tally
from whiteboard_tui.errors import InputError
from whiteboard_tui.ui.text import inline, plain
from whiteboard_tui.ui.widgets.base_screen import Dialog


class TallyDialog(Dialog[Counter[Choice]]):
    heading = "Type the tally"

    def __init__(self, ballot: Ballot) -> None:
        super().__init__()
        self._ballot = ballot

    def compose_body(self) -> ComposeResult:
        poll = self._ballot.poll
        form = (
            "A count for each option, in order" if poll.pick == 1 else "Each set of letters, then its count"
        )
        yield Static(inline(f"{form}: `{example(poll)}`"))
        yield Input(write_tally(self._ballot.rounds[-1].typed), max_length=MAX_LENGTH)
        yield Static(plain("These are added to any votes from phones.", "$text-muted"), id="problem")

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
