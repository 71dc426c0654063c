"""From a key to the last byte of its paint, at every step of some chapters and labs."""

from statistics import median, quantiles

from tests.bench.floors import APP, FLOOR_REPAINT
from tests.bench.reader import read
from tests.bench.terminal import Terminal
from tests.bundled import COURSE

CHAPTERS = ("1", "2", "4", "6", "1.3", "3.1", "4.3")


def measure():
    steps, floors = [], []
    with Terminal(APP, animation=False) as app, Terminal(FLOOR_REPAINT) as floor:
        app.wait_for("Sandbox")
        floor.wait_for("Floor")
        for chapter in CHAPTERS:
            for name, seconds in read(app, COURSE.chapter(chapter)):
                steps.append((seconds, name))
                app.wait_until_idle()
                floor.press("a")
                floors.append(floor.last_paint())
    times, least = [seconds for seconds, _ in steps], median(floors)
    return {
        "steps": len(steps),
        "floor_ms": round(1000 * least, 1),
        "median_ms": round(1000 * median(times)),
        "median_ratio": round(median(times) / least, 1),
        "p90_ratio": round(quantiles(times, n=10)[-1] / least, 1),
        "worst_ratio": round(max(times) / least, 1),
        "slowest_ms": {name: round(1000 * seconds) for seconds, name in sorted(steps, reverse=True)[:5]},
    }
