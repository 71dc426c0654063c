"""A crowd run: this setup, and beside it the previous one, meeting the same customers."""

from collections.abc import Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from whiteboard_tui.ui.sandbox.crowd_settings import KNOBS, LIVE_KNOBS, turned
from whiteboard_tui.ui.sandbox.live_usage import LiveUsage
from whiteboard_tui.ui.sandbox.state import SandboxState
from whiteboard_tui.ui.text import plain
from whiteboard_tui.ui.widgets.base_screen import BaseScreen
from whiteboard_tui.ui.widgets.run_panels.controls import Controls
from whiteboard_tui.ui.widgets.run_panels.run_display import RunDisplay

ASSUMED = "The slip rate is your assumption, for a plain rule and a calm customer. The gate is real."


class CrowdScreen(BaseScreen):
    """Dismisses with the knobs as they were left."""

    CSS_PATH = "crowd.tcss"
    HELP = """
    **A crowd run** sends many customers, fair and unfair, through your setup. To compare two setups,
    go back, change a control and press `c` again.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("k", "cancel", "cancel", tooltip="Stop the crowd where it is"),
        Binding("r", "run", "run", tooltip="Run the crowd"),
        Binding("z", "zoom", "zoom", tooltip="Zoom in on a panel, or back out"),
    ]

    def __init__(
        self,
        now: SandboxState,
        before: SandboxState | None,
        knobs: Mapping[str, object],
        sitting: LiveUsage | None = None,
    ) -> None:
        super().__init__()
        self._sitting = sitting
        # A live crowd is never run twice to compare: the last one that was paid for stands beside it.
        self._paid_for = sitting.last_crowd if sitting else None
        if self._paid_for and self._paid_for[0].template is not now.template:
            self._paid_for = None
        if sitting:
            self.status = sitting.status
            before = self._paid_for[0] if self._paid_for else None
        self.trail = ("Sandbox", now.template.title, "Crowd")
        self.knobs = Controls(
            now.template.model_copy(update={"toggles": LIVE_KNOBS if sitting else KNOBS}), knobs
        )
        self.knobs.border_title = "The crowd"
        self._now, self._before = now, before
        self.this, self.previous = RunDisplay(()), RunDisplay(())
        self.previous.panels["crowd"].when_empty = "Runs when the other crowd has finished."
        self.this.panels["crowd"].when_empty = "Press r to send the crowd in."

    def compose_body(self) -> ComposeResult:
        with Horizontal(id="top"):
            yield self.knobs
            yield Static(self._explanation(), id="about", markup=False)
        with Horizontal():
            if self._before:
                yield Vertical(self._caption("Before", self._before, self._now), self.previous)
            yield Vertical(self._caption("Now", self._now, self._before or self._now), self.this)

    def _explanation(self) -> str:
        terms = self._sitting.terms if self._sitting else ASSUMED
        terms += " In a crowd, Ada refuses in your place." * self._now.asks_learner
        return terms if self._before else f"{terms} To compare, go back and change a control."

    def _caption(self, name: str, position: SandboxState, other: SandboxState) -> Static:
        differences = "; ".join(position.differences(other))
        return Static(plain(f"{name}  ", "bold $text-primary") + plain(differences), classes="caption")

    def on_mount(self) -> None:
        self.watch_compact()
        self._start()
        if self._paid_for:
            self.previous.present(self._paid_for[1])

    def watch_compact(self) -> None:
        for stage in (self.this, self.previous):
            stage.set_panels(() if self.compact else ("verdict",))

    def on_controls_changed(self) -> None:
        self._start()

    def _start(self, again: bool = False) -> None:
        now = turned(self._now, self.knobs.values)
        if sitting := self._sitting:
            if setup := self.this.rendered(lambda: sitting.render(now)):
                (self.this.run if again else self.this.preview)(setup)
        else:
            self.this.run_rendered(now.render, again)
            before = self._before and turned(self._before, self.knobs.values)
            if before and (setup := self.previous.rendered(before.render)):
                self.previous.preview(setup)
        self.refresh_bindings()

    def on_run_display_spent(self, event: RunDisplay.Spent) -> None:
        if self._sitting:
            self._sitting.charge(event.usd, event.model)
            self.status = self._sitting.status

    def on_run_display_finished(self, event: RunDisplay.Finished) -> None:
        if event.stage is self.this and event.outcome is self.this.outcome:
            if self._sitting:
                self._sitting.last_crowd = self._now, event.outcome
            elif self._before:
                # One crowd at a time: two at once would double the memory and finish no sooner.
                self.previous.run_rendered(turned(self._before, self.knobs.values).render)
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
            self.dismiss(self.knobs.values)
