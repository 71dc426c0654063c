"""The app: it opens the first screen, the palette and the help, and guards against early input."""

import asyncio
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.errors import NoWidget
from textual.geometry import Size
from textual.screen import Screen

from whiteboard_tui.course.course import Course
from whiteboard_tui.errors import WhiteboardError
from whiteboard_tui.ui.base_app import BaseApp
from whiteboard_tui.ui.command import Command
from whiteboard_tui.ui.destinations import DESTINATIONS
from whiteboard_tui.ui.idle_gc import IdleGarbageCollector
from whiteboard_tui.ui.textual_internals import PaintOnceScreen

if TYPE_CHECKING:
    from whiteboard_tui.engine.engine import Engine

SMALLEST = Size(48, 14)


class WhiteboardApp(BaseApp):
    """Exits with an error as its result when the first screen cannot be opened."""

    TITLE = "Whiteboard"
    CSS_PATH: ClassVar = ["app.tcss", "home/home.tcss"]
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+p", "command_palette", "commands", show=False, priority=True),
    ]

    def __init__(
        self,
        course: Course,
        destination: str = "home",
        arguments: Mapping[str, Any] | None = None,
        *,
        profile: str | None = None,
        engine: "Engine | None" = None,
        warm: bool = True,
    ) -> None:
        super().__init__(course, profile, engine, warm)
        self._first = destination, arguments or {}
        self._idle_gc: IdleGarbageCollector | None = None

    async def on_event(self, event: events.Event) -> None:
        """Delays input until a new screen is mounted, and drops mouse events on a removed widget."""
        if isinstance(event, events.Resize):
            # Textual cannot wrap text that is left no columns, so a tiny terminal shows only a corner.
            event.size = event.virtual_size = Size(*map(max, event.size, SMALLEST))
        elif isinstance(event, events.InputEvent):
            self.inputs += isinstance(event, events.Key | events.MouseDown) and not event.is_forwarded
            if self._idle_gc:
                self._idle_gc.postpone()
            while self.screen_stack and not self.screen.is_mounted and self.return_code is None:
                await asyncio.sleep(0.002)
            if not self.screen_stack or (isinstance(event, events.MouseEvent) and self._stale_at(event)):
                return
            if isinstance(event, events.Key | events.MouseUp) and isinstance(self.screen, PaintOnceScreen):
                self.screen.paint_once()
        await super().on_event(event)

    def _stale_at(self, event: events.MouseEvent) -> bool:
        try:
            return not event.is_forwarded and not self.get_widget_at(event.x, event.y)[0].is_attached
        except NoWidget:
            return False

    def action_command_palette(self) -> None:
        from whiteboard_tui.ui.palette.commands import CommandIndex
        from whiteboard_tui.ui.palette.screen import Palette

        def run_chosen(command: Command | None) -> None:
            if command and screen.is_active:
                command.run()

        # The palette can leave a screen, and a dialog must not be left without its answer.
        if not (screen := self.screen).is_modal:
            self.push_screen(Palette(CommandIndex(self)), run_chosen)

    async def action_quit(self) -> None:
        if not (problems := self.unsaved.save()):
            self.exit()
            return
        from whiteboard_tui.ui.quit_dialog import QuitDialog

        if not isinstance(self.screen, QuitDialog):
            self.push_screen(QuitDialog(problems), lambda leave: self.exit() if leave else None)

    def action_help(self) -> None:
        from whiteboard_tui.ui.help.screen import HelpScreen

        self.push_screen(HelpScreen(self.screen))

    def get_default_screen(self) -> Screen[Any]:
        return DESTINATIONS["home"].screen_class()()

    def on_mount(self) -> None:
        destination, arguments = self._first
        try:
            if destination != "home":
                self.push_screen(DESTINATIONS[destination].screen_class()(**arguments))
        except WhiteboardError as error:
            self.exit(error)
        if self.course.notices:
            self.notify("\n".join(self.course.notices), severity="warning", timeout=12, markup=False)

    def on_ready(self) -> None:
        # Textual also calls the base class's handlers, so none of these calls `super`.
        self._idle_gc = IdleGarbageCollector(self)

    async def on_unmount(self) -> None:
        if self._idle_gc:
            self._idle_gc.close()
