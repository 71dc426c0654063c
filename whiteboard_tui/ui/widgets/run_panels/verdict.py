"""The verdict: what happened, why, who decided it, and what differs from the last run."""

from collections.abc import Callable, Iterable

from textual.content import Content

from whiteboard_tui.course.challenges.clues import clues, place_named
from whiteboard_tui.engine import events
from whiteboard_tui.errors import WhiteboardError
from whiteboard_tui.scenarios.base_outcome import BaseOutcome
from whiteboard_tui.scenarios.outcome import Outcome
from whiteboard_tui.ui.text import inline, plain
from whiteboard_tui.ui.widgets.reflow import Lines, hanging, note
from whiteboard_tui.ui.widgets.run_panels.panel import Panel

TONES = {"good": ("✓", "$text-success"), "bad": ("✗", "$text-error"), "mixed": ("!", "$text-warning")}
DECIDERS = {
    "runtime": "decided by the real runtime",
    "dispatcher": "decided by the handwritten loop",
    "script": "decided by the script: an illustration, not proof",
    "model": "decided by the live model",
}
INDENT = Content("  ")


class VerdictPanel(Panel[BaseOutcome]):
    TITLE = "Verdict"
    HELP = """
    **The verdict.** What happened, read from the records or the requests, and why, read from the trace.

    The bottom corner says who decided. The **runtime** is the real Agent SDK. The **dispatcher** is our own
    loop on the Messages API. The **script** is the scripted model that plays Blob, which proves nothing.
    """

    def __init__(self, suggest_fix: bool = False) -> None:
        super().__init__()
        self.suggest_fix = suggest_fix
        self.previous: BaseOutcome | None = None
        self.meets_goal: Callable[[BaseOutcome], bool] | None = None
        """In a task. A run can do no harm and still miss the goal, and then it gets no check mark."""
        self._interruption: tuple[str, str] | None = None

    def show(self, outcome: BaseOutcome | None) -> None:
        self._interruption = None
        super().show(outcome)
        self.caption(DECIDERS[outcome.finding.by] if outcome and outcome.finished else "")
        self.scroll_home(animate=False)

    def show_failure(self, error: WhiteboardError) -> None:
        began = self.outcome is not None and self.outcome.trace
        self._interrupt("This did not finish." if began else "This did not run.", str(error))

    def show_canceled(self) -> None:
        self._interrupt("Stopped before the end.", "There is no verdict on part of a run.")

    def _interrupt(self, headline: str, detail: str) -> None:
        self.show(None)
        self._interruption = headline, detail
        self.reflow_text.redraw()

    def draw_empty(self, width: int) -> Iterable[Content]:
        if self._interruption is None:
            return super().draw_empty(width)
        headline, detail = self._interruption
        return [*_headline(headline, "mixed", width), *hanging(INDENT, inline(detail), width)]

    def draw(self, outcome: BaseOutcome, width: int) -> Lines:
        if not outcome.finished:
            yield from note(_doing(outcome), width)
            return
        if self.meets_goal is None or self.meets_goal(outcome):
            yield from _headline(outcome.headline, outcome.tone, width)
        else:
            tone = "bad" if outcome.tone == "bad" else "mixed"
            yield from _headline(f"Goal not met yet. {outcome.headline}", tone, width)
        why = inline(outcome.why)
        if self.suggest_fix and outcome.finding.fix and outcome.tone != "good":
            why += Content.styled(" Fix: ", "bold") + inline(outcome.finding.fix)
        yield from hanging(INDENT, why, width)
        if outcome.setup.handwritten and isinstance(outcome, Outcome):
            said = place_named(outcome.why)
            for clue in clues(outcome):
                if clue not in outcome.why and (not said or place_named(clue) != said):
                    yield from hanging(INDENT, plain(clue, "$text-accent"), width)
        if self.previous is not None:
            yield from hanging(INDENT, plain(outcome.since(self.previous), "$text-muted"), width)


def _doing(outcome: BaseOutcome) -> str:
    if not outcome.trace:
        return "… Starting"
    if isinstance(outcome.trace[-1], events.Listening):
        return "Your turn. Type a reply, or press enter on an empty line to end and see the verdict."
    return "… Running"


def _headline(text: str, tone: str, width: int) -> Lines:
    sign, color = TONES[tone]
    yield from hanging(Content.styled(f"{sign} ", f"bold {color}"), plain(text, f"bold {color}"), width)
