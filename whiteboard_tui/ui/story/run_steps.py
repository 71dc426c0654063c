"""Steps that show one run in the run panels: watch it, predict it, choose it or fix it."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.widget import Widget
from textual.widgets import OptionList, Static

from whiteboard_tui.claims.claim import Claim
from whiteboard_tui.course.story.steps import ChooseStep, FixStep, PredictStep, RunStep, WatchStep
from whiteboard_tui.course.story.talk import Talk
from whiteboard_tui.diagram.model import Diagram
from whiteboard_tui.scenarios.templates import Templates
from whiteboard_tui.ui.story.question_steps import ChoiceList, QuestionStepView
from whiteboard_tui.ui.story.step_view import StepView
from whiteboard_tui.ui.text import inline, plain
from whiteboard_tui.ui.widgets.backdrop import Backdrop
from whiteboard_tui.ui.widgets.run_panels.controls import Controls
from whiteboard_tui.ui.widgets.run_panels.run_display import RunDisplay


class StepRunView(VerticalGroup, Backdrop):
    """The step's panels, and its plain-English line on the code."""

    def __init__(self, step: RunStep, templates: Templates) -> None:
        super().__init__()
        self._templates = templates
        self.run_display = RunDisplay(panels=(*step.panels, "verdict"))
        self.run_display.reveal(step.panels[0])
        self.run_display.code.start_at = step.code_line
        self._panels = step.panels
        self._plain = step.plain
        self._claim: Claim | None = None

    def compose(self) -> ComposeResult:
        if self._plain:
            yield Static(plain("The code: ", "$text-muted") + inline(self._plain), classes="plain")
        yield self.run_display

    def share_screen(self, diagram: Diagram | None, beside: bool) -> None:
        """The whiteboard is one of the tabs or, beside them, makes the gap's table needless."""
        panels: tuple[str, ...] = self._panels
        if diagram and beside:
            panels = tuple("conversation" if name == "gap" else name for name in panels)
        elif diagram:
            panels += ("whiteboard",)
        self.run_display.whiteboard.authored = diagram
        self.run_display.set_panels((*panels, "verdict"))

    def show(self, claims: tuple[Claim, ...]) -> None:
        self.display = bool(claims)
        if claims and claims[0] != self._claim:
            self._claim = claims[0]
            self.run_display.run_rendered(partial(claims[0].to_setup, self._templates))


class WatchView(StepView[WatchStep]):
    def compose_task(self) -> ComposeResult:
        yield StepRunView(self.step, self.app.course.templates)

    def show_task(self) -> None:
        self.query_one(StepRunView).show(self.walkthrough.showing)


class PredictView(QuestionStepView[PredictStep]):
    def compose_task(self) -> ComposeResult:
        yield from super().compose_task()
        yield StepRunView(self.step, self.app.course.templates)

    def show_task(self) -> None:
        super().show_task()
        self.query_one(StepRunView).show(self.walkthrough.showing)


class ChooseView(StepView[ChooseStep]):
    def compose_task(self) -> ComposeResult:
        yield Static(inline(self.step.ask), classes="ask")
        yield ChoiceList(run.label for run in self.step.runs)
        yield StepRunView(self.step, self.app.course.templates)

    def show_task(self) -> None:
        self.query_one(".ask").display = not self.attempt.settled
        self.query_one(ChoiceList).offer(min(self.attempt.chosen, default=None))
        self.query_one(StepRunView).show(self.walkthrough.showing)

    def wants_focus(self) -> Widget:
        return self.query_one(ChoiceList)

    def closing_talk(self) -> Talk:
        chosen = tuple(line for index in self.attempt.chosen for line in self.step.runs[index].after)
        return chosen + self.step.after

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        if self.current:
            self.walkthrough.answer({event.option_index})
            self.acted()


class FixView(StepView[FixStep]):
    def compose_task(self) -> ComposeResult:
        self._goal = Static(classes="goal")
        self._values = self.step.trying(self.attempt.values).set
        self._controls = Controls(
            self.step.controls(self.app.course.templates), self._values, only=self.step.toggles, wrap=False
        )
        run = StepRunView(self.step, self.app.course.templates)
        run.run_display.verdict.meets_goal = self.step.is_solved_by
        yield from (self._goal, self._controls, run)

    def show_task(self) -> None:
        (claim,) = self.walkthrough.showing
        if claim.set != self._values:
            self._values = claim.set
            self._controls.set_values(claim.set)
        self._show_goal()
        self.query_one(StepRunView).show((claim,))

    def _show_goal(self) -> None:
        attempt = self.attempt
        if attempt.revealed:
            label = plain("One fix: ", "bold")
        else:
            label = plain(
                *(("✓ Fixed: ", "bold $text-success") if attempt.settled else ("Your turn: ", "bold"))
            )
        text = label + inline(self.step.goal)
        if attempt.hinted and not attempt.settled:
            text += plain("\nHint: ", "bold $text-warning") + inline(self.step.hint)
        self._goal.update(text)

    def wants_focus(self) -> Widget:
        return self._controls

    def one_key_away(self) -> list[Claim]:
        neighbors = self._controls.neighbors() if self.is_mounted else []
        changes = (
            {key: value for key, value in each.items() if value != self._controls.values[key]}
            for each in neighbors
        )
        return [self.step.trying(self.attempt.values | change) for change in changes]

    def on_controls_changed(self, event: Controls.Changed) -> None:
        event.stop()
        if self.current:
            self.walkthrough.toggle(event.key, event.values[event.key])
            self._values = self.walkthrough.showing[0].set
            self.acted()

    def on_run_display_finished(self, event: RunDisplay.Finished) -> None:
        if self.current:
            self._controls.try_matcher(event.outcome)
        if (
            self.current
            and not self.attempt.settled
            and self.walkthrough.judge(event.outcome, self.app.course.templates)
        ):
            self.acted()
