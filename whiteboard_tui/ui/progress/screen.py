"""The learner's progress: each trap's rule and state, a trend, and what to do next."""

from collections.abc import Iterator
from datetime import date
from itertools import groupby
from pathlib import Path
from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Button, OptionList, Static
from textual.widgets.option_list import Option

from whiteboard_tui.course.quiz.round import SCOPE_NOTICE, Score
from whiteboard_tui.progress import transfer
from whiteboard_tui.progress.advice import advise, count, due_today
from whiteboard_tui.progress.practice import Practice
from whiteboard_tui.progress.stats import STATES, TALLY_TITLES, LearnerStats, State
from whiteboard_tui.ui import keys
from whiteboard_tui.ui.progress.dialogs import FileDialog, ResetDialog
from whiteboard_tui.ui.quiz.start import start
from whiteboard_tui.ui.text import plain
from whiteboard_tui.ui.widgets.base_screen import BaseScreen

SIGNS: dict[State, tuple[str, str]] = {
    "mastered": ("●", "text-success"),
    "shaky": ("◐", "text-warning"),
    "unseen": ("○", "text-muted"),
}


class TrapMap(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select", "quiz", tooltip="Be quizzed on this trap")
    ]


class ProgressScreen(BaseScreen):
    HELP = """
    Each trap is listed under its true rule. Choose one to be quizzed on it.

    A trap is **mastered** once you get two different questions on it right, on two different days, with no
    miss since. Until then it is **shaky**. Repeats are counted separately, because a repeat may
    be memory of the question.
    """
    BREADCRUMBS = ("Progress",)
    CSS_PATH = "progress.tcss"
    AUTO_FOCUS = "#map"
    BINDINGS: ClassVar[list[BindingType]] = [
        keys.JUMP.bind("next_step", "do next", "Do the best thing to do next"),
        keys.EXPORT.bind("export", "export", "Export your progress to a file"),
        keys.OPEN.bind("import", "import", "Import progress from a file"),
        keys.RESET.bind("reset", "reset", "Erase your progress"),
    ]

    def compose_body(self) -> ComposeResult:
        with Vertical(id="stats"):
            yield Button(id="next", action="screen.next_step", compact=True)
            with Horizontal(id="figures"):
                yield Static(id="scores", classes="box")
                yield Static(id="trend", classes="box")
            yield TrapMap(id="map", classes="box")
            yield Static(plain(SCOPE_NOTICE), id="scope-notice", classes="muted")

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
        trap_map = self.query_one(OptionList)
        trap_map.border_title = Content("  ").join(
            plain(f"{SIGNS[state][0]} {len(stats.in_state(state))} {state}") for state in STATES
        )
        highlighted = trap_map.highlighted or 1
        trap_map.set_options(self._map(stats))
        trap_map.highlighted = highlighted

    def _fill(self, selector: str, title: str, content: Content) -> None:
        box = self.query_one(selector, Static)
        box.border_title = title
        box.update(content)

    def _map(self, stats: LearnerStats) -> Iterator[Option]:
        titles = {chapter.number: chapter.title for chapter in self.app.course.chapters}
        colors = self.app.current_theme.variables
        for number, group in groupby(self.app.course.traps.values(), key=lambda trap: trap.chapter):
            yield Option(plain(f"Chapter {number}  {titles.get(number, '')}", "bold"), disabled=True)
            for trap in group:
                record = stats.traps[trap.id]
                tally, (sign, color) = record.tally, SIGNS[record.state]
                row = Table.grid(padding=(0, 1), expand=True)
                row.add_column(width=10)
                row.add_column(ratio=1)
                row.add_column(justify="right", no_wrap=True)
                score = f"{tally.right}/{tally.total}" if tally.total else ""
                state = Text(f"{sign} {record.state}", colors.get(color, ""))
                row.add_row(state, Text(trap.rule), Text(score))
                yield Option(row, id=trap.id)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_active and event.option_id:
            start(self.app, Practice.on_trap(event.option_id))

    def action_next_step(self) -> None:
        if self.advice.practice:
            start(self.app, self.advice.practice)
        else:
            self.app.go("story")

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
