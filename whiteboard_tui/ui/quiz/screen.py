"""A round of questions with feedback at once, and then its score."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical

from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.course.quiz.round import QuizRound, Score
from whiteboard_tui.course.task_labs import lab_scenes
from whiteboard_tui.ui import keys
from whiteboard_tui.ui.quiz.report import ScoreReport
from whiteboard_tui.ui.quiz.twins import TwinComparison, TwinScreen
from whiteboard_tui.ui.quiz.widgets import PageHolder, QuestionStrip, score_sign
from whiteboard_tui.ui.text import plain
from whiteboard_tui.ui.widgets.base_screen import BaseScreen
from whiteboard_tui.ui.widgets.open_lab import open_lab
from whiteboard_tui.ui.widgets.question import QuestionView


class QuizScreen(BaseScreen):
    """Opens on the first unanswered question, or on the score if there is none. Dismisses with the round."""

    HELP = """
    Each answer is saved as you give it, so you can leave at any point. What you miss comes back in Review.

    When a question says what the runtime does, `s` runs it in the sandbox, and escape brings you back.
    After an exam-form question, `v` shows it beside its twin, and `g` opens its lab.
    """
    CSS_PATH = "quiz.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space,right", "next", "next", tooltip="Go on to the next question"),
        Binding("enter", "done", "done", tooltip="Close the score"),
        Binding("t", "judge(0)", "true", tooltip="Say that the card is true"),
        Binding("f", "judge(1)", "false", tooltip="Say that the card is false"),
        keys.SANDBOX.bind("sandbox", "see it run", "Run this in the sandbox"),
        keys.VIEW.bind("twin", "twin", "Compare this question with its twin"),
        keys.GO_TO.bind("lab", "lab", "Open the lab on this question's task"),
        Binding("left", "previous", "previous", tooltip="Look at the previous question again"),
        keys.JUMP.bind("next_miss", "misses", "Go to the next question that you missed"),
    ]

    def __init__(self, round: QuizRound) -> None:
        super().__init__()
        self.round = round
        self.position = len(round.chosen)
        self._saved = ""

    @property
    def answered(self) -> Question | None:
        """The question on screen, once it has been answered."""
        return self.round.questions[self.position] if self.position in self.round.chosen else None

    def compose_body(self) -> ComposeResult:
        self.breadcrumbs = ("Quiz", self.round.title)
        with Vertical(classes="content"):
            yield QuestionStrip()
            yield PageHolder()

    async def on_mount(self) -> None:
        await self.go(self.position)

    async def go(self, position: int) -> None:
        self.position = position
        if position < len(self.round.questions):
            chosen = self.round.chosen.get(position)
            asked = self.round.questions[position]
            takeaway = self.app.course.traps.takeaway(asked)
            view = QuestionView(asked, takeaway=takeaway, chosen=chosen or (), revealed=chosen is not None)
            await self.query_one(PageHolder).switch_to(view)
            self._add_twin()
        else:
            await self.show_the_end()
        self.update_frame()

    async def show_the_end(self) -> None:
        await self.query_one(PageHolder).switch_to(ScoreReport(self.round, self.app.course))

    def on_question_view_answered(self, event: QuestionView.Answered) -> None:
        position = self.round.questions.index(event.question)
        self.round.chosen[position] = event.chosen
        saved = self.app.store.record(event.question, event.chosen, self.round.mode)
        self._saved = "saved" if saved else ""
        self._add_twin()
        self.update_frame()

    @property
    def _twin(self) -> Question | None:
        """Withheld while the twin is still to be asked in this round."""
        twin = self.answered and self.app.course.twin_of(self.answered)
        to_come = {q.id for n, q in enumerate(self.round.questions) if n not in self.round.chosen}
        return twin if twin and twin.id not in to_come else None

    @property
    def _lab(self) -> str | None:
        task = self.answered.task if self.answered and self.answered.scenario else None
        return task if task and lab_scenes(self.app.course, task) else None

    def _add_twin(self) -> None:
        """Shown in a review, and for a miss in the full mock. Otherwise it stays a fresh question."""
        missed = any(miss.number - 1 == self.position for miss in self.round.misses)
        wanted = self.round.mode == "review" or (self.round.mode == "exam" and missed)
        if wanted and self.answered and (twin := self._twin):
            self.query_one(QuestionView).mount(TwinComparison(self.answered, twin))

    def update_frame(self) -> None:
        results = {result.number - 1: score_sign(Score.of([result.correct])) for result in self.round.results}
        strip = self.query_one(QuestionStrip)
        strip.signs = [results.get(n, plain("○", "$text-muted")) for n in range(len(self.round.questions))]
        strip.position = self.position
        saved = "NOT SAVING" if self.app.store.problem else self._saved if self.answered else ""
        self.status = " · ".join(filter(None, [self.where(), saved]))
        self.refresh_bindings()

    def where(self) -> str:
        total = len(self.round.questions)
        return f"{self.position + 1} of {total}" if self.position < total else "score"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {
            "next": self.answered is not None,
            "judge": any(v.question.kind == "card" and not v.revealed for v in self.query(QuestionView)),
            "done": bool(self.query(ScoreReport)),
            "sandbox": self.answered is not None and self.answered.claim is not None,
            "twin": self._twin is not None,
            "lab": self._lab is not None,
            "previous": self.position > 0,
            "next_miss": len(self.round.chosen) == len(self.round.questions) and bool(self.round.misses),
        }.get(action, True)

    def action_judge(self, index: int) -> None:
        self.query_one(QuestionView).action_pick(index)

    async def action_next(self) -> None:
        await self.go(self.position + 1)

    async def action_previous(self) -> None:
        await self.go(self.position - 1)

    async def action_next_miss(self) -> None:
        end = len(self.round.questions)
        after = self.position if self.position < end else -1
        await self.go(next((miss.number - 1 for miss in self.round.misses if miss.number - 1 > after), end))

    async def on_question_strip_clicked(self, event: QuestionStrip.Clicked) -> None:
        if event.position <= len(self.round.chosen):
            await self.go(event.position)

    def action_sandbox(self) -> None:
        if self.answered and self.answered.claim:
            self.app.go("sandbox", claim=self.answered.claim)

    def action_twin(self) -> None:
        if self.answered and (twin := self._twin):
            self.app.push_screen(TwinScreen(self.answered, twin))

    def action_lab(self) -> None:
        if task := self._lab:
            open_lab(self.app, task)

    def on_score_report_lab_chosen(self, event: ScoreReport.LabChosen) -> None:
        open_lab(self.app, event.task)

    def action_done(self) -> None:
        self.action_leave()

    def action_leave(self) -> None:
        if self.is_active:
            self.dismiss(self.round)
