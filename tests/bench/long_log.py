"""Launch with 50,000 answers, until the advice is drawn, against launch with an empty store. Target: 1.1."""

import os
import tempfile
from pathlib import Path
from statistics import median
from unittest.mock import patch

from tests.bench.floors import APP
from tests.bench.progress_screen import fill
from tests.bench.terminal import Terminal
from whiteboard_tui.progress.store import store_path

ANSWERS = 50_000


def launch(home, text):
    """Seconds on the clock and of CPU. The second holds on a busy machine."""
    with Terminal(["env", f"WHITEBOARD_HOME={home}", *APP]) as terminal:
        return terminal.wait_for(text), sum(terminal.process.cpu_times()[:2])


def measure(repeats=7):
    """`rebuilt` is a launch without the summary, as after an import."""
    with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryDirectory() as full:
        with patch.dict(os.environ, WHITEBOARD_HOME=full):
            fill(ANSWERS)
            store_path(str(ANSWERS)).rename(store_path())
        launch(empty, "New here?")
        rebuilt = launch(full, "due today")
        assert list(Path(full).glob("*.advice"))
        turns = [(*launch(empty, "New here?"), *launch(full, "due today")) for _ in range(repeats)]
    empty_s, empty_cpu, full_s, full_cpu = map(median, zip(*turns, strict=True))
    return {
        "empty_cpu_s": round(empty_cpu, 2),
        "cpu_ratio": round(full_cpu / empty_cpu, 2),
        "clock_ratio": round(full_s / empty_s, 2),
        "rebuilt_cpu_ratio": round(rebuilt[1] / empty_cpu, 2),
    }
