"""The learner, as Ada, approves or refuses a call that is waiting."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Button, Static

from whiteboard_tui.engine import events
from whiteboard_tui.engine.call import gist, short_name
from whiteboard_tui.ui.text import plain
from whiteboard_tui.ui.widgets.base_screen import Dialog
from whiteboard_tui.ui.widgets.reflow import ReflowText, pairs


class ApprovalDialog(Dialog[bool]):
    """Closing it without an answer is a refusal."""

    DEFAULT_CSS = "ApprovalDialog ReflowText { margin-top: 1; max-height: 10; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y,1", "decide(True)", "approve"),
        Binding("n,2", "decide(False)", "refuse"),
        Binding("escape", "leave", "refuse"),
    ]
    # No button starts with the focus, so that an enter meant for the screen beneath decides nothing.
    AUTO_FOCUS = ""
    heading = "You are Ada"

    def __init__(self, asked: events.ApprovalRequested) -> None:
        super().__init__()
        self._asked = asked

    def compose_body(self) -> ComposeResult:
        call = plain(f"{short_name(self._asked.tool)} {gist(self._asked.input)}".strip(), "bold $text-accent")
        rows = [(name, plain(str(value))) for name, value in self._asked.input.items()]
        yield Static(Content.assemble("Blob wants to run ", call, ". The call waits for your answer."))
        yield ReflowText(lambda width: pairs(rows, width))
        with Horizontal(classes="buttons"):
            yield Button("y  Approve", "success", action="screen.decide(True)", compact=True)
            yield Button("n  Refuse", "error", action="screen.decide(False)", compact=True)

    def on_mount(self) -> None:
        self.app.clear_notifications()  # they would cover the question

    def action_decide(self, approved: bool) -> None:
        self.answer(approved)
