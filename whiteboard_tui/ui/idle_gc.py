"""Runs full garbage collections while the learner is idle, so that they do not delay a key press."""

import gc
import math
import sys
from time import monotonic

from textual.message_pump import MessagePump

from whiteboard_tui.ui.textual_internals import clear_paint_caches

CHECK_SECONDS = 0.25
QUIET_SECONDS = 0.5
WORKING_BLOCKS = 500
DUE_BLOCKS = 5_000
"""Blocks of memory allocated since the last collection. A removed widget is freed only by a full one."""
OVERDUE_BLOCKS = 50_000
"""Collect anyway during continuous input: Python rarely returns memory to the system."""
REFREEZE_BLOCKS = 40_000
"""This much that outlives collections is mostly modules and content, which later ones need not visit."""
BACKSTOP = 1000
"""Python's own threshold for a full collection, set so high that it is reached only if the timer stalls."""


class IdleGarbageCollector:
    """By default, a full collection visits every object, and is triggered in the middle of a step."""

    def __init__(self, owner: MessagePump) -> None:
        self._timer = owner.set_interval(CHECK_SECONDS, self._collect_if_due)
        self._thresholds = gc.get_threshold()
        self._blocks = self._last_seen = sys.getallocatedblocks()
        self._last_input = monotonic()
        gc.set_threshold(*self._thresholds[:2], BACKSTOP)
        # Only the launch turns collection off. An app that shares its process freezes nothing.
        self._frozen_blocks = math.inf if gc.isenabled() else self._blocks
        if not gc.isenabled():
            gc.freeze()
            gc.enable()

    def postpone(self) -> None:
        self._last_input = monotonic()

    def close(self) -> None:
        self._timer.stop()
        gc.set_threshold(*self._thresholds)

    def _collect_if_due(self) -> None:
        if not gc.isenabled():
            return  # a paint is being held
        before, self._last_seen = self._last_seen, sys.getallocatedblocks()
        # A screen that is loading, or a class that is voting, keeps the app busy without any input.
        working = abs(self._last_seen - before) >= WORKING_BLOCKS
        quiet = monotonic() - self._last_input >= QUIET_SECONDS and not working
        grown = min(before, self._last_seen) - self._blocks
        if grown >= (DUE_BLOCKS if quiet else OVERDUE_BLOCKS):
            collect_garbage()
            self._blocks = self._last_seen = sys.getallocatedblocks()
        elif quiet and self._blocks - self._frozen_blocks >= REFREEZE_BLOCKS:
            self._refreeze()

    def _refreeze(self) -> None:
        """The widgets on screen are frozen too, and are freed the next time. That is at most one set."""
        gc.unfreeze()
        collect_garbage()
        gc.freeze()
        self._blocks = self._last_seen = self._frozen_blocks = sys.getallocatedblocks()


def collect_garbage() -> None:
    clear_paint_caches()
    gc.collect()
