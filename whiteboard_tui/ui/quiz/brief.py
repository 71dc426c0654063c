"""The brief that introduces a scenario of the full mock."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Button, Static

from whiteboard_tui.course.quiz.tasks import ExamScenario
from whiteboard_tui.ui import keys
from whiteboard_tui.ui.text import inline, plain
from whiteboard_tui.ui.widgets.base_screen import Dialog


class BriefDialog(Dialog[None]):
    AUTO_FOCUS = "Button"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,right", "leave", show=False),
        keys.VIEW.bind("brief", "close", show=False),
    ]

    def __init__(self, scenario: ExamScenario, positions: list[int]) -> None:
        super().__init__()
        self.heading = scenario.title
        self._brief = scenario.brief
        self._positions = positions

    def compose_body(self) -> ComposeResult:
        yield Static(inline(self._brief))
        about = f"The clock is running. On a question, {keys.VIEW.key} shows its scenario again."
        if self._positions:
            about = f"Questions {self._positions[0] + 1} to {self._positions[-1] + 1} are set here. {about}"
        yield Static(plain(f"\n{about}"), classes="muted")
        with Horizontal(classes="buttons"):
            yield Button("Go to the question", "primary", compact=True)

    def action_brief(self) -> None:
        self.answer(None)

    def on_button_pressed(self) -> None:
        self.answer(None)
