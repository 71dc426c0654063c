"""Runs full garbage collections while the learner is idle, so that they do not delay a key press."""

import gc

from textual.message_pump import MessagePump

from whiteboard_tui.ui.textual_internals import clear_paint_caches

QUIET_SECONDS = 1.0
DUE_AFTER = 2
"""Collections of the middle generation. Garbage that piles up for longer raises the app's memory for good."""
OVERDUE_AFTER = 20
"""Collect anyway during continuous input: Python rarely returns memory to the system."""


class IdleGarbageCollector:
    """A full collection pauses the app for 0.1 s, and by default is triggered by painting a screen."""

    def __init__(self, owner: MessagePump) -> None:
        self._timer = owner.set_interval(QUIET_SECONDS, self._collect_if_due)
        self._thresholds = gc.get_threshold()
        gc.set_threshold(*self._thresholds[:2], OVERDUE_AFTER)
        if not gc.isenabled():
            # The launch turned collection off. Without this, the first one would visit every module.
            gc.freeze()
            gc.enable()

    def postpone(self) -> None:
        self._timer.reset()

    def close(self) -> None:
        gc.set_threshold(*self._thresholds)

    def _collect_if_due(self) -> None:
        if gc.get_count()[2] >= DUE_AFTER:
            collect_garbage()


def collect_garbage() -> None:
    clear_paint_caches()
    gc.collect()
