"""A diagram on screen: drawn line by line as the characters talk, and then lit by the real run."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual import getters, work
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.timer import Timer

from whiteboard_tui.diagram.cells import ALL, paint
from whiteboard_tui.diagram.figure import Figure
from whiteboard_tui.diagram.layout import boxed, lay_out
from whiteboard_tui.diagram.light import UNLIT
from whiteboard_tui.diagram.lighting import light, matcher_to_try
from whiteboard_tui.diagram.model import Diagram
from whiteboard_tui.errors import RunError
from whiteboard_tui.scenarios.base_outcome import BaseOutcome
from whiteboard_tui.scenarios.support.matcher_probe import matched_tools
from whiteboard_tui.ui.base_app import BaseApp
from whiteboard_tui.ui.widgets.reflow import BLANK, Lines, ReflowText

TICK_SECONDS = 0.07
TICKS_A_LINE = 6

STYLES = {
    "blob": "$blob",
    "ada": "$ada",
    "kai": "$kai",
    "customer": "$customer",
    "model": "$blob",
    "code": "$text-primary",
    "tool": "$text-accent",
    "person": "$customer",
    "label": "bold",
    "message": "",
    "arrow-label": "italic $text-muted",
    "group": "bold $ada",
    "lifeline": "$line",
    "reached": "$text",
    "stopped": "bold $text-primary",
    "failed": "$text-warning",
    "harm": "bold $text-error",
    "reached-note": "bold",
    "stopped-note": "bold reverse $text-primary",
    "failed-note": "bold $text-warning",
    "harm-note": "bold reverse $text-error",
    "served": "$text-success",
    "slip": "bold reverse $text-error",
    "refused": "bold reverse $text-warning",
}


class WhiteboardView(ReflowText):
    """Centers the most generous form of a diagram that fits its width and `rows`."""

    ALLOW_SELECT = False

    if TYPE_CHECKING:
        app = getters.app(BaseApp)

    @dataclass
    class Reached(Message):
        """The drawing has come as far as this line of the dialogue."""

        line: int

    def __init__(self) -> None:
        super().__init__(self._lines)
        self.diagram: Diagram | None = None
        self.outcomes: tuple[BaseOutcome | None, ...] = ()
        self.lighting = UNLIT
        self.rows = 0
        self.line = self.last_line = self.turn = ALL
        self._waiting = False
        self._timer: Timer | None = None
        self._ticks = self._inputs = 0

    @property
    def moving(self) -> bool:
        return self._timer is not None

    @property
    def lit(self) -> bool:
        return bool(self.lighting) and not self._waiting

    def show(
        self,
        diagram: Diagram | None,
        outcomes: Sequence[BaseOutcome | None] = (),
        *,
        since: int = ALL,
        until: int = ALL,
    ) -> None:
        """Draw up to the line `until`, and animate what follows `since`. None stands for a run in flight."""
        finished = tuple(outcome if outcome and outcome.finished else None for outcome in outcomes)
        if (diagram, finished, until) == (self.diagram, self.outcomes, self.last_line):
            return
        same_drawing, was_lit = diagram == self.diagram, self.lit
        if not same_drawing or until != self.last_line:
            self.line, self._ticks = min(since, until), 0
        same_run = finished[:1] == self.outcomes[:1] or len(finished) > 1
        self.diagram, self.outcomes, self.last_line = diagram, finished, until
        # Between two runs the boxes keep the size that the last one gave them.
        self._waiting = same_drawing and bool(finished) and not any(finished)
        if not self._waiting:
            self.lighting = light(diagram, finished) if diagram else UNLIT
        if not (was_lit and same_run):
            self.turn = 0
        self._try_matcher()
        self._start()

    def fit(self, rows: int) -> None:
        if rows != self.rows:
            self.rows = rows
            self.redraw()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        # The layout knows the frame's height before any Resize event says so.
        if container.height and container.height != self.rows:
            self.rows, self._drawn = container.height, {}
        return super().get_content_height(container, viewport, width)

    def has_room(self, width: int, rows: int) -> bool:
        return self.diagram is not None and boxed(self.diagram, width, rows, self.lighting) is not None

    def finish(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer, self.turn = None, ALL
        self._reach(self.last_line)
        self.redraw()

    def _start(self) -> None:
        if not (self.app.animated and self.is_mounted and self.diagram):
            self.finish()
            return
        self._inputs = self.app.inputs
        self._timer = self._timer or self.set_interval(TICK_SECONDS, self._tick)
        self._reach(self.line if self._next_line() else self.last_line)
        self.redraw()

    def _next_line(self) -> int | None:
        lines = (part.line for part in self.diagram.parts) if self.diagram else ()
        return min((line for line in lines if self.line < line <= self.last_line), default=None)

    def _reach(self, line: int) -> None:
        self.line = line
        self.post_message(self.Reached(line))

    def _tick(self) -> None:
        self._ticks += 1
        if self.app.inputs != self._inputs or not self.size:
            self.finish()
        elif line := self._next_line():
            if self._ticks % TICKS_A_LINE == 0:
                self._reach(line)
                self.redraw()
        elif self.lit and self.turn < max((m.turn for m in self._figure(self.size.width).marks), default=0):
            self.turn += 1
            self.redraw()
        else:
            self.finish()

    def _try_matcher(self) -> None:
        diagram, outcome = self.diagram, next(iter(self.outcomes), None)
        if diagram and outcome and (matcher := matcher_to_try(diagram, outcome)) is not None:
            self._ask_runtime(diagram, outcome, matcher)

    @work(exclusive=True, description="matcher")
    async def _ask_runtime(self, diagram: Diagram, outcome: BaseOutcome, matcher: str) -> None:
        """A run shows the matcher only against the tools that were called, so the runtime tries the rest."""
        tools = [tool for tool in outcome.started.tools if tool.startswith("mcp__support__")]
        # The verdict reports a runtime that cannot run.
        with suppress(RunError):
            matched = await matched_tools(self.app.engine, matcher, tools)
            if (self.diagram, self.outcomes[:1]) == (diagram, (outcome,)):
                self.lighting = light(diagram, self.outcomes, matched)
                self.redraw()

    def _figure(self, width: int) -> Figure:
        return lay_out(self.diagram, width, self.rows, self.lighting) if self.diagram else Figure()

    def _lines(self, width: int) -> Lines:
        figure = self._figure(width)
        _, _, columns, rows = figure.bounds
        yield from [BLANK] * ((self.rows - rows) // 2)
        indent = " " * ((width - columns) // 2)
        for row in paint(figure, self.line, 0 if self._waiting else self.turn):
            spans = ((text, STYLES.get(role, "$text-muted")) if role else text for text, role in row)
            yield Content.assemble(indent, *spans)
