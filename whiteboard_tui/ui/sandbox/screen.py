"""The sandbox: change a control, and the setup runs again on the real runtime."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from whiteboard_tui.claims.claim import Claim
from whiteboard_tui.engine.setup import Live
from whiteboard_tui.errors import InputError
from whiteboard_tui.scenarios.export import export, unused_folder
from whiteboard_tui.scenarios.outcome import Outcome
from whiteboard_tui.scenarios.script_check import check_tools
from whiteboard_tui.scenarios.support.setup import SupportSetup
from whiteboard_tui.scenarios.template import DEFAULT
from whiteboard_tui.ui.command import Command
from whiteboard_tui.ui.sandbox.chat import ChatLine
from whiteboard_tui.ui.sandbox.crowd_screen import CrowdScreen
from whiteboard_tui.ui.sandbox.crowd_settings import default_crowd_settings
from whiteboard_tui.ui.sandbox.live_usage import LiveUsage
from whiteboard_tui.ui.sandbox.state import SandboxState, UndoHistory
from whiteboard_tui.ui.widgets.base_screen import BaseScreen
from whiteboard_tui.ui.widgets.chooser import Chooser, MenuEntry
from whiteboard_tui.ui.widgets.run_panels.controls import Controls
from whiteboard_tui.ui.widgets.run_panels.panel_group import PANELS
from whiteboard_tui.ui.widgets.run_panels.run_display import RunDisplay
from whiteboard_tui.ui.widgets.run_panels.whiteboard import WHITEBOARD_KEY, WhiteboardDialog

NEED_CONTROLS = ("crowd", "one_customer", "undo", "reset", "pick_setup")

OFFLINE_HELP = """
**The sandbox.** Change a control and the setup runs again. Hooks and permissions run on the real
Agent SDK runtime; Blob is scripted. Tab moves between the panels.
"""
LIVE_HELP = """
**The sandbox, live.** A real model plays Blob, so nothing runs until you ask. The top right corner totals the
runtime's own estimate of the cost; a reply that you cut short is missing from it.
"""


class SandboxScreen(BaseScreen):
    """Opens on a template with some `values`, on a `claim`, or on a `ready` setup, which has no controls."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("t", "type", "type", tooltip="Type as the customer"),
        Binding("v", "next_tab", "view", tooltip="Show the next panel"),
        Binding("1", "one_customer", "one customer", tooltip="Follow one customer instead of the crowd"),
        Binding("o", "pick_setup", "setups", tooltip="Open another setup"),
        Binding("c", "crowd", "crowd", tooltip="Send a crowd of customers through this setup"),
        Binding("i", "inspect", "inspect", tooltip="Step through the call, with its raw payloads"),
        Binding("u", "undo", "undo", tooltip="Undo the last change"),
        Binding("x", "reset", "reset", tooltip="Reset the controls"),
        Binding("r", "run", "run", tooltip="Run again"),
        Binding("e", "export", "export", tooltip="Export this setup as a folder that runs on its own"),
        Binding("z", "zoom", "zoom", tooltip="Zoom in on a panel, or back out"),
        WHITEBOARD_KEY,
    ]
    AUTO_FOCUS = "Controls, Panel"

    def __init__(
        self,
        setup: str = DEFAULT,
        values: Mapping[str, object] | None = None,
        claim: Claim | None = None,
        ready: SupportSetup | None = None,
        live: Live | None = None,
    ) -> None:
        templates = self.app.course.templates
        start = (
            SandboxState.of_claim(claim, templates)
            if claim
            else SandboxState.of(templates.get(setup), values)
        )
        self.live_usage = LiveUsage(live) if live else None
        if self.live_usage:
            self.live_usage.render(start)
        super().__init__()
        self.help_text = LIVE_HELP if live else OFFLINE_HELP
        self.history = UndoHistory(start)
        self.ready = ready
        self.controls = Controls(start.template, start.values, explain=True)
        self.run_display = RunDisplay(
            (*PANELS, "whiteboard"), sidebar=None if ready else self.controls, suggest_fix=True
        )
        self.chat = ChatLine()
        self._crowd_settings: Mapping[str, object] = default_crowd_settings(start, live=bool(live))

    @property
    def setup(self) -> SupportSetup:
        """The current setup, with the scripted Blob."""
        return self.ready or self.history.now.render()

    def compose_body(self) -> ComposeResult:
        yield self.run_display
        if self.live_usage:
            self.status = self.live_usage.status
            self.run_display.verdict.when_empty = (
                f"Press r to run this on the live model, t to type as the customer, or c to measure "
                f"its slip rate on a crowd. {self.live_usage.terms}"
            )
            yield self.chat

    def on_mount(self) -> None:
        self._run()

    def on_screen_resume(self) -> None:
        if self.live_usage:
            self.status = self.live_usage.status

    def _run(self, again: bool = False) -> None:
        title = (self.ready or self.history.now.template).title
        if self.breadcrumbs != (breadcrumbs := ("Sandbox", title)):
            self.breadcrumbs = breadcrumbs
            self.call_next(self.run_display.shrink_to_fit)
        if setup := self.run_display.rendered(lambda: self.setup):
            self._start(setup, again)
        self.refresh_bindings()

    def _start(self, setup: SupportSetup, again: bool) -> None:
        if not self.live_usage:
            self.run_display.run(setup, again)
        elif again and (live := self._live_setup()):
            self.run_display.run(live)
        else:
            self.run_display.preview(setup)
            self.chat.play(setup.cast[0])

    def _live_setup(self, words: str = "") -> SupportSetup | None:
        assert self.live_usage
        try:
            now = self.history.now
            return self.live_usage.chat(now, words) if words else self.live_usage.render(now)
        except InputError as error:
            self.notify(str(error), severity="error", markup=False)
            return None

    def _show_state(self) -> None:
        self.controls.set_values(self.history.now.values, self.history.now.template)
        self._run()

    def on_controls_changed(self, event: Controls.Changed) -> None:
        if event.values.keys() == self.history.now.values.keys():
            self.history.go(replace(self.history.now, values=event.values))
            self._run()

    def on_controls_moved(self) -> None:
        self.run_display.arrange_panels()
        self._run_ahead()

    def _run_ahead(self) -> None:
        now = self.history.now
        if not self.live_usage and now.customers == 1 and self.controls.template is now.template:
            self.app.run_ahead(self._neighboring_setups())

    def _neighboring_setups(self) -> Iterator[SupportSetup]:
        for values in self.controls.neighbors():
            with suppress(InputError):  # shown if the learner chooses that value
                yield replace(self.history.now, values=values).render()

    def on_run_display_finished(self, event: RunDisplay.Finished) -> None:
        self.status = self.live_usage.status if self.live_usage else _runner_label(event.outcome)
        if not self.ready and event.outcome is self.run_display.outcome:
            try:
                check_tools(self.history.now.template, event.outcome)
            except InputError as error:
                self.run_display.refuse(error)
            else:
                self.controls.try_matcher(event.outcome)
                self.call_after_refresh(self._run_ahead)
        self.refresh_bindings()

    def on_run_display_failed(self, event: RunDisplay.Failed) -> None:
        if self.live_usage:
            return
        if isinstance(event.error, InputError):
            self.status = "not running · the setup has an error"
        else:
            self.status = "not running · the controls and the code still work"
            self.run_display.reveal("code")

    def on_run_display_spent(self, event: RunDisplay.Spent) -> None:
        if self.live_usage:
            self.live_usage.charge(event.usd, event.model)
            self.status = self.live_usage.status

    def on_input_submitted(self, event: ChatLine.Submitted) -> None:
        words = event.value.strip().encode(errors="replace").decode()
        if self.run_display.listening:
            self.run_display.say(words)
        elif self.run_display.running:
            self.notify("The model is still answering. Press enter again when it has finished.")
            return
        elif words and (setup := self._live_setup(words)):
            self.run_display.run(setup)
        self.run_display.reveal("conversation")
        self.chat.clear()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.ready and action in NEED_CONTROLS:
            return False
        return {
            "type": self.live_usage is not None,
            "next_tab": bool(self.run_display.tabs),
            "one_customer": self.history.now.customers > 1,
        }.get(action, True)

    def commands(self) -> Iterator[Command]:
        if self.ready:
            return
        for toggle in self.controls.toggles:
            yield Command(f"Control: {toggle.label}", toggle.help, partial(self._open_control, toggle.key))
        for each in self._setups():
            yield Command(f"Setup: {each.template.title}", each.template.summary, partial(self._open, each))

    def _open_control(self, key: str) -> None:
        self.minimize()
        self.controls.focus()
        self.controls.point_at(key)
        self.controls.action_open()

    def action_type(self) -> None:
        self.minimize()
        self.chat.focus()

    def action_stop_typing(self) -> None:
        self.controls.focus()

    def action_run(self) -> None:
        self._run(again=True)

    def action_undo(self) -> None:
        if self.history.past:
            self.history.undo()
            self._show_state()

    def action_reset(self) -> None:
        self.history.reset()
        self._show_state()

    def action_one_customer(self) -> None:
        self.history.go(replace(self.history.now, customers=1))
        self._run()

    def action_next_tab(self) -> None:
        self.run_display.next_tab()

    def action_whiteboard(self) -> None:
        if self.run_display.whiteboard.view.diagram:
            self.app.push_screen(WhiteboardDialog(self.run_display.whiteboard.view))

    def action_inspect(self) -> None:
        self.run_display.inspect()

    def action_export(self) -> None:
        name = "setup" if self.ready else self.history.now.template.id
        try:
            folder = export(
                self.setup, unused_folder(Path(), f"whiteboard-{name}"), self.app.course.export_folder
            )
        except InputError as error:
            self.notify(str(error), severity="error", markup=False)
        else:
            message = f"{folder.absolute()}\nIts README says how to run it."
            self.notify(message, title="Exported", timeout=10, markup=False)

    def action_crowd(self) -> None:
        def keep(crowd_settings: Mapping[str, object] | None) -> None:
            self._crowd_settings = crowd_settings or self._crowd_settings

        if self.is_active and (not self.live_usage or self._live_setup()):
            baseline = self.history.comparison_baseline()
            self.app.push_screen(
                CrowdScreen(self.history.now, baseline, self._crowd_settings, self.live_usage), keep
            )

    def action_pick_setup(self) -> None:
        def open_setup(index: int | None) -> None:
            if index is not None:
                self._open(setups[index])

        setups = self._setups()
        entries = [MenuEntry(each.template.title, each.template.summary) for each in setups]
        current = next(
            (n for n, each in enumerate(setups) if each.template is self.history.now.template), None
        )
        if self.is_active:
            for name, problem in self.app.course.templates.errors().items():
                self.notify(problem, title=f"The setup {name} cannot run", severity="warning", markup=False)
            self.app.push_screen(Chooser("Setups", entries, current), open_setup)

    def _setups(self) -> list[SandboxState]:
        starts = (SandboxState.of(each) for each in self.app.course.templates.loadable())
        return [start for start in starts if not self.live_usage or self.live_usage.can_run(start)]

    def _open(self, start: SandboxState) -> None:
        if start.template is not self.history.now.template:
            self.history.go(start)
            self._show_state()


def _runner_label(outcome: Outcome) -> str:
    if outcome.setup.driver == "dispatcher":
        return "our dispatcher · scripted Blob"
    return f"real runtime {outcome.started.runtime} · scripted Blob"
