"""The interface's memory through every step of every chapter and lab."""

from tests.bench.crowd import mib
from tests.bench.floors import APP
from tests.bench.reader import read
from tests.bench.terminal import Terminal
from tests.bundled import COURSE


def measure():
    with Terminal(APP, animation=False) as app:
        app.wait_for("Sandbox")

        def peak(chapter):
            return max(mib([app.process], "rss") for _ in read(app, chapter))

        peaks = [peak(chapter) for chapter in COURSE.chapters_and_labs]
    return {"peak_mib": max(peaks), "by_chapter_mib": peaks}
