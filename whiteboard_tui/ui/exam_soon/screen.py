"""The Exam soon path: it asks how much time there is, and lists the parts that fit."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import OptionList, Static

from whiteboard_tui.course.quiz.round import QuizRound, Score
from whiteboard_tui.course.story.scene import Scene
from whiteboard_tui.course.story.walkthrough import StepPosition
from whiteboard_tui.course.time_plan import MINUTES_A_QUESTION, MINUTES_FOR_THE_MOCK, MINUTES_FOR_THE_SHEET
from whiteboard_tui.progress.advice import count
from whiteboard_tui.progress.bookmark import Bookmark
from whiteboard_tui.progress.practice import TITLES, Practice
from whiteboard_tui.progress.short_path import (
    DIAGNOSTIC,
    FRESH,
    SHEET_READ,
    ShortPath,
    has_begun,
    set_minutes,
)
from whiteboard_tui.ui import keys
from whiteboard_tui.ui.exam_soon.sheet_screen import RuleSheetScreen
from whiteboard_tui.ui.exam_soon.summary import duration, left_out
from whiteboard_tui.ui.quiz.screen import QuizScreen
from whiteboard_tui.ui.quiz.start import start
from whiteboard_tui.ui.story.screen import ScenesScreen
from whiteboard_tui.ui.text import plain
from whiteboard_tui.ui.widgets.base_screen import BaseScreen
from whiteboard_tui.ui.widgets.chooser import Chooser, Menu, MenuEntry
from whiteboard_tui.ui.widgets.open_lab import open_lab

TIMES = (20, 40, 60, 90, 120, 180, 240, 360, 480)
MOST_PARTS = 6


class PathItem(NamedTuple):
    title: str
    summary: str
    minutes: float
    progress: str
    done: bool
    start: Callable[[], object]


class ExamScenesScreen(ScenesScreen):
    # Textual resolves an inherited path from the folder of the subclass.
    CSS_PATH = "../story/story.tcss"
    BREADCRUMBS = ("Exam soon",)


class ExamSoonScreen(BaseScreen):
    CSS_PATH = "exam_soon.tcss"
    BREADCRUMBS = ("Exam soon",)
    HELP = """
    A plan for the whole exam, in the time that you have. Take the parts in order. You can stop at any point:
    your answers and your place are kept.

    The first questions come from all five domains, and shape the rest. The tasks that weigh the most on the
    exam, and that you missed, get the labs and the questions. What did not fit is named under the list, and
    the sheet has a rule for every task. The minutes are estimates.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(str(index + 1), f"start({index})", show=False) for index in range(MOST_PARTS)),
        keys.TYPE.bind("time", "time", "Change how much time you have"),
        keys.RESET.bind("reset", "new plan", "Start a new plan, from all your answers so far"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.path = ShortPath(self.app.course, self.app.store)
        self.parts: list[PathItem] = []

    def compose_body(self) -> ComposeResult:
        with VerticalScroll(can_focus=False):
            yield Menu(classes="box")
            yield Static(id="route")

    def on_mount(self) -> None:
        if not has_begun(self.app.store):
            self.action_reset()

    def on_screen_resume(self) -> None:
        self.path = ShortPath(self.app.course, self.app.store)
        self.parts, menu = list(self._parts()), self.query_one(Menu)
        menu.border_title = f"Your plan for {duration(self.path.minutes)}"
        menu.set_options(_row(number, part) for number, part in enumerate(self.parts, 1))
        menu.highlighted = next(
            (n for n, part in enumerate(self.parts) if not part.done), len(self.parts) - 1
        )
        self.status = f"about {duration(5 * round(self.path.plan.minutes / 5))}"
        self.query_one("#route", Static).update(left_out(self.path, self.app.course.tasks))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.action_start(event.option_index)

    def action_start(self, index: int) -> None:
        if self.is_active and index < len(self.parts):
            self.parts[index].start()

    def action_time(self, afresh: bool = False) -> None:
        def chosen(index: int | None) -> None:
            if index is not None:
                set_minutes(self.app.store, TIMES[index], afresh)
            elif not has_begun(self.app.store):
                set_minutes(self.app.store, self.path.minutes)

        current = TIMES.index(self.path.minutes) if self.path.minutes in TIMES else None
        entries = [MenuEntry(duration(minutes)) for minutes in TIMES]
        self.app.push_screen(Chooser("How much time do you have to study?", entries, current), chosen)

    def action_reset(self) -> None:
        self.action_time(afresh=True)

    def _parts(self) -> Iterator[PathItem]:
        plan = self.path.plan
        yield self._questions("Find your gaps", "from all five domains", DIAGNOSTIC, len(plan.diagnostic))
        if scenes := [self.path.scenes[id] for id in plan.scenes]:
            played = len(Bookmark(self.app.store).finished.intersection(plan.scenes))
            yield PathItem(
                "See it happen",
                f"{count(len(scenes), 'key scene')} from the story, with no code to read",
                self.path.length(scenes),
                f"{played} of {len(scenes)} played" if played else "",
                played == len(scenes),
                partial(self._play, scenes),
            )
        if plan.labs:
            yield self._labs(plan.labs)
        if plan.questions:
            about = f"on {count(len(set(plan.questions)), 'task')}, by weight and by what you missed"
            yield self._questions("Practice", about, FRESH, len(plan.questions))
        if plan.mock:
            sat, sit = bool(self.path.answers("exam")), partial(start, self.app, Practice("exam"))
            yield PathItem(TITLES["exam"], "Timed, in the exam's form", MINUTES_FOR_THE_MOCK, "", sat, sit)
        yield PathItem(
            "Review the rules",
            "A rule for every task, and decision tables, to read or print",
            MINUTES_FOR_THE_SHEET,
            "",
            bool(self.app.store.get(SHEET_READ)),
            self._sheet,
        )

    def _questions(self, title: str, about: str, mode: str, total: int) -> PathItem:
        score = Score.of(answer.correct for answer in self.path.answers(mode))
        return PathItem(
            title,
            f"{count(total, 'question')} {about}",
            total * MINUTES_A_QUESTION,
            f"{score.right} of {score.total} right" if score.total else "",
            not self.path.remaining(mode),
            partial(self._ask, title, mode),
        )

    def _labs(self, tasks: list[str]) -> PathItem:
        finished = Bookmark(self.app.store).finished
        left = [task for task in tasks if any(scene.id not in finished for scene in self.path.labs[task])]
        following = (left or tasks)[0]
        return PathItem(
            "Run the labs",
            f"{count(len(tasks), 'lab')}. Next: {self.app.course.tasks.title(following)}",
            sum(self.path.length(self.path.labs[task]) for task in tasks),
            f"{len(tasks) - len(left)} of {len(tasks)} played" if left != tasks else "",
            not left,
            partial(open_lab, self.app, following),
        )

    def _ask(self, title: str, mode: str) -> None:
        if questions := self.path.questions(mode):
            self.app.push_screen(QuizScreen(QuizRound(title, questions, mode)))
        else:
            self.notify("No question is left in this part. Press x for a new plan.")

    def _play(self, scenes: list[Scene]) -> None:
        bookmark = Bookmark(self.app.store, "exam-soon")
        ids, place, finished = [scene.id for scene in scenes], bookmark.place, bookmark.finished
        if place is None or place.scene not in ids:
            place = StepPosition(next((id for id in ids if id not in finished), ids[0]))
        self.app.push_screen(ExamScenesScreen(scenes, "exam-soon", place))

    def _sheet(self) -> None:
        self.app.store.set(SHEET_READ, True)
        self.app.push_screen(RuleSheetScreen(self.path.sheet()))


def _row(number: int, part: PathItem) -> Content:
    return Content.assemble(
        f"{'✓' if part.done else ' '} {number} ",
        plain(part.title, "bold"),
        f" · {max(1, round(part.minutes))} min",
        plain(f" · {part.progress}" if part.progress else "", "italic"),
        f"\n    {part.summary}",
    )
