"""Editing the system prompt that a live model gets."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static, TextArea

from whiteboard_tui.scenarios.system_prompt import MAX_CHARACTERS
from whiteboard_tui.ui.widgets.base_screen import Dialog


class PromptDialog(Dialog[str]):
    DEFAULT_CSS = "PromptDialog TextArea { height: 12; margin-top: 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+s", "save", "use this prompt", priority=True)]

    heading = "System prompt"

    def __init__(self, prompt: str) -> None:
        super().__init__()
        self._editor = TextArea(prompt)

    def compose_body(self) -> ComposeResult:
        yield Static(
            f"It goes into agent.py, and starts a new conversation. At most {MAX_CHARACTERS:,} characters."
        )
        yield self._editor

    def action_save(self) -> None:
        if (length := len(self._editor.text)) > MAX_CHARACTERS:
            self.notify(f"This prompt has {length:,} characters. Shorten it.", severity="warning")
        else:
            self.answer(self._editor.text)
