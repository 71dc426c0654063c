"""The whiteboard of a step: where it goes, and how it keeps up with the dialogue and the run."""

from typing import Any

from textual import events
from textual.geometry import Size

from whiteboard_tui.course.story.steps import RunStep
from whiteboard_tui.ui.story.comparison import Comparison
from whiteboard_tui.ui.story.run_steps import StepRunView
from whiteboard_tui.ui.story.step_view import StepView
from whiteboard_tui.ui.story.text_steps import CodeView
from whiteboard_tui.ui.text import plain
from whiteboard_tui.ui.widgets.run_panels.whiteboard import BESIDE_COLUMNS, BESIDE_ROWS, TitledWhiteboard
from whiteboard_tui.ui.widgets.whiteboard import WhiteboardView

BESIDE, BELOW, AS_A_TAB = "-beside", "-below", ""
CODE_BESIDE_COLUMNS = 54


def placement(step_view: StepView[Any], screen: Size) -> str:
    """A class for the scene. Long code needs the whole width, and on a small screen a run needs every row."""
    step, walkthrough = step_view.step, step_view.walkthrough
    if step.diagram is None:
        return ""
    long_code = isinstance(step_view, CodeView) and step_view.columns > CODE_BESIDE_COLUMNS
    if screen.width >= BESIDE_COLUMNS and screen.height >= BESIDE_ROWS and not long_code:
        return BESIDE
    return AS_A_TAB if isinstance(step, RunStep) and walkthrough.showing else BELOW


class StepBoard(TitledWhiteboard):
    def __init__(self, step_view: StepView[Any]) -> None:
        super().__init__()
        self._step_view = step_view
        self._place = ""

    def on_mount(self) -> None:
        self.call_later(self.update)

    def update(self) -> None:
        step_view = self._step_view
        if not (step_view.current and (diagram := step_view.step.diagram)):
            return
        since = diagram.answer_line if step_view.attempt.acted else 1
        diagram = diagram.with_gaps_filled(step_view.attempt.filled)
        diagram = diagram if step_view.attempt.settled else diagram.unanswered()
        self._place = placement(step_view, self.app.size)
        self.display = self._place != AS_A_TAB
        for run_view in step_view.query(StepRunView):
            run_view.share_screen(diagram, beside=self._place == BESIDE)
        for comparison in step_view.query(Comparison):
            comparison.leave_out_signs(self._place == BESIDE and diagram.layout == "crowd")
        self.draw_diagram(diagram, step_view.outcomes, since)
        self._hide_if_cramped()

    def on_resize(self, event: events.Resize) -> None:
        self._hide_if_cramped()

    def _hide_if_cramped(self) -> None:
        """Below the text it gets only the rows that the text leaves. `w` shows it when those are too few."""
        # A widget that is not displayed would never learn that it has room again.
        self.view.display = self._place != BELOW or self.view.has_room(*self.size)
        self.set_class(not self.view.display, "-cramped")
        self.border_title = (
            plain(self.view.diagram.title) if self.view.display and self.view.diagram else None
        )
        if not self.view.display:
            self.caption("")

    def on_whiteboard_view_reached(self, event: WhiteboardView.Reached) -> None:
        event.stop()
        self._step_view.follow(event.line)
