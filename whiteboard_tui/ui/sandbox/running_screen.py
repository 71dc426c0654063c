"""The sandbox without its keys: change a control, and the setup runs again on the real runtime."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from textual.app import ComposeResult

from whiteboard_tui.claims.claim import Claim
from whiteboard_tui.engine.setup import Live, Setup
from whiteboard_tui.errors import CodeError, InputError
from whiteboard_tui.scenarios.base_outcome import BaseOutcome
from whiteboard_tui.scenarios.script_check import check_tools
from whiteboard_tui.scenarios.template import DEFAULT
from whiteboard_tui.ui.sandbox.chat import SandboxChat
from whiteboard_tui.ui.sandbox.crowd_settings import default_crowd_settings
from whiteboard_tui.ui.sandbox.live_usage import LiveUsage
from whiteboard_tui.ui.sandbox.state import SandboxState, UndoHistory
from whiteboard_tui.ui.widgets.base_screen import BaseScreen
from whiteboard_tui.ui.widgets.run_panels.controls import Controls
from whiteboard_tui.ui.widgets.run_panels.panel_group import DEFAULT_PANELS
from whiteboard_tui.ui.widgets.run_panels.run_display import RunDisplay

OFFLINE_HELP = """
**The sandbox.** Change a control and the setup runs again. Hooks and permissions run on the real
Agent SDK runtime; Blob is scripted. `v` shows the next panel. Press t to type to Blob yourself.
"""
LIVE_HELP = """
**The sandbox, live.** A real model plays Blob, so nothing runs until you ask. The top right corner totals the
runtime's own estimate of the cost; a reply that you cut short is missing from it.
"""


class RunningScreen(BaseScreen):
    """Opens on a template with some `values`, on a `claim`, or on a `ready` setup, which has no controls."""

    AUTO_FOCUS = "Controls, Panel"

    def __init__(
        self,
        setup: str = DEFAULT,
        values: Mapping[str, object] | None = None,
        claim: Claim | None = None,
        ready: Setup | None = None,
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
            (*DEFAULT_PANELS, "whiteboard"), sidebar=None if ready else self.controls, suggest_fix=True
        )
        self.chat = SandboxChat(self.history, self.run_display, self.live_usage, self._run)
        self._crowd_settings: Mapping[str, object] = default_crowd_settings(start, live=bool(live))

    @property
    def setup(self) -> Setup:
        """The current setup, with the scripted Blob."""
        return self.ready or self.history.now.render()

    def compose_body(self) -> ComposeResult:
        yield self.run_display
        if self.live_usage:
            self.status = self.live_usage.status
            self.run_display.verdict.when_empty = (
                f"Press r to run this on the live model, t to type as the customer, "
                f"ctrl+e to edit the prompt, or c to measure a crowd's slip rate. {self.live_usage.terms}"
            )
        yield self.chat

    def on_mount(self) -> None:
        self._run()

    def on_screen_resume(self) -> None:
        if self.live_usage:
            self.status = self.live_usage.status

    def _run(self, again: bool = False) -> None:
        self.controls.show_edited(
            self.history.now.toggles_outside_the_code() if self.history.now.edits else None
        )
        title = (self.ready or self.history.now.template).title
        if self.breadcrumbs != (
            breadcrumbs := ("Sandbox", f"{title} (edited)" if self.history.now.edits else title)
        ):
            self.breadcrumbs = breadcrumbs
            self.call_next(self.run_display.shrink_to_fit)
        if setup := self.run_display.rendered(lambda: self.setup):
            self._start(setup, again)
        self.refresh_bindings()

    def _start(self, setup: Setup, again: bool) -> None:
        waits_for_words = self.chat.follow(setup)
        if not (self.live_usage or waits_for_words):
            self.run_display.run(setup, again)
        elif self.live_usage and again and (live := self._live_setup()):
            self.run_display.run(live)
        else:
            self.run_display.preview(setup)

    def _live_setup(self) -> Setup | None:
        assert self.live_usage
        try:
            return self.live_usage.render(self.history.now)
        except InputError as error:
            self.notify(str(error), severity="error", markup=False)
            return None

    def _show_state(self) -> None:
        self.controls.set_values(self.history.now.values, self.history.now.template)
        self._run()

    def on_controls_changed(self, event: Controls.Changed) -> None:
        if event.values.keys() == self.history.now.values.keys():
            self.history.go(self.history.now.with_values(event.values))
            self._run()

    def on_controls_moved(self) -> None:
        self.run_display.arrange_panels()
        self._run_ahead()

    def _run_ahead(self) -> None:
        now, outcome = self.history.now, self.run_display.outcome
        if now.customers == 1 and self.controls.template is now.template:
            # What the learner types, as a matcher or a message, cannot be run ahead. Its runtime can start.
            neighbors = () if self.chat.display else self._neighboring_setups()
            self.app.run_ahead(neighbors, outcome.setup if outcome else None)

    def _neighboring_setups(self) -> Iterator[Setup]:
        for values in self.controls.neighbors():
            with suppress(InputError):  # shown if the learner chooses that value
                yield self.history.now.with_values(values).render()

    def on_run_display_finished(self, event: RunDisplay.Finished) -> None:
        self.status = self.live_usage.status if self.live_usage else _runner_label(event.outcome)
        if not (self.ready or self.history.now.edits) and event.outcome is self.run_display.outcome:
            try:
                check_tools(self.history.now.template, event.outcome)
            except InputError as error:
                self.run_display.refuse(error)
            else:
                self.controls.try_matcher(event.outcome)
                self.call_after_paint(self._run_ahead)
        self.refresh_bindings()

    def on_run_display_failed(self, event: RunDisplay.Failed) -> None:
        if self.live_usage:
            return
        if self.history.now.edits and isinstance(event.error, CodeError):
            self.status = "your code has an error · m modifies it"
        elif isinstance(event.error, InputError):
            self.status = "not running · the setup has an error"
        else:
            self.status = "not running · the controls and the code still work"
            self.run_display.reveal("code")

    def on_run_display_spent(self, event: RunDisplay.Spent) -> None:
        if self.live_usage:
            self.live_usage.charge(event.usd, event.model)
            self.status = self.live_usage.status

    def on_chat_line_left(self) -> None:
        self.controls.focus()


def _runner_label(outcome: BaseOutcome) -> str:
    if outcome.setup.driver == "dispatcher":
        return "our dispatcher · scripted Blob"
    return f"real runtime {outcome.started.runtime} · scripted Blob"
