"""One page of rules to keep, which can be saved to print."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll

from whiteboard_tui.course.exam_soon import SheetSection, any_missed, sheet_text
from whiteboard_tui.ui import keys
from whiteboard_tui.ui.text import plain
from whiteboard_tui.ui.widgets.base_screen import BaseScreen
from whiteboard_tui.ui.widgets.reflow import Lines, ReflowText, hanging, heading


class RuleSheetScreen(BaseScreen):
    CSS_PATH = "exam_soon.tcss"
    BREADCRUMBS = ("Exam soon", "Rules to keep")
    HELP = "Read these on the morning of the exam. `!` marks a rule that you missed. ↑ ↓ scroll."
    BINDINGS: ClassVar[list[BindingType]] = [
        keys.EXPORT.bind("export", "save", "Save the sheet in the current folder, as text to print"),
    ]

    def __init__(self, sections: Sequence[SheetSection]) -> None:
        super().__init__()
        self.sections = sections

    def compose_body(self) -> ComposeResult:
        self.status = "! = you missed this one" if any_missed(self.sections) else ""
        yield VerticalScroll(ReflowText(self._lines))

    def _lines(self, width: int) -> Lines:
        for title, rules in self.sections:
            yield heading(title, width).stylize_before("$text-primary")
            for rule in rules:
                mark, style = (" ! ", "bold $text-warning") if rule.missed else (" · ", "")
                yield from hanging(plain(mark, style), plain(rule.text, style), width)

    def action_export(self) -> None:
        names = (Path(f"rules-to-keep{f'-{n}' if n > 1 else ''}.txt") for n in count(1))
        try:
            path = next(name for name in names if not name.exists()).absolute()
            with path.open("x", encoding="utf-8") as file:
                file.write(sheet_text(self.sections))
        except OSError as error:
            problem = f"The sheet was not saved: {error.strerror}. Start Whiteboard in a folder of your own."
            self.notify(problem, severity="error", markup=False)
        else:
            self.notify(f"Saved as {path}", markup=False)
