"""The timed mock exam: questions can be flagged and revisited, with no feedback until the end."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static

from whiteboard_tui.progress.mock import MockExam
from whiteboard_tui.progress.practice import TITLES
from whiteboard_tui.ui import keys
from whiteboard_tui.ui.quiz.brief import BriefDialog
from whiteboard_tui.ui.quiz.screen import QuizScreen
from whiteboard_tui.ui.quiz.widgets import PageHolder, QuestionStrip
from whiteboard_tui.ui.text import plain
from whiteboard_tui.ui.widgets.base_screen import BaseScreen, Dialog
from whiteboard_tui.ui.widgets.chooser import Menu
from whiteboard_tui.ui.widgets.question import QuestionView

SAVE_INTERVAL_SECONDS = 5  # seconds: the most that a crash can add to the time allowed
WARN_AT_SECONDS = 60
SUBMIT = -1


def signs(mock: MockExam) -> list[Content]:
    unanswered = set(mock.unanswered)
    return [
        plain("⚑", "bold $text-warning")
        if n in mock.state.flagged
        else plain("○", "$text-muted")
        if n in unanswered
        else plain("●", "$text-primary")
        for n in range(len(mock.state.questions))
    ]


class MockOverviewDialog(Dialog[int]):
    """Answers with the position of a question to go to, or with SUBMIT."""

    heading = "Before you submit"

    def __init__(self, mock: MockExam, paging: bool = False) -> None:
        """`paging` means that enter opened it. One more enter must not submit the exam."""
        super().__init__()
        self.mock = mock
        self._paging = paging

    def compose_body(self) -> ComposeResult:
        state, unanswered = self.mock.state, self.mock.unanswered
        rows = [plain("Submit, and see the report", "bold")]
        for n, (question, sign) in enumerate(zip(state.questions, signs(self.mock), strict=True)):
            label = "flagged" if n in state.flagged else "open" if n in unanswered else "answered"
            rows.append(
                sign + f" {n + 1:>2} {label:<9}" + plain(" ".join(question.stem.split()), "$text-muted")
            )
        yield Static(id="summary")
        choices = Menu(*rows, compact=True)
        first = min([*unanswered, *state.flagged], default=SUBMIT)
        choices.highlighted = None if self._paging and first == SUBMIT else first + 1
        yield choices

    def on_mount(self) -> None:
        self._tick()
        self.set_interval(1, self._tick)

    def _tick(self) -> None:
        summary = f"{self.mock.summary}, {len(self.mock.state.flagged)} flagged."
        for line in self.query("#summary").results(Static):
            line.update(plain(summary))
        if not self.mock.seconds_left:
            self.answer(None)  # the mock screen underneath submits the exam

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.answer(event.option_index - 1)


class MockScreen(BaseScreen):
    HELP = """
    No feedback until you submit, and any answer can be changed until then. In the strip, ● is answered,
    ○ is open and ⚑ is flagged.

    If you leave or quit, the clock stops, and the mock waits for you in the quiz menu.
    """
    CSS_PATH = "quiz.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,right", "step(1)", "next", tooltip="Go on to the next question"),
        keys.FLAG.bind("flag", "flag", "Flag this question, to come back to it"),
        keys.GO_TO.bind("overview", "submit", "See an overview of every question, and submit"),
        keys.VIEW.bind("brief", "scenario", "Read this question's scenario again"),
        Binding("left", "step(-1)", "previous", tooltip="Go back a question"),
    ]

    def __init__(self, mock: MockExam) -> None:
        super().__init__()
        self.mock = mock

    def compose_body(self) -> ComposeResult:
        self.breadcrumbs = ("Quiz", TITLES[self.mock.mode])
        with Vertical(classes="content"):
            yield QuestionStrip()
            yield PageHolder()

    async def on_mount(self) -> None:
        await self.go(self.mock.state.position)
        self.set_interval(1, self._tick)
        self.set_interval(SAVE_INTERVAL_SECONDS, self.mock.save)
        if (until_warning := self.mock.seconds_left - WARN_AT_SECONDS) > 0:
            self.set_timer(until_warning, lambda: self.notify("One minute left.", severity="warning"))

    def on_unmount(self) -> None:
        self.mock.save()

    async def go(self, position: int) -> None:
        self.mock.go(position)
        chosen = self.mock.state.chosen.get(self.mock.state.position, ())
        last = self.mock.state.position + 1 == len(self.mock.state.questions)
        confirm_label = "Review my answers" if last else "Next question"
        scenario = self.app.course.tasks.scenarios.get(self.mock.question.scenario or 0)
        label = scenario.title if scenario else ""
        view = QuestionView(
            self.mock.question, feedback=False, confirm_label=confirm_label, chosen=chosen, label=label
        )
        await self.query_one(PageHolder).switch_to(view)
        self._update_frame()
        self.refresh_bindings()
        if self.mock.needs_brief():
            self.action_brief()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "brief" or self.mock.question.scenario is not None

    def action_brief(self) -> None:
        if scenario := self.app.course.tasks.scenarios.get(self.mock.question.scenario or 0):
            questions = self.mock.state.questions if self.mock.mode == "exam" else []
            positions = [n for n, question in enumerate(questions) if question.scenario == scenario.number]
            self.app.push_screen(BriefDialog(scenario, positions))

    def on_question_view_answered(self, event: QuestionView.Answered) -> None:
        self.mock.choose(self.mock.state.questions.index(event.question), event.chosen)
        self._update_frame()

    async def on_question_view_confirmed(self) -> None:
        if self.is_active:
            await self.action_step(1)

    async def on_question_strip_clicked(self, event: QuestionStrip.Clicked) -> None:
        await self.go(event.position)

    async def action_step(self, step: int) -> None:
        position = self.mock.state.position + step
        if position == len(self.mock.state.questions):
            self.app.push_screen(MockOverviewDialog(self.mock, paging=True), self._after_overview)
        elif position >= 0:
            await self.go(position)

    def action_flag(self) -> None:
        self.mock.flag()
        self._update_frame()

    def action_overview(self) -> None:
        self.app.push_screen(MockOverviewDialog(self.mock), self._after_overview)

    async def _after_overview(self, position: int | None) -> None:
        if position == SUBMIT:
            self.call_later(self._submit)
        elif position is not None:
            await self.go(position)

    def _tick(self) -> None:
        self._update_frame()
        if not self.mock.seconds_left and self.is_active:
            self.app.notify("Time is up. Here is your report.")
            self._submit()

    def _submit(self) -> None:
        if self.is_active:
            self.app.switch_screen(QuizScreen(self.mock.finish()))

    def _update_frame(self) -> None:
        state = self.mock.state
        for strip in self.query(QuestionStrip):
            strip.signs, strip.position = signs(self.mock), state.position
        parts = [
            "NOT SAVING" if self.app.store.problem else "",
            "⚑ flagged" if state.position in state.flagged else "",
            f"{state.position + 1} of {len(state.questions)}",
            f"{self.mock.clock} left",
        ]
        self.status = " · ".join(filter(None, parts))
