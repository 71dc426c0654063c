"""The score of a round: by domain, task and trap, and the reason for each miss."""

from collections.abc import Iterator
from dataclasses import dataclass

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Static

from whiteboard_tui.course.course import Course
from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.course.quiz.round import SCORE_NOTICE, QuestionResult, QuizRound, Score
from whiteboard_tui.course.task_labs import lab_command, lab_scenes
from whiteboard_tui.ui.quiz.widgets import bar, score_sign
from whiteboard_tui.ui.text import inline, plain
from whiteboard_tui.ui.widgets.reflow import clickable


class ScoreReport(VerticalScroll):
    HELP = "Scroll with ↑ ↓. Tasks and traps are listed with the weakest first. Click a lab to open it."

    @dataclass
    class LabChosen(Message):
        task: str

    def __init__(self, round: QuizRound, course: Course) -> None:
        super().__init__()
        self._course = course
        self.round = round

    def compose(self) -> ComposeResult:
        score = self.round.score
        yield Static(plain(f"You scored {score}  ", "bold") + bar(score, 20))
        if not self.round.own:
            yield Static(plain(SCORE_NOTICE), classes="muted")
        tasks = self._course.tasks
        if self.round.mode == "exam":
            yield from _section(
                "By domain", {tasks.domain_title(n): t for n, t in self.round.by_domain.items()}
            )
        if self.round.shows_tasks:
            yield from _section("By task", {tasks.title(task): t for task, t in self.round.by_task.items()})
        yield from _section(
            "By trap: your score on each true rule",
            {self._course.traps.rule(trap): tally for trap, tally in self.round.by_trap.items()},
        )
        if misses := self.round.misses:
            yield Static("What you missed", classes="heading")
            for miss in misses:
                yield Static(
                    Content("\n").join([_explained(miss), *self._advice(miss.question)]), classes="miss"
                )

    def _advice(self, question: Question) -> Iterator[Content]:
        if question.rule:
            yield plain("Remember: ", "bold $text-primary") + inline(question.rule, question.emphasis)
        if question.scenario and (task := question.task) and lab_scenes(self._course, task):
            link = clickable(plain(f"Lab {self._course.tasks.title(task)}", "underline $text-accent"), task)
            yield link + plain(f"  {lab_command(task)}", "$text-muted")

    def on_click(self, event: events.Click) -> None:
        if task := event.style.meta.get("pick"):
            self.post_message(self.LabChosen(task))


def _section(heading: str, tallies: dict[str, Score]) -> Iterator[Widget]:
    if tallies:
        yield Static(heading, classes="heading")
    for name, tally in tallies.items():
        # A cross beside a true rule would read as "this is false".
        sign = score_sign(tally) if tally.right == tally.total else plain(" ")
        figures = sign + f" {tally.percent:>3}% {tally.right:>2}/{tally.total}"
        yield Horizontal(
            Static(figures, classes="figures"), Static(plain(name), classes="name"), classes="line"
        )


def _explained(miss: QuestionResult) -> Content:
    emphasis = miss.question.emphasis
    lines = [plain(f"{miss.number}. ", "bold") + inline(miss.question.stem, emphasis)]
    if not miss.chosen:
        lines.append(plain("✗ Left blank", "bold $text-error"))
    for label, option in miss.explanations():
        sign, color = ("✓", "$text-success") if option.correct else ("✗", "$text-error")
        why = inline(f" – {option.why}", emphasis).stylize_before("$text-muted") if option.why else ""
        lines.append(plain(f"{sign} {label}: ", f"bold {color}") + inline(option.text, emphasis) + why)
    return Content("\n").join(lines)
