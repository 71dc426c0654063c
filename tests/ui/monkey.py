"""A seeded monkey: it presses keys, clicks, scrolls, pastes and resizes, and never waits for a run."""

import asyncio
from random import Random

from textual import events
from textual.geometry import Size
from textual.widgets import Input, TextArea

from whiteboard_tui.ui.keys import SHORTCUTS

MOVES = ("up", "down", "left", "right", "tab", "shift+tab", "enter", "space")
STRAYS = (*MOVES, "escape", "home", "end", "pageup", "pagedown", "backspace", "delete", "ctrl+p", *"0159é[")
LETTERS = tuple(each.key for each in SHORTCUTS if each.key != "q")
SIZES = ((80, 24), (120, 40), (200, 50), (100, 30), (60, 16), (20, 6), (1, 1))
AWKWARD = (
    "[b]bold[/i] [@click=app.quit]x[/] [/]",
    "ends in a backslash \\",
    "/clear",
    "@agent.py",
    "'single' \"double\" `back` {{ jinja }} {0} %s",
    "one\ntwo\r\n\tthree",
    "👩‍👩‍👧 界 é e\u0301 \u202eright to left",
    "\x1b[2J\x00\x07",
    "(unclosed|*",
    "long " * 2000,
    "x" * 3000,
    "",
    "-1",
    "²",
    "9" * 40,
    "3",
)


class Monkey:
    def __init__(self, app, seed):
        self.app, self.rng = app, Random(seed)
        self.log = []

    async def act(self):
        acts = {self.offered_key: 10, self.move: 5, self.stray_key: 2, self.burst: 2, self.click: 4}
        acts |= {self.scroll: 1, self.resize: 1, self.wait: 1}
        if isinstance(self.app.focused, Input | TextArea):
            acts[self.paste] = 20
        act = self.rng.choices(list(acts), list(acts.values()))[0]
        self.log.append(f"{type(self.app.screen).__name__}: {act.__name__}")
        await act()
        await self._let_the_app_catch_up()

    async def _let_the_app_catch_up(self):
        """The pilot's own pause never ends if a screen closes during it. The timeout catches a frozen app."""
        for _ in range(2):
            reached = asyncio.Event()
            await asyncio.sleep(0.005)
            if self.app.is_running and self.app.call_later(reached.set):
                await asyncio.wait_for(reached.wait(), 60)

    async def rest(self):
        """Wait for a screen that is opening, by way of a key that does nothing."""
        self._send("f24")
        await self._let_the_app_catch_up()

    def _pick(self, choices):
        choice = self.rng.choice(choices)
        self.log[-1] += f" {choice!r:.40}"
        return choice

    def _offered(self):
        """The screen's own keys, and seldom the one that leaves it."""
        active = self.app.screen.active_bindings.items()
        keys = [key for key, each in active if each.binding.tooltip or each.binding.show]
        leave = self.app.screen.is_modal or self.rng.random() < 0.2
        return sorted(key for key in keys if leave or key != "escape") or MOVES

    def _send(self, key):
        self.app.post_message(events.Key(key, key if len(key) == 1 else None))

    async def offered_key(self):
        self._send(self._pick(self._offered()))

    async def move(self):
        self._send(self._pick(MOVES))

    async def stray_key(self):
        self._send(self._pick(STRAYS + LETTERS))

    async def burst(self):
        """Keys that arrive faster than the screen can change: a held key, or typing ahead."""
        keys = [self._pick([*self._offered(), *MOVES, "escape"]) for _ in range(self.rng.choice((1, 4)))]
        for key in keys * (6 // len(keys)):
            self._send(key)

    async def paste(self):
        self.app.post_message(events.Paste(self._pick(AWKWARD)))
        if self.rng.random() < 0.7:
            self._send("enter")

    async def click(self):
        for _ in range(self._pick((1, 1, 2))):
            self._mouse(events.MouseMove, events.MouseDown, events.MouseUp)

    async def scroll(self):
        self._mouse(self._pick((events.MouseScrollUp, events.MouseScrollDown)))

    def _mouse(self, *kinds):
        x, y = (self._pick(range(length)) for length in self.app.size)
        for kind in kinds:
            self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))

    async def resize(self):
        size = Size(*self._pick(SIZES[:3] * 3 + SIZES))
        self.app.post_message(events.Resize(size, size))

    async def wait(self):
        await asyncio.sleep(self._pick((0.05, 0.1, 0.4)))
