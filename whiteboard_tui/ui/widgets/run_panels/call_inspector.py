"""Stepping through a run's calls one phase at a time, with the raw payloads."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content

from whiteboard_tui.engine.json_text import parsed
from whiteboard_tui.explain.gap import PHASES, phases, pretty
from whiteboard_tui.explain.subjects import Subject, subjects
from whiteboard_tui.scenarios.base_outcome import BaseOutcome
from whiteboard_tui.ui import keys
from whiteboard_tui.ui.text import plain
from whiteboard_tui.ui.widgets.base_screen import Dialog
from whiteboard_tui.ui.widgets.highlight import folded, highlighted
from whiteboard_tui.ui.widgets.reflow import BLANK, Lines, ReflowText, clickable, note, pairs, wrapped
from whiteboard_tui.ui.widgets.run_panels.phase_signs import phase_label

MEANINGS = {
    "proposal": "The model asks for a call. Nothing has happened yet.",
    "matcher": "The tool's full name is tried against the matcher of each hook.",
    "hook": "Each hook that matched reads the call and answers.",
    "permissions": "The rules, the mode and can_use_tool decide.",
    "tool": "If nothing stopped it, the tool runs. This cannot be undone.",
    "result": "PostToolUse hooks run, then the model reads the result.",
}
MARKS = {"hit": ("✓ hit", "bold $text-success"), "missed": ("✗ missed", "bold $text-warning"), "": ("", "")}


class CallInspector(Dialog[None]):
    DEFAULT_CSS = """
    CallInspector VerticalScroll { height: 1fr; margin-top: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,space,enter", "step(1)", "next phase", priority=True),
        Binding("left", "step(-1)", "previous", priority=True),
        keys.JUMP.bind("next_call", "next call"),
    ]
    large = True
    heading = "Step through"

    def __init__(self, outcome: BaseOutcome) -> None:
        super().__init__()
        self._outcome = outcome
        self.calls = outcome.calls
        self.position = len(PHASES) * self.calls.index(outcome.verdict.call or self.calls[0])

    def compose_body(self) -> ComposeResult:
        yield ReflowText(self._draw_place)
        with VerticalScroll():
            yield ReflowText(self._draw_payloads)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "next_call" or len(self.calls) > 1

    def action_step(self, by: int) -> None:
        self._go(min(max(self.position + by, 0), len(self.calls) * len(PHASES) - 1))

    def action_next_call(self) -> None:
        self._go((self.position // len(PHASES) + 1) % len(self.calls) * len(PHASES))

    def on_reflow_text_picked(self, event: ReflowText.Picked) -> None:
        self._go(int(event.value))

    def _go(self, position: int) -> None:
        self.position = position
        for reflow_text in self.query(ReflowText):
            reflow_text.redraw()
        self.query_one(VerticalScroll).scroll_home(animate=False)

    def _draw_place(self, width: int) -> Lines:
        number, here = divmod(self.position, len(PHASES))
        call = self.calls[number]
        count = Content.styled(f"Call {number + 1} of {len(self.calls)}: ", "$text-muted")
        yield from wrapped(count + plain(call.label, "bold"), width)
        styles = ["bold reverse $text-primary" if name == PHASES[here] else "$text-muted" for name in PHASES]
        names = [
            clickable(Content.styled(f" {name} ", styles[index]), str(self.position - here + index))
            for index, name in enumerate(PHASES)
        ]
        yield from wrapped(Content.styled("→", "$text-muted").join(names), width)
        yield from note(MEANINGS[PHASES[here]], width)

    def _draw_payloads(self, width: int) -> Lines:
        number, here = divmod(self.position, len(PHASES))
        phase = phases(self.calls[number])[here]
        if phase.name != "proposal":
            yield Content("Here: ") + phase_label(phase) + (" never reached" if phase.summary == "-" else "")
            yield BLANK
        outcome = self._outcome
        rows = subjects(
            phase.name, self.calls[number], outcome.source, outcome.started.tools, outcome.setup.driver
        )
        yield from pairs(_aligned(rows), width)
        yield BLANK
        for title, text in phase.payloads:
            yield from wrapped(plain(title, "bold $text-accent"), width)
            value = parsed(text)
            shown = highlighted(pretty(value), "json") if isinstance(value, dict | list) else plain(text)
            for line in shown.split("\n"):
                yield from folded(line, width)
            yield BLANK


def _aligned(rows: list[Subject]) -> list[tuple[str, Content]]:
    """A matcher starts in the same column as the tool's name, so that the two are easy to compare."""
    return [
        (row.name, plain(row.value) + (Content("  ") + plain(*MARKS[row.mark]) if row.mark else ""))
        for row in rows
    ]
