"""Asks before quitting would lose work that the disk has not taken."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Button, Static

from whiteboard_tui.ui.text import plain
from whiteboard_tui.ui.widgets.base_screen import Dialog


class QuitDialog(Dialog[bool]):
    """Answers True to quit."""

    AUTO_FOCUS = "#retry"

    heading = "Some work is not saved"

    def __init__(self, problems: list[str]) -> None:
        super().__init__()
        self._problems = Static(plain("\n".join(problems)))

    def compose_body(self) -> ComposeResult:
        yield self._problems
        with Horizontal(classes="buttons"):
            retry = Button("Save and quit", "primary", id="retry", compact=True)
            # A button ignores enter while it looks pressed, and this one may need a second try.
            retry.active_effect_duration = 0
            yield retry
            yield Button("Quit and lose it", "error", id="lose", compact=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button.id == "retry" and (problems := self.app.unsaved.save()):
            self._problems.update(plain("\n".join(["✗ It still cannot be saved.", *problems])))
        else:
            self.answer(True)
