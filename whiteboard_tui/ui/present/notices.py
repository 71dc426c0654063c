"""Notifications for the teacher. An error is shown, and the class continues."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from textual.widget import Widget

from whiteboard_tui.errors import InputError


@contextmanager
def notify_on_error(widget: Widget) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        widget.notify(str(error), severity="error", timeout=12, markup=False)


def notify_saved(widget: Widget, paths: Sequence[Path]) -> None:
    names = " and ".join(path.name for path in paths)
    widget.notify(f"Saved {names} in {paths[0].parent}", timeout=12, markup=False)
