"""From a change in the sandbox to its painted verdict: a new setup, one a key away, and an old one."""

import asyncio
import time
from statistics import median

from tests.bench.floors import APP, runtime_floor
from tests.bench.terminal import Terminal
from tests.bundled import COURSE
from tests.ui.helpers import MEDIUM, settle
from whiteboard_tui.ui.app import WhiteboardApp
from whiteboard_tui.ui.widgets.run_panels.controls import Controls

DOWN, RIGHT = "\x1b[B", "\x1b[C"
OTHER_CUSTOMERS = 6


async def painted(run_display, after):
    """Wait until the outcome that follows `after` is on the screen."""
    while run_display.outcome in (None, after):
        await asyncio.sleep(0.005)
    refreshed = asyncio.Event()
    run_display.screen.call_after_paint(refreshed.set)
    await refreshed.wait()


async def seconds_to_verdict(pilot, act):
    screen = pilot.app.screen
    last, began = screen.run_display.outcome, time.perf_counter()
    screen.paint_once()  # as a key does
    act()
    await painted(screen.run_display, after=last)
    seconds = time.perf_counter() - began
    assert screen.run_display.outcome.finding.cause == "denied"
    await settle(pilot)
    await asyncio.sleep(2)  # so that whatever the app runs ahead does not slow the floor
    return seconds


def type_matcher(screen, number, **also):
    values = screen.history.now.values | {"matcher": f"refund.*|unseen{number}"} | also
    return lambda: screen.controls.post_message(Controls.Changed(values, "matcher"))


def one_key_away():
    """Turns the customer toggle in a terminal, each time to a setup that the app has run ahead."""
    with Terminal([*APP, "sandbox"], animation=False) as app:
        app.wait_for("was blocked")
        app.press(DOWN)
        for _ in range(OTHER_CUSTOMERS):
            app.rest(1)
            app.wait_until_idle()
            app.press(RIGHT)
            yield app.last_paint()


async def _measure(repeats):
    app = WhiteboardApp(COURSE, "sandbox")
    app.animation_level = "none"
    async with runtime_floor() as floor, app.run_test(size=MEDIUM) as pilot:
        await settle(pilot)
        await asyncio.sleep(2)
        screen, turns = pilot.app.screen, []
        for number in range(repeats):
            acts = (type_matcher(screen, number), screen.action_undo, type_matcher(screen, number))
            # Another prompt is another command line, so the runtime that is waiting cannot serve it.
            acts += (type_matcher(screen, number, prompt=("caps", "plain")[number % 2]),)
            turns.append([*[await seconds_to_verdict(pilot, act) for act in acts], await floor("fresh")])
    new, undo, again, cold, fresh = map(median, zip(*turns, strict=True))
    near = median(one_key_away())
    return {
        "floor_s": round(fresh, 3),
        "new_setup_s": round(new, 3),
        "ratio": round(new / fresh, 2),
        "new_command_line_s": round(cold, 3),
        "new_command_line_ratio": round(cold / fresh, 2),
        "one_key_away_ms": round(near * 1000),
        "one_key_away_ratio": round(near / fresh, 2),
        "already_run_ms": round(again * 1000),
        "undo_ms": round(undo * 1000),
    }


def measure(repeats=9):
    return asyncio.run(_measure(repeats))
