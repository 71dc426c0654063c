"""The only module that uses Textual's private names. tests/ui/test_textual_internals.py checks them."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import TypeVar

from textual import work
from textual.app import App
from textual.css.query import NoMatches
from textual.screen import Screen
from textual.strip import Strip

T = TypeVar("T")

LONGEST_HOLD_SECONDS = 0.25
NAP_SECONDS = 0.001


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
        deadline = monotonic() + LONGEST_HOLD_SECONDS
        try:
            while self.is_attached and self.is_current and monotonic() < deadline:
                if await _loop_is_busy() or self.app._batch_count:
                    continue
                if not (self._layout_required or self._scroll_required or self._has_work_after_layout()):
                    break
                self._on_timer_update()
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

    def _has_work_after_layout(self) -> bool:
        return bool(self._repaint_required or self._dirty_widgets or self._callbacks)

    def _compositor_refresh(self) -> None:
        if self._after_paint is not None:
            # The compositor keeps their regions until it next paints.
            self._dirty_widgets.clear()
        else:
            super()._compositor_refresh()


async def _loop_is_busy() -> bool:
    """Whether other tasks are still waiting to run after a short sleep. asyncio has no public way to ask."""
    await asyncio.sleep(NAP_SECONDS)
    return bool(getattr(asyncio.get_running_loop(), "_ready", ()))


def clear_paint_caches() -> None:
    """Textual 8 keeps the painted lines of its last 1,024 widgets, removed or not, and 16,384 styles."""
    # If a later release drops a cache, the app must still run.
    with suppress(ImportError, AttributeError):
        from textual._styles_cache import StylesCache

        StylesCache.get_inner_outer.cache_clear()
        Strip.render_ansi.cache_clear()
