"""Frees memory while the learner reads, not while they wait for a key to take effect."""

import gc

from textual.message_pump import MessagePump

from whiteboard_tui.ui.textual_internals import clear_styles_cache

QUIET_SECONDS = 1.0
DUE_AFTER = 10
"""Collections of the middle generation, after which Python would make a full one."""
OVERDUE_AFTER = 20
"""Keys that never pause get a full one anyway: memory that has once been taken is seldom given back."""


class IdleGarbageCollector:
    """A full collection stops the app for a tenth of a second, and painting a screen is what sets one off."""

    def __init__(self, owner: MessagePump) -> None:
        self._timer = owner.set_interval(QUIET_SECONDS, self._collect_if_due)
        self._thresholds = gc.get_threshold()
        gc.set_threshold(*self._thresholds[:2], OVERDUE_AFTER)

    def postpone(self) -> None:
        self._timer.reset()

    def close(self) -> None:
        gc.set_threshold(*self._thresholds)

    def _collect_if_due(self) -> None:
        if gc.get_count()[2] >= DUE_AFTER:
            collect_garbage()


def collect_garbage() -> None:
    clear_styles_cache()
    gc.collect()
