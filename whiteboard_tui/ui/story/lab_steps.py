"""Steps made for labs: the exam beside the runtime, an artifact to build, and a table to compute."""

from itertools import zip_longest

from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList, Static

from whiteboard_tui.course.story.artifact_steps import ARITHMETIC, JUDGMENT
from whiteboard_tui.course.story.steps import BuildStep, CalculateStep, ContrastStep
from whiteboard_tui.ui.story.question_steps import ChoiceList
from whiteboard_tui.ui.story.run_steps import StepRunView
from whiteboard_tui.ui.story.step_view import StepView
from whiteboard_tui.ui.text import inline, plain
from whiteboard_tui.ui.widgets.highlight import folded
from whiteboard_tui.ui.widgets.reflow import BLANK, Lines, ReflowText, heading, note, padded, wrapped
from whiteboard_tui.ui.widgets.run_panels.controls import Controls

BAR = plain("│ ", "$line")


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


class BuildView(StepView[BuildStep]):
    def compose_task(self) -> ComposeResult:
        self._artifact = ReflowText(self._lines)
        self._choices = [ChoiceList(plain(o.text) for o in gap.option) for gap in self.step.gaps]
        yield from (self._artifact, *self._choices)

    def show_task(self) -> None:
        self._artifact.redraw()
        for index, choices in enumerate(self._choices):
            choices.display = index == self.attempt.filled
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
        yield heading(f"{self.step.title} · {JUDGMENT}", width)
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
            yield from wrapped(sign + inline(picked.why), width)
        if not self.attempt.settled:
            yield from wrapped(inline(self.step.gaps[filled].ask).stylize("bold"), width)


class CalculateView(StepView[CalculateStep]):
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
        widths = [max(map(len, column)) + 2 for column in zip(*table.rows, strict=True)]
        for number, row in enumerate(table.rows):
            cells = (
                padded(plain(cell, "" if number else "bold"), size)
                for cell, size in zip(row, widths, strict=True)
            )
            yield from folded(Content().join(cells).rstrip(), width)
        sign = plain("✓ ", "bold $text-success") if table.solved else plain("✗ ", "bold $text-error")
        yield from wrapped(sign + inline(table.result).stylize("bold"), width)
        yield from note(ARITHMETIC, width)
