"""When the app collects garbage, and what it leaves out."""

import gc
import weakref
from contextlib import contextmanager
from unittest.mock import Mock

from whiteboard_tui.ui import idle_gc
from whiteboard_tui.ui.idle_gc import DUE_BLOCKS, FREEZE_BLOCKS, OVERDUE_BLOCKS, IdleGarbageCollector


class Cycle:
    def __init__(self, blocks):
        self.itself, self.held = self, [object() for _ in range(blocks)]


@contextmanager
def after_launch(monkeypatch):
    """Yields a function that fires the collector's timer, with or without recent input."""
    gc.collect()
    gc.disable()
    collector = IdleGarbageCollector(owner := Mock())

    def tick(quiet, times=2):
        monkeypatch.setattr(idle_gc, "QUIET_SECONDS", 0 if quiet else 3600)
        for _ in range(times):
            owner.set_interval.call_args.args[1]()

    try:
        yield tick
    finally:
        collector.close()
        gc.unfreeze()


def old_garbage(blocks):
    cycle = Cycle(blocks)
    gc.collect(1)  # from here on, only a full collection frees it
    return weakref.ref(cycle)


def test_a_little_garbage_waits_for_a_pause_and_a_lot_does_not(monkeypatch):
    with after_launch(monkeypatch) as tick:
        little = old_garbage(2 * DUE_BLOCKS)
        tick(quiet=True, times=1)
        assert little(), "memory has only just grown, so the app may still be working"
        tick(quiet=False)
        assert little()
        tick(quiet=True)
        assert not little()
        lot = old_garbage(2 * OVERDUE_BLOCKS)
        tick(quiet=False)
        assert not lot()


def test_what_lasts_is_frozen_and_is_looked_at_again_after_a_long_pause(monkeypatch):
    monkeypatch.setattr(idle_gc, "LONG_QUIET_SECONDS", 3600)
    with after_launch(monkeypatch) as tick:
        screen = Cycle(2 * FREEZE_BLOCKS)
        tick(quiet=True)
        screen = weakref.ref(screen)
        gc.collect()
        tick(quiet=True)
        assert screen()
        monkeypatch.setattr(idle_gc, "LONG_QUIET_SECONDS", 0)
        tick(quiet=True)
        assert not screen()
