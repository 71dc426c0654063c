"""The app: it owns the engine and the store, and moves between screens."""

import asyncio
from collections.abc import Iterable, Mapping
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.css.query import NoMatches
from textual.errors import NoWidget
from textual.geometry import Size
from textual.screen import Screen

from whiteboard_tui.errors import WhiteboardError
from whiteboard_tui.progress.store import Store
from whiteboard_tui.ui.destinations import DESTINATIONS
from whiteboard_tui.ui.idle_gc import IdleGarbageCollector
from whiteboard_tui.ui.themes import DARK, THEMES

if TYPE_CHECKING:
    from whiteboard_tui.engine.engine import Engine
    from whiteboard_tui.engine.setup import Setup
    from whiteboard_tui.ui.palette.commands import Command

SMALLEST = Size(48, 14)


class WhiteboardApp(App[WhiteboardError]):
    """Exits with an error as its result when the first screen cannot be opened."""

    TITLE = "Whiteboard"
    CSS_PATH: ClassVar = ["app.tcss", "home/home.tcss"]
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+p", "command_palette", "commands", show=False, priority=True),
    ]

    def __init__(
        self,
        destination: str = "home",
        arguments: Mapping[str, Any] | None = None,
        *,
        profile: str | None = None,
        engine: "Engine | None" = None,
        warm: bool = True,
    ) -> None:
        super().__init__()
        self.profile = profile
        self._first = destination, arguments or {}
        self._engine = engine
        self._owns_engine = engine is None
        self._warm = warm
        self._sweeper: IdleGarbageCollector | None = None
        for theme in THEMES.values():
            self.register_theme(theme)
        self.store = Store.open(profile, self._warn)
        preferences = self.store.values()
        self.theme = next((name for name in THEMES if name == preferences.get("theme")), DARK.name)
        if preferences.get("animation") is False:
            self.animation_level = "none"

    @property
    def engine(self) -> "Engine":
        if self._engine is None:
            from whiteboard_tui.engine.engine import Engine

            self._engine = Engine()
        return self._engine

    @property
    def animated(self) -> bool:
        """False when the learner has turned animation off: show the end state at once."""
        return self.animation_level != "none"

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return {name: DARK.variables[name] for name in ("line", "blob", "ada", "kai", "customer")}

    async def on_event(self, event: events.Event) -> None:
        """Input can outrun the screen. It waits for one that is opening, and skips a removed widget."""
        if isinstance(event, events.Resize):
            # Textual cannot wrap text that is left no columns, so a tiny terminal shows only a corner.
            event.size = event.virtual_size = Size(*map(max, event.size, SMALLEST))
        elif isinstance(event, events.InputEvent):
            if self._sweeper:
                self._sweeper.postpone()
            while self.screen_stack and not self.screen.is_mounted and self.return_code is None:
                await asyncio.sleep(0.002)
            if not self.screen_stack or (isinstance(event, events.MouseEvent) and self._stale_at(event)):
                return
        await super().on_event(event)

    def _stale_at(self, event: events.MouseEvent) -> bool:
        try:
            return not event.is_forwarded and not self.get_widget_at(event.x, event.y)[0].is_attached
        except NoWidget:
            return False

    def _handle_exception(self, error: Exception) -> None:
        """Textual mounts nothing after a quit, so whatever was still opening finds its widgets missing."""
        if not (self._exit and isinstance(error, NoMatches)):
            super()._handle_exception(error)

    def action_command_palette(self) -> None:
        from whiteboard_tui.ui.palette.commands import CommandIndex
        from whiteboard_tui.ui.palette.screen import Palette

        def obey(command: "Command | None") -> None:
            if command and screen.is_active:
                command.run()

        # The palette can leave a screen, and a dialog must not be left without its answer.
        if not (screen := self.screen).is_modal:
            self.push_screen(Palette(CommandIndex(self)), obey)

    def get_default_screen(self) -> Screen[Any]:
        return DESTINATIONS["home"].screen_class()()

    def on_mount(self) -> None:
        destination, arguments = self._first
        try:
            if destination != "home":
                self.push_screen(DESTINATIONS[destination].screen_class()(**arguments))
        except WhiteboardError as error:
            self.exit(error)

    def on_ready(self) -> None:
        self._sweeper = IdleGarbageCollector(self)
        if self._warm:
            self.run_worker(self._warm_engine(), group="warm")

    async def _warm_engine(self) -> None:
        await asyncio.to_thread(import_module, "whiteboard_tui.engine.engine")
        # A screen that needs the runtime says why it cannot run; the others work without it.
        with suppress(WhiteboardError):
            await self.engine.warm()

    def run_ahead(self, setups: "Iterable[Setup]") -> None:
        """Have these ready by the time the learner asks for them."""
        if self._warm:
            self.engine.run_ahead(setups)

    async def on_unmount(self) -> None:
        if self._sweeper:
            self._sweeper.close()
        if self._owns_engine and self._engine is not None:
            await self._engine.close()

    def go(self, destination: str, **arguments: Any) -> None:
        """Open a destination over the current screen, so that escape comes back here."""
        if destination == "home":
            self._return_to(self.screen_stack[0])
            return
        try:
            self.push_screen(DESTINATIONS[destination].screen_class()(**arguments))
        except WhiteboardError as error:
            self.notify(str(error), severity="error", markup=False)

    def visit(self, destination: str) -> None:
        """Like `go`, but returns to the destination if it is already open underneath."""
        wanted = DESTINATIONS[destination].screen_class()
        for screen in reversed(self.screen_stack):
            if type(screen) is wanted:
                self._return_to(screen)
                return
        self.go(destination)

    def _return_to(self, screen: Screen[Any]) -> None:
        # Textual's `pop_until_active` pops later, by when a key may have changed the stack.
        while self.screen is not screen:
            self.screen.dismiss()

    def choose_theme(self, name: str) -> None:
        self.theme = name
        self.store.set("theme", name)

    def choose_animation(self, on: bool) -> None:
        self.animation_level = "full" if on else "none"
        self.store.set("animation", on)

    def _warn(self, problem: str) -> None:
        self.notify(problem, severity="warning", timeout=12, markup=False)
