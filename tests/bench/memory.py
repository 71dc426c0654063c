"""The app in a terminal: memory over 500 toggles and over the story, idle CPU, and a key during a run."""

from statistics import median

from tests.bench.crowd import mib
from tests.bench.floors import APP
from tests.bench.terminal import Terminal
from tests.bundled import COURSE

UP, DOWN, RIGHT, ESCAPE = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b"
IDLE_SECONDS = 10


def family(app):
    return [app.process, *app.process.children(recursive=True)]


def cpu_seconds(app):
    return sum(sum(process.cpu_times()[:2]) for process in family(app))


def toggle(app, times):
    """Turns the prompt five times and then the customer, so that most setups are new. Returns the peak."""
    peak = 0
    for number in range(times):
        app.press(RIGHT if number % 6 else DOWN + RIGHT + UP)
        app.rest(0.25)
        peak = max(peak, mib(family(app)))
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


def through_the_story():
    """The interface's peak, over the first step of every scene."""
    peak = 0
    with Terminal([*APP, "story"]) as app:
        app.wait_for("scene 1 of")
        for scene in (scene for chapter in COURSE.chapters for scene in chapter.scenes):
            if scene.steps[0].kind == "chat":
                app.press("\x1b")
                app.rest(0.3)
            app.press("a")
            app.rest(1.5)
            peak = max(peak, mib([app.process], "rss"))
            app.press("j")
            app.rest(0.3)
    return peak


def measure():
    with Terminal([*APP, "sandbox"]) as app:
        app.wait_for("was blocked")
        app.rest(5)
        figures = {"key_during_a_run_ms": round(1000 * median(key_during_a_run(app) for _ in range(7)))}
        peak = 0
        for done, times in ((100, 100), (500, 400)):
            peak = max(peak, toggle(app, times))
            figures[f"interface_rss_after_{done}_mib"] = mib([app.process], "rss")
            figures[f"all_after_{done}_mib"] = mib(family(app))
        before = cpu_seconds(app)
        app.rest(IDLE_SECONDS)
        idle = 100 * (cpu_seconds(app) - before) / IDLE_SECONDS
    return figures | {
        "all_peak_mib": peak,
        "idle_cpu_percent": round(idle, 1),
        "interface_rss_in_story_mib": through_the_story(),
    }
