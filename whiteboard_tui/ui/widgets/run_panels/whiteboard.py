"""The whiteboard in a frame: as a panel beside the others, and as a dialog that fills the screen."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Static

from whiteboard_tui.diagram.cells import ALL
from whiteboard_tui.diagram.derived import diagram_of
from whiteboard_tui.diagram.light import LEGEND
from whiteboard_tui.diagram.model import Diagram
from whiteboard_tui.scenarios.base_outcome import BaseOutcome
from whiteboard_tui.ui import keys
from whiteboard_tui.ui.text import plain
from whiteboard_tui.ui.widgets.bars import KeyBar
from whiteboard_tui.ui.widgets.base_screen import Dialog
from whiteboard_tui.ui.widgets.run_panels.panel import Panel
from whiteboard_tui.ui.widgets.whiteboard import WhiteboardView

BESIDE_COLUMNS, BESIDE_ROWS = 116, 30
"""The smallest terminal that has room for the whiteboard beside the dialogue."""

WHITEBOARD_KEY = keys.WHITEBOARD.bind("whiteboard", "board", "Fill the screen with the whiteboard")
WHITEBOARD_HELP = """
**The whiteboard.** The real run lights it. A thick arrow is the way that the call took.

● reached, ■ stopped here (a thick box), ! something failed, ✗ ran and broke a rule (a double box),
· never reached (a dashed box).
"""


class WhiteboardPanel(Panel[BaseOutcome]):
    """Among a run's panels it draws `authored` or, with none, a diagram derived from the run."""

    TITLE = "Whiteboard"
    HELP = WHITEBOARD_HELP

    def __init__(self) -> None:
        super().__init__()
        self.reflow_text = self.view = WhiteboardView()
        self.authored: Diagram | None = None

    def show(self, outcome: BaseOutcome | None) -> None:
        self.outcome = outcome
        if outcome is None:
            self.draw_diagram(self.authored)
        elif self.authored or outcome.finished or not self.view.diagram:
            self.draw_diagram(self.authored or diagram_of(outcome), [outcome])
        else:
            self.draw_diagram(self.view.diagram, [None])

    def draw_diagram(
        self,
        diagram: Diagram | None,
        outcomes: Sequence[BaseOutcome | None] = (),
        since: int = ALL,
        until: int = ALL,
    ) -> None:
        self.view.show(diagram, outcomes, since=since, until=until)
        live = any(outcome and outcome.setup.live for outcome in outcomes)
        self.caption(f"real run{'' if live else ', scripted Blob'}" if self.view.lit else "")

    def on_resize(self, event: events.Resize) -> None:
        self.view.fit(self.size.height)


class TitledWhiteboard(WhiteboardPanel, can_focus=False):
    """On its own, under the drawing's title."""

    def draw_diagram(
        self,
        diagram: Diagram | None,
        outcomes: Sequence[BaseOutcome | None] = (),
        since: int = ALL,
        until: int = ALL,
    ) -> None:
        super().draw_diagram(diagram, outcomes, since, until)
        self.border_title = plain(diagram.title if diagram else self.TITLE)


class WhiteboardDialog(Dialog[None]):
    """What a panel shows, as large as the screen allows, above the same thing in words."""

    BINDINGS: ClassVar[list[BindingType]] = [keys.WHITEBOARD.bind("leave", "", show=False)]
    DEFAULT_CSS = """
    WhiteboardDialog > TitledWhiteboard { height: 1fr; width: 100%; }
    WhiteboardDialog > Static { width: 100%; padding: 0 1; color: $text-muted; background: $background; }
    """

    def __init__(self, source: WhiteboardView) -> None:
        super().__init__()
        self._diagram, self._outcomes, self._until = source.diagram, source.outcomes, source.last_line
        self._has_signs = source.lit and source.diagram is not None and source.diagram.layout != "crowd"
        self._board = TitledWhiteboard()

    def compose(self) -> ComposeResult:
        yield self._board
        if self._has_signs:
            yield Static(plain(LEGEND))
        yield Static(plain(self._diagram.description if self._diagram else ""))
        yield KeyBar()

    def on_mount(self) -> None:
        self._board.draw_diagram(self._diagram, self._outcomes, until=self._until)
