"""The only module that uses Textual's private names. tests/ui/test_textual_internals.py checks them."""

import asyncio
import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import TypeVar

from rich.cells import cached_cell_len
from textual import work
from textual.app import App
from textual.css.query import NoMatches
from textual.filter import ANSIToTruecolor
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip
from textual.style import Style

T = TypeVar("T")

LONGEST_HOLD_SECONDS = 0.25
NAP_SECONDS = 0.001
TURNS = 10


class QuitSafeApp(App[T]):
    """Textual mounts nothing after a quit, so a screen that was still opening cannot find its widgets."""

    def _handle_exception(self, error: Exception) -> None:
        if not (self._exit and isinstance(error, NoMatches)):
            super()._handle_exception(error)


class PaintOnceScreen(Screen[T]):
    """After `paint_once`, lays itself out as often as it needs to, and paints only the result.

    A layout resizes widgets, and they ask for another. Textual would wait a frame before each, and paint it.
    """

    _after_paint: list[Callable[[], object]] | None = None
    """None unless the paint is being held."""

    def paint_once(self) -> None:
        if self._after_paint is None:
            self._after_paint = []
            self._paint_when_settled()

    def call_after_paint(self, callback: Callable[[], object]) -> None:
        """Keeps work out of the way of a paint that is being held."""
        if self._after_paint is None:
            self.call_after_refresh(callback)
        else:
            self._after_paint.append(callback)

    @work(group="paint", description="paint")
    async def _paint_when_settled(self) -> None:
        with _no_garbage_collection():
            try:
                await self._settle()
            finally:
                callbacks, self._after_paint = self._after_paint or [], None
            if self.is_attached and self.is_active and not self.app._batch_count:
                self._compositor_refresh()
            else:
                self.refresh()
        # A thread writes the frame to the terminal, and needs its turn first.
        await asyncio.sleep(NAP_SECONDS)
        for callback in callbacks:
            self.call_later(callback)

    async def _settle(self) -> None:
        deadline = monotonic() + LONGEST_HOLD_SECONDS
        while monotonic() < deadline:
            busy = await _loop_stays_busy()
            if not (self.is_attached and self.is_active):
                return
            if busy:
                continue
            if self.app._batch_count:
                await asyncio.sleep(NAP_SECONDS)  # the batch may be waiting for a thread
            elif self._layout_required or self._scroll_required or self._has_work_after_layout():
                super()._on_timer_update()
            else:
                return

    def _has_work_after_layout(self) -> bool:
        return bool(self._repaint_required or self._dirty_widgets or self._callbacks)

    def _on_timer_update(self) -> None:
        # Textual's frame timer would lay out widgets that are still being mounted.
        if self._after_paint is None:
            super()._on_timer_update()

    def _compositor_refresh(self) -> None:
        if self._after_paint is not None:
            # The compositor keeps their regions until it next paints.
            self._dirty_widgets.clear()
        else:
            super()._compositor_refresh()


async def _loop_stays_busy() -> bool:
    """Whether other tasks are still waiting to run after a few turns. asyncio has no public way to ask."""
    for _ in range(TURNS):
        await asyncio.sleep(0)
        if not getattr(asyncio.get_running_loop(), "_ready", ()):
            return False
    return True


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def clear_paint_caches() -> None:
    """Textual 8 keeps the lines of its last 1,024 widgets, removed or not, and thousands of small values."""
    # If a later release drops a cache, the app must still run.
    with suppress(ImportError, AttributeError):
        from textual._styles_cache import StylesCache

        StylesCache.get_inner_outer.cache_clear()
        Strip.render_ansi.cache_clear()
        ANSIToTruecolor.truecolor_style.cache_clear()
        Style.__add__.cache_clear()
        cached_cell_len.cache_clear()
        for method in vars(Region).values():
            if hasattr(method, "cache_clear"):
                method.cache_clear()
