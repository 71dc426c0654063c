"""A round that ends with a hand-in."""

from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widgets import Input, Static

from whiteboard_tui.classroom.homework.hand_in import MAX_NAME
from whiteboard_tui.classroom.homework.homework import HAND_IN_ADVICE, Homework
from whiteboard_tui.course.quiz.round import QuizRound
from whiteboard_tui.errors import InputError
from whiteboard_tui.progress.practice import Practice
from whiteboard_tui.ui import keys
from whiteboard_tui.ui.quiz.screen import QuizScreen
from whiteboard_tui.ui.text import plain
from whiteboard_tui.ui.widgets.base_screen import Dialog


class HomeworkScreen(QuizScreen):
    HELP = """
    At the end you type your name and get a hand-in for your teacher. To stop early, `e` hands in what you
    have answered. If you leave without a hand-in, the homework starts again from its first question.

    When a question says what the runtime does, `s` runs it in the sandbox, and escape brings you back.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        keys.EXPORT.bind("export", "hand in", "Make the line and the file for your teacher"),
    ]

    def __init__(self, practice: Practice, student: str) -> None:
        super().__init__(practice.round(self.app.course, self.app.store))
        self._homework = Homework.for_practice(practice, self.app.course)
        self._student = student
        self._offered = False

    async def show_the_end(self) -> None:
        await super().show_the_end()
        if not self._offered:
            self._offered = True
            self.action_export()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self.round.chosen) if action == "export" else super().check_action(action, parameters)

    def action_export(self) -> None:
        self.app.push_screen(HandInDialog(self._homework, self.round, self._student))


class HandInDialog(Dialog[None]):
    CSS_PATH = "quiz.tcss"

    heading = "Hand in"

    def __init__(self, homework: Homework, round: QuizRound, student: str) -> None:
        super().__init__()
        self._homework, self._round, self._student = homework, round, student
        self._line = ""

    def compose_body(self) -> ComposeResult:
        right, total = self._round.score.right, len(self._round.questions)
        yield Static(plain(f"You got {right} of {total} right. Type your name, and press enter."))
        yield Input(self._student, max_length=MAX_NAME, compact=True)
        yield Static(id="result")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        result = self.query_one("#result", Static)
        try:
            hand_in = self._homework.hand_in(event.value, self._round)
        except InputError as error:
            result.update(plain(f"✗ {error}", "$text-error"))
            return
        self.app.copy_to_clipboard(hand_in.line)
        if hand_in.line == self._line:
            return
        self._line = hand_in.line
        try:
            saved = f"Saved {hand_in.save(self._homework.title, Path.cwd())}"
        except InputError as error:
            saved = f"No file was saved. {error}"
        copied = "The line is copied. If it will not paste, select it with shift held (fn on a Mac)."
        parts = [
            plain(HAND_IN_ADVICE),
            plain(hand_in.line, "bold"),
            plain(f"{copied}\n{saved}", "$text-muted"),
        ]
        result.update(Content("\n\n").join(parts))
