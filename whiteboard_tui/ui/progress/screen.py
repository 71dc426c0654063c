"""The learner's progress: the state of each task and trap, a trend, and what to do next."""

from datetime import date
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Button, OptionList, Static

from whiteboard_tui.course.quiz.round import SCORE_NOTICE, Score
from whiteboard_tui.course.task_labs import lab_scenes
from whiteboard_tui.progress import transfer
from whiteboard_tui.progress.advice import advise, count, due_today
from whiteboard_tui.progress.exam_map import ExamMap
from whiteboard_tui.progress.practice import Practice
from whiteboard_tui.progress.stats import TALLY_TITLES, LearnerStats
from whiteboard_tui.progress.track import default_track
from whiteboard_tui.ui import keys
from whiteboard_tui.ui.progress import maps
from whiteboard_tui.ui.progress.dialogs import FileDialog, ResetDialog
from whiteboard_tui.ui.quiz.start import start
from whiteboard_tui.ui.text import plain
from whiteboard_tui.ui.widgets.base_screen import BaseScreen
from whiteboard_tui.ui.widgets.open_lab import open_lab


class ProgressMap(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select", "quiz", tooltip="Be quizzed on this task or trap")
    ]


class ProgressScreen(BaseScreen):
    HELP = """
    The map lists the exam's tasks by domain. `v` changes it to the story's traps, each under its true rule.
    Choose a row to be quizzed on it.

    Either is **mastered** once you get two different questions on it right, on two different days, with no
    miss since. Until then it is **shaky**. Repeats are counted separately, because a repeat may
    be memory of the question.
    """
    BREADCRUMBS = ("Progress",)
    CSS_PATH = "progress.tcss"
    AUTO_FOCUS = "#map"
    BINDINGS: ClassVar[list[BindingType]] = [
        keys.JUMP.bind("next_step", "do next", "Do the best thing to do next"),
        keys.VIEW.bind("next_tab", "view", "Switch between the exam's tasks and the story's traps"),
        keys.GO_TO.bind("lab", "lab", "Open the lab on this task"),
        keys.EXPORT.bind("export", "export", "Export your progress to a file"),
        keys.OPEN.bind("import", "import", "Import progress from a file"),
        keys.RESET.bind("reset", "reset", "Erase your progress"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._on_traps = not self.app.course.tasks.domains or default_track(self.app.store) == "in practice"
        self._stats = LearnerStats([], self.app.course.traps)

    def compose_body(self) -> ComposeResult:
        with Vertical(id="stats"):
            yield Button(id="next", action="screen.next_step", compact=True)
            with Horizontal(id="figures"):
                yield Static(id="scores", classes="box")
                yield Static(id="trend", classes="box")
            yield ProgressMap(id="map", classes="box")
            yield Static(plain(SCORE_NOTICE), id="notice", classes="muted")

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.on_screen_resume())

    def on_unmount(self) -> None:
        self.app.theme_changed_signal.unsubscribe(self)

    def on_screen_resume(self) -> None:
        course, store = self.app.course, self.app.store
        stats = LearnerStats(store.answers(), course.traps)
        self.advice = advise(course, store, stats, due_today(course, store, stats))
        profile = f"profile: {self.app.profile} · " if self.app.profile else ""
        self.status = profile + ("NOT SAVING" if store.problem else count(len(stats.answers), "answer"))
        self.query_one(Button).label = plain(f"Do next ▸ {self.advice.text}")
        scores = [
            plain(f"{TALLY_TITLES[name]:<15}", "$text-muted") + str(t) for name, t in stats.tallies.items()
        ]
        self._fill("#scores", "Scores", Content("\n").join(scores))
        self._fill("#trend", "Trend, by day of practice", _trend(stats.trend))
        self._stats = stats
        self._draw_map()

    def _draw_map(self) -> None:
        course, colors, shown = self.app.course, self.app.current_theme.variables, self.query_one(ProgressMap)
        highlighted = shown.highlighted or 1
        if self._on_traps:
            shown.border_title = maps.legend("Story traps", self._stats.traps.values())
            shown.set_options(maps.trap_rows(course, self._stats, colors))
        else:
            exam = ExamMap(self._stats.answers, course.tasks)
            shown.border_title = maps.legend("Exam tasks", exam.tasks.values())
            shown.set_options(maps.task_rows(course, exam, colors))
        shown.border_subtitle = f"{keys.VIEW.key}: {'exam tasks' if self._on_traps else 'story traps'}"
        shown.highlighted = highlighted

    def _fill(self, selector: str, title: str, content: Content) -> None:
        box = self.query_one(selector, Static)
        box.border_title = title
        box.update(content)

    @property
    def _lab(self) -> str | None:
        option = next((each.highlighted_option for each in self.query(ProgressMap)), None)
        task = option.id if option and not self._on_traps else None
        return task if task and lab_scenes(self.app.course, task) else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "lab" or self._lab is not None

    def on_option_list_option_highlighted(self) -> None:
        self.refresh_bindings()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_active and (id := event.option_id):
            start(self.app, Practice.on_trap(id) if self._on_traps else Practice.on_task(id))

    def action_next_tab(self) -> None:
        self._on_traps = not self._on_traps
        self.query_one(ProgressMap).highlighted = None
        self._draw_map()

    def action_lab(self) -> None:
        if task := self._lab:
            open_lab(self.app, task)

    def action_next_step(self) -> None:
        if self.advice.practice:
            start(self.app, self.advice.practice)
        elif self.advice.lab:
            open_lab(self.app, self.advice.lab)
        else:
            self.app.go(self.advice.destination)

    def action_export(self) -> None:
        def export(path: Path) -> str:
            transfer.export_to(self.app.store, path)
            return f"Exported to {path.resolve()}"

        name = f"whiteboard-progress-{date.today()}.json"
        self.app.push_screen(FileDialog("Export", "Save your progress as:", name, export), self._tell)

    def action_import(self) -> None:
        def bring_in(path: Path) -> str:
            return f"Imported {count(transfer.import_from(self.app.store, path), 'new answer')}."

        about = "The file to import. Its answers are added to yours, and nothing is removed."
        self.app.push_screen(FileDialog("Import", about, "", bring_in), self._tell)

    def action_reset(self) -> None:
        self.app.push_screen(ResetDialog(transfer.reset_warning(self.app.store)), self._reset)

    def _reset(self, confirmed: bool | None) -> None:
        if confirmed:
            self._tell("Progress was reset." if self.app.store.reset() else self.app.store.problem)
            self.on_screen_resume()

    def _tell(self, news: str | None) -> None:
        if news:
            self.notify(news, markup=False)


def _trend(days: dict[str, Score]) -> Content:
    """A bar chart with one bar per day, above the scores of the first and latest days."""
    if not days:
        return plain("Answer a few questions, and each day's score is drawn here.", "$text-muted")
    eighths = [max(1, round(tally.share * 24)) for tally in days.values()]
    rows = [
        " ".join(" ▁▂▃▄▅▆▇█"[min(max(height - floor, 0), 8)] for height in eighths) for floor in (16, 8, 0)
    ]
    ends = dict.fromkeys([min(days), max(days)])
    caption = " → ".join(f"{date.fromisoformat(day):%d %b} {days[day].percent}%".lstrip("0") for day in ends)
    return plain("\n".join(rows), "$primary") + "\n" + plain(caption, "$text-muted")
