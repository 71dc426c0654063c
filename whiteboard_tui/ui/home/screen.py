"""The first screen: what Whiteboard is, where to go, and where to start."""

import asyncio
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.reactive import reactive
from textual.widgets import Static

from whiteboard_tui.progress.advice_summary import kept_suggestion, suggestion
from whiteboard_tui.ui import keys
from whiteboard_tui.ui.destinations import DESTINATIONS
from whiteboard_tui.ui.home.banner import Banner
from whiteboard_tui.ui.text import plain
from whiteboard_tui.ui.themes import next_theme
from whiteboard_tui.ui.widgets.backdrop import Backdrop
from whiteboard_tui.ui.widgets.base_screen import BaseScreen
from whiteboard_tui.ui.widgets.one_line import OneLine
from whiteboard_tui.ui.widgets.open_lab import open_lab

MAIN = ("story", "sandbox", "quiz")
MORE = ("exam-soon", "challenge", "progress", "present", "reference")
MENU = MAIN + MORE


class DestinationButton(OneLine, can_focus=True):
    """Opens one destination."""

    ALLOW_SELECT = False
    ALLOW_MAXIMIZE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,space", "open", "open")]

    hint = reactive("")

    def __init__(self, destination: str) -> None:
        super().__init__(id=destination, classes="card box" if destination in MAIN else "row")
        self.destination = destination
        self.number = MENU.index(destination) + 1
        self.place = DESTINATIONS[destination]
        self.help_text = f"**{self.place.title}.** {self.place.summary}."
        if destination in MAIN:
            self.border_title = f"{self.number} {self.place.title}"

    def render(self) -> Content:
        if self.destination in MAIN:
            return Content.assemble(self.place.summary, "\n", plain(self.hint, "bold $text-accent"))
        return Content.assemble(
            ("▸ " if self.has_focus else "  ", "$text-primary"),
            (f"{self.number} ", "$text-muted"),
            (f"{self.place.title:<13}", "bold $text-primary" if self.has_focus else "bold"),
            (self.place.summary, "$text-muted"),
        )

    async def on_click(self) -> None:
        await self.action_open()

    async def action_open(self) -> None:
        await self.run_action(f"screen.open({self.destination!r})")


class HomeScreen(BaseScreen):
    HELP = """
    Whiteboard prepares you for the Claude Certified Architect – Foundations exam. The story starts with when
    a rule belongs in the prompt and when in a hook. The quiz and the full mock cover all 30 tasks.

    Hooks and permissions run on the real Agent SDK runtime, on this machine. The agent, Blob, is a
    scripted model, so you need no key and no network.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "move('down')", "move", key_display="↑↓", tooltip="Move between the places"),
        Binding("up", "move('up')", show=False),
        Binding("right", "app.focus_next", show=False),
        Binding("left", "app.focus_previous", show=False),
        keys.JUMP.bind("follow_advice", "next", "Do the suggested next thing"),
        keys.THEME.bind("next_theme", "theme", "Switch between dark, light and high contrast"),
        *(Binding(str(number), f"open({name!r})", show=False) for number, name in enumerate(MENU, 1)),
    ]
    AUTO_FOCUS = "#story"

    def __init__(self) -> None:
        super().__init__()
        self._advice = ""
        self._buttons = {name: DestinationButton(name) for name in MENU}
        self._banner = Banner()
        self._suggestion = Static(id="suggestion")
        self._has_been_shown = False

    def compose_body(self) -> ComposeResult:
        self.status = f"profile: {self.app.profile}" if self.app.profile else "offline · no key needed"
        with Backdrop(id="front"):
            yield self._banner
            with Horizontal(id="cards"):
                yield from (self._buttons[name] for name in MAIN)
            yield from (self._buttons[name] for name in MORE)
            yield self._suggestion
        self._advice = kept_suggestion(self.app.course, self.app.store) or ""
        self._suggest()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"leave": False, "follow_advice": bool(self._advice)}.get(action, True)

    def watch_compact(self) -> None:
        self._banner.redraw()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        # Its widgets were styled a moment ago, and Textual would style them again before the first frame.
        event.refresh_styles &= self._has_been_shown
        self._has_been_shown = True
        self._suggest()
        self.call_after_refresh(self.run_worker, self._seek_advice, exclusive=True)

    async def _seek_advice(self) -> None:
        if self.is_active:
            self._advice = await asyncio.to_thread(suggestion, self.app.course, self.app.store)
            self._suggest()
            self.refresh_bindings()

    def _suggest(self) -> None:
        place = self.app.store.get("story.place")
        label = str(place.get("label", "")) if isinstance(place, dict) else ""
        self._buttons["story"].hint = "Continue ▸" if label else "" if self._advice else "Start here ▸"
        lines = [_offer("1", f"Continue the story: {label}")] if label else []
        lines += [_offer(keys.JUMP.key, self._advice)] if self._advice else []
        welcome = Content.assemble(
            "New here? Press ", ("enter", "bold $text-primary"), " to start the story."
        )
        self._suggestion.update(Content("\n").join(lines) or welcome)

    def action_follow_advice(self) -> None:
        if self._advice and self.is_active:
            from whiteboard_tui.progress.advice import next_step

            advice = next_step(self.app.course, self.app.store)
            if advice.practice:
                self.app.go("quiz", practice=advice.practice)
            elif advice.lab:
                open_lab(self.app, advice.lab)
            else:
                self.app.go(advice.destination)

    def action_open(self, destination: str) -> None:
        if self.is_active:
            self._buttons[destination].focus()
            self.app.go(destination)

    def action_move(self, direction: str) -> None:
        rows = (MAIN[0], *MORE)
        here = rows.index(self.focused.id) if self.focused and self.focused.id in MORE else 0
        self._buttons[rows[(here + (1 if direction == "down" else -1)) % len(rows)]].focus()

    def action_next_theme(self) -> None:
        self.app.choose_theme(next_theme(self.app.theme))


def _offer(key: str, text: str) -> Content:
    return Content.assemble((key, "bold $text-primary"), " ", plain(text))
