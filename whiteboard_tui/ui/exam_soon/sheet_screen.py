"""The review sheet, which can be saved to print."""

from itertools import count
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll

from whiteboard_tui import whole_files
from whiteboard_tui.course.review_sheet import BY_TASK, MISSED, OTHER, TITLE, ReviewSheet, sheet_text
from whiteboard_tui.ui import keys
from whiteboard_tui.ui.text import plain
from whiteboard_tui.ui.widgets.base_screen import BaseScreen
from whiteboard_tui.ui.widgets.reflow import BLANK, Lines, ReflowText, hanging, heading


class RuleSheetScreen(BaseScreen):
    CSS_PATH = "exam_soon.tcss"
    BREADCRUMBS = ("Exam soon", TITLE)
    HELP = "Read this on the morning of the exam. `!` marks a rule that you missed. ↑ ↓ scroll."
    BINDINGS: ClassVar[list[BindingType]] = [
        keys.EXPORT.bind("export", "save", "Save the sheet in the current folder, as text to print"),
    ]

    def __init__(self, sheet: ReviewSheet) -> None:
        super().__init__()
        self.sheet = sheet

    def compose_body(self) -> ComposeResult:
        self.status = "↑ ↓ scroll"
        yield VerticalScroll(ReflowText(self._lines))

    def _lines(self, width: int) -> Lines:
        if self.sheet.missed:
            yield heading(MISSED, width).stylize_before("$text-warning")
            for rule in self.sheet.missed:
                yield from hanging(plain(" ! ", "bold $text-warning"), plain(rule), width)
            yield BLANK
        if self.sheet.by_task:
            yield heading(BY_TASK, width).stylize_before("$text-primary")
            for line in self.sheet.by_task:
                title, _, rule = line.partition(". ")
                yield from hanging(plain(" · "), plain(f"{title}. ", "bold") + plain(rule), width)
            yield BLANK
        for table in self.sheet.tables:
            style = "bold $text-primary"
            for line in table.lines(width):
                if line.strip("- "):
                    yield plain(line, style)
                else:
                    style = ""
                    yield plain(line.replace("-", "─"), "$line")
            yield BLANK
        if self.sheet.rules:
            yield heading(OTHER, width).stylize_before("$text-primary")
        for rule in self.sheet.rules:
            yield from hanging(plain(" · "), plain(rule), width)

    def action_export(self) -> None:
        names = (Path(f"review-sheet{f'-{n}' if n > 1 else ''}.txt") for n in count(1))
        try:
            path = next(name for name in names if not name.exists()).absolute()
            whole_files.create(path, sheet_text(self.sheet).encode())
        except OSError as error:
            problem = f"The sheet was not saved: {error.strerror}. Start Whiteboard in a folder of your own."
            self.notify(problem, severity="error", markup=False)
        else:
            self.notify(f"Saved as {path}", markup=False)
