"""The sandbox: change a control, and the setup runs again on the real runtime."""

from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from whiteboard_tui.claims.claim import Claim
from whiteboard_tui.engine.outcome import Outcome
from whiteboard_tui.engine.setup import Setup
from whiteboard_tui.engine.template import DEFAULT, templates
from whiteboard_tui.ui.live.controls import Controls
from whiteboard_tui.ui.live.stage import Stage
from whiteboard_tui.ui.sandbox.knobs import knobs_at
from whiteboard_tui.ui.sandbox.position import History, Position
from whiteboard_tui.ui.screens.base import BaseScreen
from whiteboard_tui.ui.screens.chooser import Chooser, Entry
from whiteboard_tui.ui.screens.crowd import CrowdScreen

NEED_CONTROLS = ("crowd", "one_customer", "undo", "reset", "pick_setup")


class SandboxScreen(BaseScreen):
    """Opens on a template with some `values`, on a `claim`, or on a `ready` setup, which has no controls."""

    HELP = """
    **The sandbox.** Change a control and the setup runs again. Hooks and permissions run on the real
    Agent SDK runtime; Blob is scripted. Tab moves between the panels.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("v", "next_tab", "view", tooltip="Show the next panel"),
        Binding("1", "one_customer", "one customer", tooltip="Follow one customer instead of the crowd"),
        Binding("o", "pick_setup", "setups", tooltip="Open another setup"),
        Binding("c", "crowd", "crowd", tooltip="Send a crowd of customers through this setup"),
        Binding("i", "inspect", "inspect", tooltip="Step through the call, with its raw payloads"),
        Binding("u", "undo", "undo", tooltip="Undo the last change"),
        Binding("x", "reset", "reset", tooltip="Reset the controls"),
        Binding("r", "run", "run", tooltip="Run again"),
        Binding("z", "zoom", "zoom", tooltip="Fill the screen with a panel, or put it back"),
    ]
    AUTO_FOCUS = "Controls, Panel"

    def __init__(
        self,
        setup: str = DEFAULT,
        values: Mapping[str, object] | None = None,
        claim: Claim | None = None,
        ready: Setup | None = None,
    ) -> None:
        super().__init__()
        start = Position.of_claim(claim) if claim else Position.of(setup, values)
        self.history = History(start)
        self.ready = ready
        self.controls = Controls(start.template, start.values, explain=True)
        self.stage = Stage(aside=None if ready else self.controls, suggest_fix=True)
        self._knobs: Mapping[str, object] = knobs_at(start)

    @property
    def setup(self) -> Setup:
        """What is on the stage."""
        return self.ready or self.history.now.render()

    def compose_body(self) -> ComposeResult:
        yield self.stage

    def on_mount(self) -> None:
        self._run()

    def _run(self, again: bool = False) -> None:
        setup = self.setup
        if self.trail != (trail := ("Sandbox", setup.title)):
            self.trail = trail
            self.call_next(self.stage.shrink_to_fit)
        self.stage.run(setup, again)
        self.refresh_bindings()

    def _show_position(self) -> None:
        self.controls.set_values(self.history.now.values, self.history.now.template)
        self._run()

    def on_controls_changed(self, event: Controls.Changed) -> None:
        if event.values.keys() == self.history.now.values.keys():
            self.history.go(replace(self.history.now, values=event.values))
            self._run()

    def on_stage_finished(self, event: Stage.Finished) -> None:
        self.status = _who_runs_it(event.outcome)
        if not self.ready:
            self.controls.try_matcher(event.outcome)
        self.refresh_bindings()

    def on_stage_failed(self) -> None:
        self.status = "not running · the controls and the code still work"
        self.stage.reveal("code")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.ready and action in NEED_CONTROLS:
            return False
        return {
            "next_tab": bool(self.stage.tabs),
            "one_customer": self.history.now.customers > 1,
        }.get(action, True)

    def action_run(self) -> None:
        self._run(again=True)

    def action_undo(self) -> None:
        if self.history.past:
            self.history.undo()
            self._show_position()

    def action_reset(self) -> None:
        self.history.reset()
        self._show_position()

    def action_one_customer(self) -> None:
        self.history.go(replace(self.history.now, customers=1))
        self._run()

    def action_next_tab(self) -> None:
        self.stage.next_tab()

    def action_inspect(self) -> None:
        self.stage.inspect()

    def action_crowd(self) -> None:
        def keep(knobs: Mapping[str, object] | None) -> None:
            self._knobs = knobs or self._knobs

        self.app.push_screen(CrowdScreen(self.history.now, self.history.rival_for_crowd(), self._knobs), keep)

    def action_pick_setup(self) -> None:
        def open_setup(index: int | None) -> None:
            if index is not None and templates()[index] is not self.history.now.template:
                self.history.go(Position.of(templates()[index].id))
                self._show_position()

        entries = [Entry(each.title, each.summary) for each in templates()]
        current = templates().index(self.history.now.template)
        self.app.push_screen(Chooser("Setups", entries, current), open_setup)


def _who_runs_it(outcome: Outcome) -> str:
    gate = (
        f"real runtime {outcome.started.runtime}"
        if outcome.setup.driver != "dispatcher"
        else "our dispatcher"
    )
    return f"{gate} · {outcome.setup.live.model if outcome.setup.live else 'scripted Blob'}"
