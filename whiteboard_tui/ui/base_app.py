"""What every screen may ask of the app: its services, navigation and preferences."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING, Any

from textual.screen import Screen

from whiteboard_tui.course.course import Course
from whiteboard_tui.errors import WhiteboardError
from whiteboard_tui.progress.store import Store
from whiteboard_tui.ui.destinations import DESTINATIONS
from whiteboard_tui.ui.textual_internals import QuitSafeApp
from whiteboard_tui.ui.themes import DARK, THEMES
from whiteboard_tui.unsaved import Unsaved

if TYPE_CHECKING:
    from whiteboard_tui.engine.engine import Engine
    from whiteboard_tui.engine.setup import Setup

REMEMBERED_RUNS = 32
"""Enough to go back through a chapter. Each takes about 60 kB."""


class BaseApp(QuitSafeApp[WhiteboardError]):
    """Screens and widgets use this type, not `WhiteboardApp`, which imports them."""

    def __init__(self, course: Course, profile: str | None, engine: "Engine | None", warm: bool) -> None:
        super().__init__()
        self.course = course
        self.profile = profile
        self.inputs = 0
        """How many keys and clicks have come. Motion ends when this changes, and so consumes no key."""
        self._engine = engine
        self._owns_engine = engine is None
        self._warm = warm
        for theme in THEMES.values():
            self.register_theme(theme)
        self.store = Store.open(profile, self._warn)
        self.unsaved = Unsaved()
        self.unsaved.writes[self.store] = self.store.last_write
        preferences = self.store.values()
        self.theme = next((name for name in THEMES if name == preferences.get("theme")), DARK.name)
        self.stylesheet.set_variables(self.get_css_variables())
        self._styled_with = self.theme
        if preferences.get("animation") is False:
            self.animation_level = "none"

    @property
    def engine(self) -> "Engine":
        if self._engine is None:
            from whiteboard_tui.engine.engine import Engine

            self._engine = Engine(REMEMBERED_RUNS)
        return self._engine

    @property
    def animated(self) -> bool:
        """False when the learner has turned animation off: show the end state at once."""
        return self.animation_level != "none"

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return {name: DARK.variables[name] for name in ("line", "blob", "ada", "kai", "customer")}

    def get_css_variables(self) -> dict[str, str]:
        """Textual first asks for those of its own theme, which is never shown."""
        return {} if self.theme not in THEMES else super().get_css_variables()

    def refresh_css(self, animate: bool = True) -> None:
        """Setting the first theme would parse every stylesheet a second time before the first frame."""
        if self.theme != self._styled_with:
            self._styled_with = self.theme
            super().refresh_css(animate)

    def on_ready(self) -> None:
        if self._warm:
            self.run_worker(self._warm_engine(), group="warm")

    async def _warm_engine(self) -> None:
        await asyncio.to_thread(import_module, "whiteboard_tui.engine.engine")
        # A screen that needs the runtime says why it cannot run; the others work without it.
        with suppress(WhiteboardError):
            await self.engine.warm()

    def run_ahead(self, setups: "Iterable[Setup]", expected: "Setup | None" = None) -> None:
        """Run these in advance, so that their results are cached, and start a runtime for `expected`."""
        if self._warm:
            self.engine.run_ahead(setups, expected)

    async def on_unmount(self) -> None:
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
            if self.screen_stack[-2] is screen:
                self.screen.dismiss()
            else:
                # Its opener is closing too, and would get the result after its widgets have gone.
                self.pop_screen()

    def choose_theme(self, name: str) -> None:
        self.theme = name
        self.store.set("theme", name)

    def choose_animation(self, on: bool) -> None:
        self.animation_level = "full" if on else "none"
        self.store.set("animation", on)

    def _warn(self, problem: str) -> None:
        self.notify(problem, severity="warning", timeout=12, markup=False)
