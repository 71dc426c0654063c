"""The model solution, with its reasons."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content

from whiteboard_tui.course.challenges.challenge import Challenge, file_name
from whiteboard_tui.engine.setup import SourceFile
from whiteboard_tui.ui.challenges.panels import prose
from whiteboard_tui.ui.widgets.base_screen import Dialog
from whiteboard_tui.ui.widgets.highlight import folded, highlighted
from whiteboard_tui.ui.widgets.reflow import BLANK, Lines, ReflowText, heading, note
from whiteboard_tui.ui.widgets.run_panels.code import CHANGED, changed_lines


class SolutionDialog(Dialog[None]):
    heading = "One solution"
    large = True

    def __init__(self, challenge: Challenge) -> None:
        super().__init__()
        self._challenge = challenge

    def compose_body(self) -> ComposeResult:
        yield VerticalScroll(ReflowText(self._draw))

    def _draw(self, width: int) -> Lines:
        yield from prose(self._challenge.reasons, width)
        yield BLANK
        yield from note(f"Any code that works passes. {CHANGED} marks what differs from the starter.", width)
        for path, text in self._challenge.solution.items():
            changed = changed_lines(self._challenge.starter[path], text)
            yield from (BLANK, heading(file_name(path), width))
            for number, line in enumerate(
                highlighted(text, SourceFile(path=path, text=text).language).split("\n")
            ):
                margin = Content.styled(CHANGED if number in changed else " ", "$text-primary")
                yield from (margin + part for part in folded(line, width - 1))
