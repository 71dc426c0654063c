"""What the panels share: a titled, scrolling box that draws one outcome."""

from collections.abc import Iterable
from typing import ClassVar, Generic, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content

from whiteboard_tui.scenarios.base_outcome import BaseOutcome
from whiteboard_tui.ui.text import plain
from whiteboard_tui.ui.widgets.backdrop import Backdrop
from whiteboard_tui.ui.widgets.reflow import ReflowText, note

FRAME_COLUMNS = 4
FRAME_ROWS = 2

OutcomeT = TypeVar("OutcomeT", bound=BaseOutcome)


class Panel(VerticalScroll, Backdrop, Generic[OutcomeT]):
    TITLE: ClassVar[str]

    def __init__(self) -> None:
        super().__init__(classes="box", can_maximize=True)
        self.border_title = self.TITLE
        self.outcome: OutcomeT | None = None
        self.when_empty = "Nothing has run yet."
        self.auto_scroll = True
        self._caption = ""
        self.reflow_text = ReflowText(self._lines)

    def compose(self) -> ComposeResult:
        yield self.reflow_text

    def show(self, outcome: OutcomeT | None) -> None:
        """Draw `outcome`, which is partial while its run is in flight."""
        self.outcome = outcome
        self.reflow_text.redraw()
        self._scroll_when_laid_out()

    def on_resize(self, event: events.Resize) -> None:
        self._scroll_when_laid_out()

    def watch_virtual_size(self) -> None:
        # A scroll bar that appears makes the text narrower, and so longer.
        self._scroll_when_laid_out()

    def _scroll_when_laid_out(self) -> None:
        if self.auto_scroll and self.display:
            self.call_after_refresh(self.scroll_to_main_content)

    def scroll_to_main_content(self) -> None:
        """Bring what matters most into view, once the layout is known."""

    def caption(self, text: str) -> None:
        """The words in the bottom corner. Setting a subtitle repaints the whole panel."""
        if text != self._caption:
            self._caption = text
            self.border_subtitle = plain(text) if text else None

    def draw(self, outcome: OutcomeT, width: int) -> Iterable[Content]:
        raise NotImplementedError

    def draw_empty(self, width: int) -> Iterable[Content]:
        return note(self.when_empty, width)

    def rows_wanted(self, width: int) -> int:
        return len(self.reflow_text.lines(width - FRAME_COLUMNS)) + FRAME_ROWS

    def _lines(self, width: int) -> Iterable[Content]:
        return self.draw_empty(width) if self.outcome is None else self.draw(self.outcome, width)
