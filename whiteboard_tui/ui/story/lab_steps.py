"""Steps made for labs: the exam beside the runtime, an artifact to build, and a table to compute."""

import re
from itertools import zip_longest
from textwrap import dedent
from typing import TypeVar

from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList, Static

from whiteboard_tui.course.story.artifact_steps import ARITHMETIC, JUDGMENT, ArtifactPart, PartOption
from whiteboard_tui.course.story.steps import BuildStep, CalculateStep, ContrastStep
from whiteboard_tui.ui.story.question_steps import ChoiceList
from whiteboard_tui.ui.story.run_steps import StepRunView
from whiteboard_tui.ui.story.step_view import StepView
from whiteboard_tui.ui.text import inline, plain
from whiteboard_tui.ui.widgets.highlight import folded
from whiteboard_tui.ui.widgets.reflow import BLANK, Lines, ReflowText, hanging, heading, note, padded, wrapped
from whiteboard_tui.ui.widgets.run_panels.controls import Controls

BAR = plain("│ ", "$line")
SPACING_ROWS = 2
FRAME_ROWS = 4
QUANTITY = re.compile(r"\$?[\d,.]+ ?(%|[a-z]{1,3})?")

A = TypeVar("A", BuildStep, CalculateStep)


class ContrastView(StepView[ContrastStep]):
    def compose_task(self) -> ComposeResult:
        yield ReflowText(self._columns)
        yield StepRunView(self.step, self.app.course.templates)

    def show_task(self) -> None:
        self.query_one(StepRunView).show(self.walkthrough.showing)

    def _columns(self, width: int) -> Lines:
        half = width // 2 - 1
        sides = (("The exam says", self.step.exam), ("The runtime does", self.step.runtime))
        columns = ([heading(title, half), *wrapped(inline(text), half)] for title, text in sides)
        for left, right in zip_longest(*columns, fillvalue=BLANK):
            yield padded(left, half + 2) + right


class ArtifactView(StepView[A]):
    """Blank lines separate its parts, if the screen has rows to spare."""

    @property
    def spacing(self) -> list[Content]:
        return [BLANK] * (super().rows_needed() + SPACING_ROWS <= self.app.size.height - FRAME_ROWS)

    def rows_needed(self) -> int:
        return super().rows_needed() + SPACING_ROWS * len(self.spacing)


class GapChoices(ChoiceList):
    """A long option wraps beside its number, and the one just refused is marked."""

    def __init__(self, gap: ArtifactPart) -> None:
        super().__init__(plain(option.text) for option in gap.option)
        self._gap = gap
        self._refused: PartOption | None = None

    def mark(self, picked: PartOption | None) -> None:
        self._refused = picked if picked and not picked.correct else None
        self.on_resize()

    def on_resize(self) -> None:
        if not (width := self.scrollable_content_region.width):
            return
        for index, option in enumerate(self._gap.option):
            refused = option is self._refused
            number = plain(f"{index + 1}", "bold") + plain("✗ " if refused else "  ", "$text-error")
            lines: list[Content] = []
            for line in dedent(option.text).splitlines():
                text = plain(line, "$text-muted" if refused else "")
                lines += hanging(Content("   ") if lines else number, text, width)
            self.replace_option_prompt_at_index(index, Content("\n").join(lines))


class BuildView(ArtifactView[BuildStep]):
    def compose_task(self) -> ComposeResult:
        self._artifact = ReflowText(self._lines)
        self._choices = [GapChoices(gap) for gap in self.step.gaps]
        yield from (self._artifact, *self._choices)

    def show_task(self) -> None:
        self._artifact.redraw()
        for index, choices in enumerate(self._choices):
            choices.display = index == self.attempt.filled
            choices.mark(self.attempt.picked)
            choices.offer()

    def wants_focus(self) -> Widget:
        return self if self.attempt.settled else self._choices[self.attempt.filled]

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        if self.current:
            self.walkthrough.fill(event.option_index)
            self.acted()

    def _lines(self, width: int) -> Lines:
        filled, gap = self.attempt.filled, 0
        if len(title := f"{self.step.title} · {JUDGMENT}") <= width:
            yield heading(title, width)
        else:
            yield from (heading(self.step.title, width), *note(JUDGMENT, width))
        for part in self.step.parts:
            if part.option and gap >= filled:
                yield BAR + (
                    plain("▸ ?", "bold $text-primary") if gap == filled else plain("…", "$text-muted")
                )
            else:
                for line in part.finished.splitlines():
                    text = plain(line, "$text-success" if part.option else "")
                    yield from (BAR + each for each in folded(text, width - 2))
            gap += bool(part.option)
        if picked := self.attempt.picked:
            sign = (
                plain("✓ ", "bold $text-success")
                if picked.correct
                else plain("✗ Try again. ", "bold $text-error")
            )
            yield from (*self.spacing, *wrapped(sign + inline(picked.why), width))
        if not self.attempt.settled:
            yield from self.spacing
            yield from wrapped(inline(self.step.gaps[filled].ask).stylize("bold"), width)


class CalculateView(ArtifactView[CalculateStep]):
    def compose_task(self) -> ComposeResult:
        self._goal = Static(classes="goal")
        self._controls = Controls(self.step.controls, self.attempt.values, wrap=False)
        self._table = ReflowText(self._lines)
        yield from (self._goal, self._controls, self._table)

    def show_task(self) -> None:
        label = (
            plain("✓ Solved: ", "bold $text-success")
            if self.attempt.settled
            else plain("Your turn: ", "bold")
        )
        self._goal.update(label + inline(self.step.goal))
        self._controls.set_values(self.attempt.values)
        self._table.redraw()

    def wants_focus(self) -> Widget:
        return self._controls

    def on_controls_changed(self, event: Controls.Changed) -> None:
        event.stop()
        if self.current:
            self.walkthrough.toggle(event.key, event.values[event.key])
            self.acted()

    def _lines(self, width: int) -> Lines:
        table = self.step.table(self.attempt.values)
        columns = map(_column, zip(*table.rows, strict=True), zip(*self.step.table({}).rows, strict=True))
        yield from self.spacing
        for cells in zip(*columns, strict=True):
            yield from folded(Content("  ").join(cells).rstrip(), width)
        yield from self.spacing
        sign = plain("✓ ", "bold $text-success") if table.solved else plain("✗ ", "bold $text-error")
        yield from wrapped(sign + inline(table.result).stylize("bold"), width)
        yield from note(ARITHMETIC, width)


def _column(cells: tuple[str, ...], at_first: tuple[str, ...]) -> list[Content]:
    """Numbers line up on the right. A cell that the learner's values changed stands out."""
    size = max(map(len, cells))
    align = str.rjust if all(map(QUANTITY.fullmatch, cells[1:])) else str.ljust
    styles = [
        "bold",
        *("" if a == b else "$text-accent" for a, b in zip(cells[1:], at_first[1:], strict=True)),
    ]
    return [plain(align(cell, size), style) for cell, style in zip(cells, styles, strict=True)]
