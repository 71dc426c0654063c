"""What handwritten code prints becomes part of its trace, up to a limit."""

import io
import sys

from whiteboard_tui.engine import events
from whiteboard_tui.engine.worker.recorder import Recorder

MAX_LINES = 40
MAX_WIDTH = 400


class Prints(io.TextIOBase):
    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        self._line = ""
        self._lines = 0

    def write(self, text: str) -> int:
        if self._lines <= MAX_LINES:
            *complete, rest = (self._line + text).split("\n", MAX_LINES + 1)
            self._line = rest[:MAX_WIDTH]
            for line in complete[: MAX_LINES + 1 - self._lines]:
                self._lines += 1
                shown = (
                    line[:MAX_WIDTH]
                    if self._lines <= MAX_LINES
                    else f"(Only the first {MAX_LINES} lines are kept.)"
                )
                self._recorder.emit(events.Notice(tag="printed", text=shown))
        return len(text)


def capture_prints(recorder: Recorder) -> None:
    """Only for a worker that is used once."""
    sys.stdout = Prints(recorder)
