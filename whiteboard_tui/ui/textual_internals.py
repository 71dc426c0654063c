"""The only module that uses Textual's private names. tests/ui/test_textual_internals.py checks both."""

from contextlib import suppress
from typing import TypeVar

from textual.app import App
from textual.css.query import NoMatches

T = TypeVar("T")


class QuitSafeApp(App[T]):
    """Textual mounts nothing after a quit, so a screen that was still opening cannot find its widgets."""

    def _handle_exception(self, error: Exception) -> None:
        if not (self._exit and isinstance(error, NoMatches)):
            super()._handle_exception(error)


def clear_styles_cache() -> None:
    """Textual 8 keeps the painted lines of its last 1,024 widgets, removed or not, as keys of this cache."""
    # If a later release drops the cache, the app must still run.
    with suppress(ImportError, AttributeError):
        from textual._styles_cache import StylesCache

        StylesCache.get_inner_outer.cache_clear()
