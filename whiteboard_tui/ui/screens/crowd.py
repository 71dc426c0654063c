"""A crowd run: this setup, and beside it the previous one, meeting the same customers."""

from collections.abc import Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from whiteboard_tui.ui.live.controls import Controls
from whiteboard_tui.ui.live.stage import Stage
from whiteboard_tui.ui.sandbox.knobs import KNOBS, turned
from whiteboard_tui.ui.sandbox.position import Position
from whiteboard_tui.ui.screens.base import BaseScreen
from whiteboard_tui.ui.text import plain


class CrowdScreen(BaseScreen):
    """Dismisses with the knobs as they were left."""

    CSS_PATH = "../styles/crowd.tcss"
    HELP = """
    **A crowd run** sends many customers, fair and unfair, through your setup. To compare two setups,
    go back, change a control and press `c` again.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("k", "cancel", "cancel", tooltip="Stop the crowd where it is"),
        Binding("r", "run", "run", tooltip="Run the crowd again"),
        Binding("z", "zoom", "zoom", tooltip="Fill the screen with the focused panel"),
    ]

    def __init__(self, now: Position, before: Position | None, knobs: Mapping[str, object]) -> None:
        super().__init__()
        self.trail = ("Sandbox", now.template.title, "Crowd")
        self.knobs = Controls(now.template.model_copy(update={"toggles": KNOBS}), knobs)
        self.knobs.border_title = "The crowd"
        self._now, self._before = now, before
        self.this, self.previous = Stage(()), Stage(())

    def compose_body(self) -> ComposeResult:
        with Horizontal(id="top"):
            yield self.knobs
            yield Static(self._explanation(), id="about", markup=False)
        with Horizontal():
            if self._before:
                yield Vertical(self._caption("Before", self._before, self._now), self.previous)
            yield Vertical(self._caption("Now", self._now, self._before or self._now), self.this)

    def _explanation(self) -> str:
        assumed = "The slip rate is your assumption. The gate is real."
        return assumed if self._before else f"{assumed} To compare, go back, change a control and press c."

    def _caption(self, name: str, position: Position, other: Position) -> Static:
        differences = "; ".join(position.differences(other))
        return Static(plain(f"{name}  ", "bold $text-primary") + plain(differences), classes="caption")

    def on_mount(self) -> None:
        self.watch_compact()
        self._start()

    def watch_compact(self) -> None:
        for stage in (self.this, self.previous):
            stage.set_panels(() if self.compact else ("verdict",))

    def on_controls_changed(self) -> None:
        self._start()

    def _start(self, again: bool = False) -> None:
        self.this.run(turned(self._now, self.knobs.values).render(), again)
        if self._before:
            self.previous.preview(turned(self._before, self.knobs.values).render())
        self.refresh_bindings()

    def on_stage_finished(self, event: Stage.Finished) -> None:
        # One crowd at a time: two at once would double the memory and finish no sooner.
        if self._before and event.stage is self.this and event.outcome is self.this.outcome:
            self.previous.run(turned(self._before, self.knobs.values).render())
        self.refresh_bindings()

    def on_stage_failed(self) -> None:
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
