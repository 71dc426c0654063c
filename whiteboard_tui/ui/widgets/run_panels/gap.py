"""The gap: each call's path from the model's proposal to the tool, and where it was stopped."""

from collections.abc import Container, Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Region

from whiteboard_tui.engine.call import Call
from whiteboard_tui.explain.gap import PHASES, phase_titles, phases
from whiteboard_tui.scenarios.outcome import Outcome
from whiteboard_tui.ui.text import plain
from whiteboard_tui.ui.widgets.reflow import Lines, hanging, note, padded, wrapped
from whiteboard_tui.ui.widgets.run_panels.call_inspector import CallInspector
from whiteboard_tui.ui.widgets.run_panels.panel import Panel
from whiteboard_tui.ui.widgets.run_panels.phase_signs import phase_label

ARROW = Content.styled(" → ", "$text-muted")
POINTER = "▸ "
# A loop of your own has no matchers and no permissions.

Row = list[Content]


class GapPanel(Panel[Outcome]):
    TITLE = "Gap"
    HELP = """
    **The gap.** The model only proposes a call. Before the tool runs, the matcher picks the hooks,
    the hooks answer, and the permission checks decide.

    ● went on, ■ stopped here, ! something failed, · never reached, ✗ ran and
    broke a rule. ▸ marks the call that the
    verdict is about.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "inspect", "inspect", tooltip="Step through the call, with its raw payloads")
    ]

    def show(self, outcome: Outcome | None) -> None:
        super().show(outcome)
        judged = outcome.verdict.call if outcome and outcome.finished else None
        layer = judged.layer if judged else None
        self.caption(f"stopped by: {'permission mode' if layer == 'mode' else layer}" if layer else "")

    def scroll_to_main_content(self) -> None:
        lines = self.reflow_text.lines(self.reflow_text.size.width)
        row = next((n for n, line in enumerate(lines) if line.plain.startswith(POINTER)), 0)
        self.scroll_to_region(Region(0, row, 1, min(len(PHASES), self.size.height)), animate=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "inspect" or bool(self.outcome and self.outcome.calls)

    def action_inspect(self) -> None:
        if self.outcome and self.outcome.calls:
            self.app.push_screen(CallInspector(self.outcome))

    def draw(self, outcome: Outcome, width: int) -> Lines:
        if not outcome.calls:
            yield from note("No tool was called." if outcome.finished else "No call yet.", width)
            return
        judged = outcome.verdict.call if outcome.finished else None
        names = phase_titles(outcome.setup.driver)
        rows = [_row(call, names, call is judged, outcome.visit.violation) for call in outcome.calls]
        header = [Content.styled(name, "$text-muted") for name in (f"  {PHASES[0]}", *names.values())]
        # The conversation also shows a plain result, so that column is dropped first.
        plain_results = not any(call.after for call in outcome.calls)
        if (table := _table(header, rows))[0].cell_length <= width or (
            plain_results
            and (table := _table(header[:-1], [row[:-1] for row in rows]))[0].cell_length <= width
        ):
            yield from table
        elif (table := _table(header[1:], [row[1:] for row in rows]))[0].cell_length + 4 <= width:
            yield Content("    ") + table[0]
            for row, line in zip(rows, table[1:], strict=True):
                yield from wrapped(row[0], width)
                yield Content("    ") + line
        else:
            for row in rows:
                yield from _stacked(row, [*names.values()], width)


def _row(call: Call, names: Container[str], judged: bool, violation: bool) -> Row:
    name = plain(("↳ " if call.agent else "") + call.label, "bold" if judged else "")
    cells = [
        phase_label(phase, harmful=judged and violation) for phase in phases(call) if phase.name in names
    ]
    return [Content.styled(POINTER if judged else "  ", "$text-primary") + name, *cells]


def _table(header: Row, rows: Sequence[Row]) -> list[Content]:
    widths = [max(cell.cell_length for cell in column) for column in zip(header, *rows, strict=True)]
    # An arrow after each heading, in the space that the column has anyway.
    widths = [max(width, name.cell_length + 1) + 2 for width, name in zip(widths, header, strict=True)]
    widths[-1] -= 2
    arrows = [name + ARROW for name in header[:-1]] + header[-1:]
    return [Content("").join(map(padded, row, widths)) for row in (arrows, *rows)]


def _stacked(row: Row, names: Sequence[str], width: int) -> Lines:
    yield from hanging(row[0][:2], row[0][2:], width)
    for name, cell in zip(names, row[1:], strict=True):
        branch = "╰" if name == PHASES[-1] else "├"
        yield from hanging(Content.styled(f"  {branch} {name:<12}", "$text-muted"), cell, width)
