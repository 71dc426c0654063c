"""What every screen and dialog has in common."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from textual import events, getters
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.reactive import var
from textual.screen import ModalScreen
from textual.signal import Signal
from textual.widget import Widget

from whiteboard_tui.ui import keys
from whiteboard_tui.ui.base_app import BaseApp
from whiteboard_tui.ui.command import Command
from whiteboard_tui.ui.text import plain
from whiteboard_tui.ui.textual_internals import PaintOnceScreen
from whiteboard_tui.ui.widgets.backdrop import Backdrop
from whiteboard_tui.ui.widgets.bars import KeyBar, TitleBar

T = TypeVar("T")

FULL_LAYOUT_COLUMNS = 100
FULL_LAYOUT_ROWS = 30


class BaseScreen(PaintOnceScreen[Any], Backdrop):
    """A title bar, the widgets of `compose_body`, and the keys.

    `HELP` on the screen and on any widget is what `?` shows. A widget whose help changes has a
    `help_text` attribute instead.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "leave", "back", tooltip="Leave this screen"),
        Binding("question_mark", "app.help", "help", tooltip="Explain this screen"),
        keys.QUIT.bind("app.quit", "quit", "Quit Whiteboard"),
        Binding("colon", "app.command_palette", "commands", tooltip="Search every command (also ctrl+p)"),
    ]
    ALLOW_IN_MAXIMIZED_VIEW = "TitleBar, KeyBar, .-textual-system"
    BREADCRUMBS: ClassVar[tuple[str, ...]] = ()

    if TYPE_CHECKING:
        app = getters.app(BaseApp)

    breadcrumbs: var[tuple[str, ...]] = var(())
    status = var("")
    compact = var(False, toggle_class="-compact")

    @cached_property
    def zoom_signal(self) -> Signal[Widget | None]:
        """A widget that watched `maximized` instead would live as long as the screen."""
        return Signal(self, "zoom")

    def watch_maximized(self, maximized: Widget | None) -> None:
        self.zoom_signal.publish(maximized)

    def compose(self) -> ComposeResult:
        self.breadcrumbs = self.breadcrumbs or self.BREADCRUMBS
        self._measure()
        yield TitleBar().data_bind(BaseScreen.breadcrumbs, BaseScreen.status)
        yield from self.compose_body()
        yield KeyBar()

    def compose_body(self) -> ComposeResult:
        yield from ()

    async def on_event(self, event: events.Event) -> None:
        # When several screens close at once, those in between are resumed after their widgets have gone.
        gone = isinstance(event, events.ScreenResume) and not (
            self.app.is_running and self in self.app.screen_stack
        )
        if not gone:
            await super().on_event(event)

    def on_resize(self, event: events.Resize) -> None:
        self._measure()

    def _measure(self) -> None:
        width, height = self.app.size
        self.compact = width < FULL_LAYOUT_COLUMNS or height < FULL_LAYOUT_ROWS

    def commands(self) -> Iterable[Command]:
        """What the palette offers here, beside this screen's keys."""
        return ()

    def action_leave(self) -> None:
        if self.is_active and len(self.app.screen_stack) > 1:
            self.dismiss()

    def action_zoom(self) -> None:
        """Fill the screen with the focused panel, or put it back. Screens with panels bind `z` to this."""
        if self.maximized is not None:
            self.minimize()
            return
        around = self.focused.ancestors_with_self if self.focused else []
        for node in (*around, *self.query("PanelGroup")):
            if isinstance(node, Widget) and node is not self and node.allow_maximize:
                self.maximize(node)
                return


class Dialog(ModalScreen[T | None]):
    """A titled box over the current screen. Escape dismisses it with None."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "leave", "close")]

    if TYPE_CHECKING:
        app = getters.app(BaseApp)

    heading = ""
    large = False

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog -large" if self.large else "dialog") as box:
            box.border_title = plain(self.heading)
            yield from self.compose_body()
        yield KeyBar()

    def compose_body(self) -> ComposeResult:
        yield from ()

    def answer(self, result: T | None) -> None:
        """Dismiss once, even if more keys or clicks are queued."""
        if self.is_active:
            self.dismiss(result)

    def action_leave(self) -> None:
        self.answer(None)
