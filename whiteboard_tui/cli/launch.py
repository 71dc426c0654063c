"""Opening the app from a command."""

import gc
import sys
from typing import Any

from whiteboard_tui.cli.last_write import last_write
from whiteboard_tui.course.course import Course
from whiteboard_tui.errors import InputError

THREAD_SWITCH_SECONDS = 0.0005


def launch(course: Course, destination: str, profile: str | None = None, **arguments: Any) -> None:
    """Run the app, starting on `destination`, whose screen is given `arguments`."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout and sys.stdout.isatty()):
        raise InputError(
            "the app needs a terminal, and its input or output is not one. Run it without a pipe or "
            "redirection, or use `whiteboard run` or `whiteboard quiz --plain`, which need none."
        )
    # Starting makes many objects and little garbage. The app turns collection on after its first frame.
    gc.disable()
    # A thread writes each frame to the terminal, and by default would wait 5 ms for each of its turns.
    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
    try:
        from whiteboard_tui.ui.app import WhiteboardApp

        app = WhiteboardApp(course, destination, arguments, profile=profile)
        with last_write(app.unsaved.save, ask=False):
            error = app.run()
    finally:
        gc.enable()
    if error:
        raise error
    if app.return_code:
        sys.exit(app.return_code)
    if app.store.has_read_answers:
        from whiteboard_tui.progress.advice_summary import suggestion

        # The log is in memory now, so the next launch need not read it.
        suggestion(course, app.store)
