"""What the progress screen asks before it writes, reads or erases anything."""

from collections.abc import Callable
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Button, Input, Static

from whiteboard_tui.errors import InputError
from whiteboard_tui.ui.text import plain
from whiteboard_tui.ui.widgets.base_screen import Dialog


class FileDialog(Dialog[str]):
    """Asks for a path and acts on it. It stays open on an error, and answers with what `act` reports."""

    def __init__(self, heading: str, about: str, suggestion: str, act: Callable[[Path], str]) -> None:
        super().__init__()
        self.heading = heading
        self._about = about
        self._suggestion = suggestion
        self._act = act

    def compose_body(self) -> ComposeResult:
        yield Static(plain(self._about))
        yield Input(self._suggestion, max_length=1_000)
        yield Static(id="error")
        with Horizontal(classes="buttons"):
            yield Button(self.heading, "primary", compact=True)

    def on_input_submitted(self) -> None:
        self.on_button_pressed()

    def on_button_pressed(self) -> None:
        # A path that was dragged into the terminal arrives in quotes.
        typed = self.query_one(Input).value.strip().strip("'\"").replace("\0", "")
        try:
            self.answer(self._act(Path.home() / typed[2:] if typed.startswith("~/") else Path(typed)))
        except InputError as error:
            self.query_one("#error", Static).update(plain(f"✗ {error}", "$text-error"))


class ResetDialog(Dialog[bool]):
    AUTO_FOCUS = "#keep"

    heading = "Reset progress"

    def __init__(self, warning: str) -> None:
        super().__init__()
        self._warning = warning

    def compose_body(self) -> ComposeResult:
        yield Static(plain(self._warning))
        with Horizontal(classes="buttons"):
            yield Button("Keep it", "primary", id="keep", compact=True)
            yield Button("Erase it all", "error", id="erase", compact=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.answer(event.button.id == "erase")
