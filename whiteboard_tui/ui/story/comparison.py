"""Runs side by side: a column for each, and a row for each fact."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import TYPE_CHECKING

from textual import getters, work
from textual.content import Content
from textual.message import Message

from whiteboard_tui.course.story.steps import CompareStep
from whiteboard_tui.engine.money import dollars
from whiteboard_tui.errors import WhiteboardError
from whiteboard_tui.scenarios.base_outcome import BaseOutcome
from whiteboard_tui.scenarios.outcome import Outcome
from whiteboard_tui.scenarios.scenario import outcome_from, run_to_end, scenario_of
from whiteboard_tui.scenarios.support.crowd_status import status_of
from whiteboard_tui.scenarios.support.setup import EXACT, SupportSetup
from whiteboard_tui.scenarios.support.visit import Visit
from whiteboard_tui.scenarios.templates import Templates
from whiteboard_tui.scenarios.workspace.outcome import WorkspaceOutcome
from whiteboard_tui.ui.base_app import BaseApp
from whiteboard_tui.ui.text import inline, plain
from whiteboard_tui.ui.widgets.reflow import BLANK, Lines, ReflowText, padded, wrapped
from whiteboard_tui.ui.widgets.run_panels.crowd import SIGNS, odds
from whiteboard_tui.ui.widgets.run_panels.verdict import TONES

CROWD_FACTS = {"violations": "Got past the rule", "wrongly_refused": "Wrongly refused"}
DRIVERS = {"sdk": "Real runtime", "dispatcher": "Our dispatcher"}
CUSTOMERS_A_GROUP = 5
REDRAWS_A_SECOND = 8
WIDEST_COLUMN = 40
NARROWEST_COLUMN = 17
WIDE_ENOUGH = 70
"""Only the space beside the whiteboard is narrower, and it has rows to spare."""
LEGEND_COLUMNS = 24


class Comparison(ReflowText):
    """Empty until `start`. It then makes its runs, the shortest first, and fills in as they go."""

    if TYPE_CHECKING:
        app = getters.app(BaseApp)

    class Done(Message):
        """Every run has ended, or failed to start."""

    @dataclass
    class Advanced(Message):
        """One more run has finished."""

        outcomes: tuple[BaseOutcome, ...]

    def __init__(self, step: CompareStep, templates: Templates) -> None:
        super().__init__(self._lines)
        self.step = step
        self.done = False
        self.outcomes = [outcome_from(claim.to_setup(templates), ()) for claim in step.claims]
        self._crowd = any(claim.customers > 1 for claim in step.claims)
        self._problems: dict[int, str] = {}
        self._signs = True

    def leave_out_signs(self, drawn_elsewhere: bool) -> None:
        """Beside a whiteboard that has a face for each customer, the table only counts them."""
        if self._signs == drawn_elsewhere:
            self._signs = not drawn_elsewhere
            self.redraw()

    @work(exclusive=True)
    async def start(self) -> None:
        for index in sorted(range(len(self.outcomes)), key=lambda n: self.step.claims[n].customers):
            try:
                await self._follow(index)
                self.post_message(self.Advanced(tuple(self.outcomes)))
            except WhiteboardError as error:
                self._problems[index] = str(error)
                self.redraw()
        self.done = True
        self.post_message(self.Done())

    async def _follow(self, index: int) -> None:
        setup = self.outcomes[index].setup
        run = self.app.engine.run(setup)
        timer = self.set_interval(
            1 / REDRAWS_A_SECOND, lambda: self._update(index, outcome_from(setup, run.trace))
        )
        try:
            self._update(index, await run_to_end(self.app.engine, setup))
        finally:
            timer.stop()

    def _update(self, index: int, outcome: BaseOutcome) -> None:
        self.outcomes[index] = outcome
        self.redraw()

    def _lines(self, width: int) -> Lines:
        rows = self._rows()
        first = max(label.cell_length for label, _ in rows) + 2
        column = min((width - first) // len(self.outcomes), WIDEST_COLUMN)
        if width < WIDE_ENOUGH and column < NARROWEST_COLUMN and not self._crowd:
            yield from _stacked(rows, width)
        else:
            for number, (label, cells) in enumerate(rows):
                yield from _row(label, cells, first, column)
                if number == 0:
                    yield plain("─" * (first + column * len(cells)), "$line")
        yield BLANK
        for footnote in self._footnotes(width):
            yield from wrapped(footnote.stylize_before("$text-muted"), width)

    def _rows(self) -> list[tuple[Content, list[Content]]]:
        rows = [("", [inline(run.label).stylize("bold") for run in self.step.runs])]
        rows.append(
            ("Customers" if self._crowd else "Result", list(map(self._summary, range(len(self.outcomes)))))
        )
        for name, label in (
            self.step.facts or (CROWD_FACTS if self._crowd else scenario_of(self.outcomes[0].setup).compared)
        ).items():
            rows.append((label, [_fact(name, each) if each.served else BLANK for each in self.outcomes]))
        return [(plain(label, "$text-muted"), cells) for label, cells in rows]

    def _summary(self, index: int) -> Content:
        if index in self._problems:
            return plain("! did not run", "$text-warning")
        outcome = self.outcomes[index]
        if not isinstance(outcome, Outcome):
            return _result(outcome)
        if not self._signs:
            return plain(f"{outcome.served}" + f" of {len(outcome.visits)}" * (not outcome.finished))
        return _crowd(outcome.visits) if self._crowd else _result(outcome)

    def _footnotes(self, width: int) -> list[Content]:
        if self._problems:
            return [
                inline(problem).stylize("$text-warning") for problem in dict.fromkeys(self._problems.values())
            ]
        setup = self.outcomes[0].setup
        if not (self._crowd and isinstance(setup, SupportSetup)):
            drivers = ". ".join(dict.fromkeys(DRIVERS[each.setup.driver] for each in self.outcomes))
            return [plain(f"{drivers}. Blob is scripted: what he chooses is an illustration.")]
        rate = odds(setup.slip_rate)
        assumed = f" Assumed slips: {rate} calm requests over the limit, and far more under pressure."
        return [*_legend(width) * self._signs, plain(f"Blob is scripted.{assumed * (setup.blob != EXACT)}")]


def _legend(width: int) -> list[Content]:
    keys = [plain(sign, style) + f" {name}" for name, (sign, style) in SIGNS.items() if name != "waiting"]
    line = Content("  ").join(keys)
    return (
        [line]
        if line.cell_length <= width
        else [padded(a, LEGEND_COLUMNS) + b for a, b in (keys[:2], keys[2:])]
    )


def _row(label: Content, cells: Sequence[Content], first: int, column: int) -> Lines:
    columns = [[label], *(wrapped(cell, column - 1) for cell in cells)]
    for left, *rest in zip_longest(*columns, fillvalue=BLANK):
        yield Content.assemble(padded(left, first), *(padded(part, column) for part in rest))


def _stacked(rows: Sequence[tuple[Content, list[Content]]], width: int) -> Lines:
    """One run under another, where columns would break words."""
    (_, titles), (_, results), *others = rows
    for number, title in enumerate(titles):
        yield from [BLANK] * bool(number)
        yield from wrapped(title, width)
        yield from wrapped(results[number], width)
        details = (label + ": " + cells[number] for label, cells in others if cells[number].plain)
        yield from wrapped(Content("  ").join(details), width)


def _result(outcome: BaseOutcome) -> Content:
    if not outcome.finished:
        return plain("running…", "$text-muted")
    mark, style = TONES[outcome.tone]
    return plain(f"{mark} ", f"bold {style}") + plain(outcome.headline, style)


def _crowd(visits: Sequence[Visit]) -> Content:
    signs = [plain(*SIGNS[status_of(visit)]) for visit in visits]
    groups = (signs[start : start + CUSTOMERS_A_GROUP] for start in range(0, len(signs), CUSTOMERS_A_GROUP))
    return Content(" ").join(Content.assemble(*group) for group in groups)


def _fact(name: str, outcome: BaseOutcome) -> Content:
    fact = outcome.facts[name]
    if isinstance(fact, list) and isinstance(outcome, WorkspaceOutcome) and name.startswith("sent"):
        return plain("; ".join(outcome.setup.markers[each].label for each in fact) or "none")
    if isinstance(fact, list):
        return plain(", ".join(fact) or "none")
    if isinstance(fact, str):
        return plain(fact or "nothing")
    return plain(dollars(fact) if name == "refunded" else f"{fact:,g}", "bold")
