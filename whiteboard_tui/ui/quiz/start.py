"""Opens the screen for a practice request."""

from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Button, Input, Label, Static

from whiteboard_tui.course.quiz.bank import MAX_QUESTIONS
from whiteboard_tui.course.quiz.selection import without_twins
from whiteboard_tui.course.quiz.sitting import QUESTIONS, SCENARIOS
from whiteboard_tui.errors import InputError
from whiteboard_tui.progress.mock import MINUTES_PER_QUESTION, MockExam
from whiteboard_tui.progress.practice import LENGTHS, MAX_MINUTES, Practice
from whiteboard_tui.ui.base_app import BaseApp
from whiteboard_tui.ui.quiz.mock_screen import MockScreen
from whiteboard_tui.ui.quiz.screen import QuizScreen
from whiteboard_tui.ui.text import plain
from whiteboard_tui.ui.widgets.base_screen import Dialog


def start(app: BaseApp, practice: Practice, student: str = "") -> None:
    def open_mock(mock: MockExam | None) -> None:
        if mock:
            app.push_screen(MockScreen(mock))

    try:
        practice = practice.on_default_track(app.course, app.store)
        if practice.mode in ("mock", "exam"):
            app.push_screen(MockStartDialog(practice), open_mock)
        elif practice.mode == "block":
            from whiteboard_tui.ui.quiz.will_it_block_screen import WillItBlockScreen

            app.push_screen(WillItBlockScreen(practice.seed, practice.count))
        elif practice.homework:
            from whiteboard_tui.ui.quiz.homework_screen import HomeworkScreen

            app.push_screen(HomeworkScreen(practice, student))
        else:
            app.push_screen(QuizScreen(practice.round(app.course, app.store)))
    except InputError as error:
        app.notify(str(error), markup=False)


class MockStartDialog(Dialog[MockExam]):
    """The clock starts only when the learner says so."""

    AUTO_FOCUS = "Button"
    CSS_PATH = "quiz.tcss"

    def __init__(self, practice: Practice) -> None:
        super().__init__()
        self.practice = practice
        self.heading = practice.title
        self._full = practice.mode == "exam"
        self.available = QUESTIONS if self._full else len(without_twins(practice.pool(self.app.course)))

    def compose_body(self) -> ComposeResult:
        if self._full:
            yield Static(
                f"{QUESTIONS} questions from {SCENARIOS} of the exam's scenarios, weighted by domain, with "
                "those that you have not seen first. If you leave, the clock stops and the mock waits.\n"
            )
        yield Static(
            f"The exam's pace is {MINUTES_PER_QUESTION} minutes a question. You can flag a question "
            "and go back, and you get no feedback until the end."
        )
        if track := self.practice.topic.track:
            yield Static(plain(f"Track: {track} only. The quiz menu changes it."))
        count = QUESTIONS if self._full else min(self.practice.count or LENGTHS["mock"], self.available)
        with Horizontal(classes="fields"):
            yield Label("Questions")
            yield Input(str(count), id="count", restrict=r"[0-9]{0,4}", compact=True, disabled=self._full)
            yield Label("Minutes")
            yield Input(str(self.practice.minutes or ""), id="minutes", restrict=r"[0-9]{0,4}", compact=True)
        if unfinished := MockExam.resume(self.app.store, self.practice.mode):
            yield Static(plain(f"You have an unfinished mock: {unfinished.summary}."), classes="unfinished")
        with Horizontal(classes="buttons"):
            if unfinished:
                yield Button("Resume it", "primary", id="resume", compact=True)
                yield Button("Discard it and restart", id="start", compact=True)
            else:
                yield Button("Start the clock", "primary", id="start", compact=True)

    def _number(self, field: str, most: int) -> int | None:
        return min(int(self.query_one(f"#{field}", Input).value or 0), most) or None

    def on_input_changed(self) -> None:
        count = min(self._number("count", MAX_QUESTIONS) or LENGTHS["mock"], self.available)
        self.query_one("#minutes", Input).placeholder = str(count * MINUTES_PER_QUESTION)

    def on_input_submitted(self) -> None:
        self.focus_next()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if not self.is_active:
            return
        count, minutes = self._number("count", MAX_QUESTIONS), self._number("minutes", MAX_MINUTES)
        try:
            if event.button.id == "resume":
                self.answer(MockExam.resume(self.app.store, self.practice.mode))
            else:
                practice = replace(self.practice, count=count, minutes=minutes)
                self.answer(MockExam.start(self.app.course, self.app.store, practice))
        except InputError as error:
            self.notify(str(error), markup=False)
