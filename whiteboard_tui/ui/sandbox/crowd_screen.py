"""A crowd run: the current and previous setups side by side, with the same customers."""

from collections.abc import Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from whiteboard_tui.scenarios.outcome import Outcome
from whiteboard_tui.ui import keys
from whiteboard_tui.ui.sandbox.crowd_settings import CROWD_SETTINGS, LIVE_CROWD_SETTINGS, with_crowd_settings
from whiteboard_tui.ui.sandbox.live_usage import LiveUsage
from whiteboard_tui.ui.sandbox.state import SandboxState
from whiteboard_tui.ui.text import plain
from whiteboard_tui.ui.widgets.base_screen import BaseScreen
from whiteboard_tui.ui.widgets.run_panels.controls import Controls
from whiteboard_tui.ui.widgets.run_panels.run_display import RunDisplay

ASSUMED = "The slip rate is your assumption, for a plain rule and a calm customer. The gate is real."


class CrowdScreen(BaseScreen):
    """Dismisses with the final crowd settings."""

    CSS_PATH = "crowd.tcss"
    HELP = """
    **A crowd run** sends many requests, valid and invalid, through your setup. To compare two setups,
    go back, change a control and press `c` again.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        keys.CANCEL.bind("cancel", "cancel", "Stop the crowd where it is"),
        keys.RUN.bind("run", "run", "Run the crowd"),
        keys.ZOOM.bind("zoom", "zoom", "Zoom in on a panel, or back out"),
    ]

    def __init__(
        self,
        now: SandboxState,
        before: SandboxState | None,
        crowd_settings: Mapping[str, object],
        live_usage: LiveUsage | None = None,
    ) -> None:
        super().__init__()
        self._live_usage = live_usage
        # Live runs cost money, so compare with the last live crowd and do not run it again.
        self._last_live_crowd = live_usage.last_crowd if live_usage else None
        if self._last_live_crowd and self._last_live_crowd[0].template is not now.template:
            self._last_live_crowd = None
        if live_usage:
            self.status = live_usage.status
            before = self._last_live_crowd[0] if self._last_live_crowd else None
        self.breadcrumbs = ("Sandbox", now.template.title, "Crowd")
        self.crowd_settings = Controls(
            now.template.model_copy(
                update={"toggles": LIVE_CROWD_SETTINGS if live_usage else CROWD_SETTINGS}
            ),
            crowd_settings,
        )
        self.crowd_settings.border_title = "The crowd"
        self._now, self._before = now, before
        self.this, self.previous = RunDisplay(()), RunDisplay(())
        self.previous.panels["crowd"].when_empty = "Runs when the other crowd has finished."
        self.this.panels["crowd"].when_empty = "Press r to run the crowd."

    def compose_body(self) -> ComposeResult:
        with Horizontal(id="top"):
            yield self.crowd_settings
            yield Static(self._explanation(), id="about", markup=False)
        with Horizontal():
            if self._before:
                yield Vertical(self._caption("Before", self._before, self._now), self.previous)
            yield Vertical(self._caption("Now", self._now, self._before or self._now), self.this)

    def _explanation(self) -> str:
        terms = self._live_usage.terms if self._live_usage else ASSUMED
        terms += " In a crowd, Ada refuses in your place." * self._now.asks_learner
        return terms if self._before else f"{terms} To compare, go back and change a control."

    def _caption(self, name: str, state: SandboxState, other: SandboxState) -> Static:
        differences = "; ".join(state.differences(other))
        return Static(plain(f"{name}  ", "bold $text-primary") + plain(differences), classes="caption")

    def on_mount(self) -> None:
        self.watch_compact()
        self._start()
        if self._last_live_crowd:
            self.previous.present(self._last_live_crowd[1])

    def watch_compact(self) -> None:
        for run_display in (self.this, self.previous):
            run_display.set_panels(() if self.compact else ("verdict",))

    def on_controls_changed(self) -> None:
        self._start()

    def _start(self, again: bool = False) -> None:
        now = with_crowd_settings(self._now, self.crowd_settings.values)
        if live_usage := self._live_usage:
            if setup := self.this.rendered(lambda: live_usage.render(now)):
                (self.this.run if again else self.this.preview)(setup)
        else:
            self.this.run_rendered(now.render, again)
            before = self._before and with_crowd_settings(self._before, self.crowd_settings.values)
            if before and (setup := self.previous.rendered(before.render)):
                self.previous.preview(setup)
        self.refresh_bindings()

    def on_run_display_spent(self, event: RunDisplay.Spent) -> None:
        if self._live_usage:
            self._live_usage.charge(event.usd, event.model)
            self.status = self._live_usage.status

    def on_run_display_finished(self, event: RunDisplay.Finished) -> None:
        if (
            event.run_display is self.this
            and event.outcome is self.this.outcome
            and isinstance(event.outcome, Outcome)
        ):
            if self._live_usage:
                self._live_usage.last_crowd = self._now, event.outcome
            elif self._before:
                # One crowd at a time: two at once would double the memory and finish no sooner.
                self.previous.run_rendered(
                    with_crowd_settings(self._before, self.crowd_settings.values).render
                )
        self.refresh_bindings()

    def on_run_display_failed(self) -> None:
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "cancel" or self.this.running or self.previous.running

    def action_run(self) -> None:
        self._start(again=True)

    def action_cancel(self) -> None:
        self.this.cancel()
        self.previous.cancel()
        self.refresh_bindings()

    def action_leave(self) -> None:
        if self.is_active:
            self.dismiss(self.crowd_settings.values)
