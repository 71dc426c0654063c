"""The app in a terminal: memory over 500 toggles, idle CPU, and a key during a run."""

from statistics import median

from tests.bench.crowd import mib
from tests.bench.floors import APP
from tests.bench.terminal import Terminal

UP, DOWN, RIGHT = "\x1b[A", "\x1b[B", "\x1b[C"
IDLE_SECONDS = 10


def toggle(app, times):
    """Turns the prompt five times and then the customer, so that most setups are new. Returns the peak."""
    peak = 0
    for number in range(times):
        app.press(RIGHT if number % 6 else DOWN + RIGHT + UP)
        app.rest(0.25)
        peak = max(peak, mib(app.family()))
        app.rest(0.25)
    app.rest(5)
    return peak


def key_during_a_run(app):
    app.press("r")
    app.wait_for("Starting")
    app.press(DOWN)
    seconds = app.wait_for("Who sends the message")
    app.press(UP)
    app.rest(2)
    return seconds


def measure():
    with Terminal([*APP, "sandbox"]) as app:
        app.wait_for("was blocked")
        app.rest(5)
        figures = {"key_during_a_run_ms": round(1000 * median(key_during_a_run(app) for _ in range(7)))}
        peak = 0
        for done, times in ((100, 100), (500, 400)):
            peak = max(peak, toggle(app, times))
            figures[f"interface_rss_after_{done}_mib"] = mib([app.process], "rss")
            figures[f"all_after_{done}_mib"] = mib(app.family())
        before = app.cpu_seconds()
        app.rest(IDLE_SECONDS)
        idle = 100 * (app.cpu_seconds() - before) / IDLE_SECONDS
    return figures | {
        "all_peak_mib": peak,
        "idle_cpu_percent": round(idle, 1),
    }
