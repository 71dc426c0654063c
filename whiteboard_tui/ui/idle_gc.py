"""Runs full garbage collections while the learner is idle, so that they do not delay a key press."""

import gc
import math
import sys
from time import monotonic

from textual.message_pump import MessagePump

from whiteboard_tui.ui.textual_internals import clear_paint_caches

CHECK_SECONDS = 0.25
QUIET_SECONDS = 0.5
LONG_QUIET_SECONDS = 20
WORKING_BLOCKS = 500
"""Blocks of memory allocated between two checks. A screen that loads, or a class that votes, is not idle."""
DUE_BLOCKS = 5_000
"""Blocks allocated since the last collection. A removed widget is freed only by a full one."""
OVERDUE_BLOCKS = 50_000
"""Collect anyway during continuous input: Python rarely returns memory to the system."""
FREEZE_BLOCKS = 40_000
"""This much that outlives collections is mostly modules and content, which later ones need not visit."""
BACKSTOP = 1000
"""Python's own threshold for a full collection, set so high that it is reached only if the timer stalls."""


class IdleGarbageCollector:
    """By default, a full collection visits every object, and is triggered in the middle of a step."""

    def __init__(self, owner: MessagePump) -> None:
        self._timer = owner.set_interval(CHECK_SECONDS, self._check)
        self._thresholds = gc.get_threshold()
        self._blocks = self._last_seen = sys.getallocatedblocks()
        self._last_input = monotonic()
        self._may_hold_garbage = False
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

    def _check(self) -> None:
        if not gc.isenabled():
            return  # a paint is being held
        before, self._last_seen = self._last_seen, sys.getallocatedblocks()
        working = abs(self._last_seen - before) >= WORKING_BLOCKS
        quiet = 0 if working else monotonic() - self._last_input
        grown = min(before, self._last_seen) - self._blocks
        if grown >= (DUE_BLOCKS if quiet > QUIET_SECONDS else OVERDUE_BLOCKS):
            self._collect()
            if self._blocks - self._frozen_blocks >= FREEZE_BLOCKS:
                self._freeze()
                self._may_hold_garbage = True
        elif self._may_hold_garbage and quiet > LONG_QUIET_SECONDS:
            # Freezing also keeps the widgets that were on screen. Finding them takes about 0.1 s.
            gc.unfreeze()
            self._collect()
            self._freeze()
            self._may_hold_garbage = False

    def _collect(self) -> None:
        collect_garbage()
        self._blocks = self._last_seen = sys.getallocatedblocks()

    def _freeze(self) -> None:
        gc.freeze()
        self._frozen_blocks = self._blocks


def collect_garbage() -> None:
    clear_paint_caches()
    gc.collect()
