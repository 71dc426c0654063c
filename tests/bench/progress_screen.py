"""How the time to open the progress screen grows with the log: `python -m tests.bench.progress_screen`."""

import asyncio
import json
import os
import tempfile
import time
from random import Random
from statistics import median
from unittest.mock import patch

from tests.bundled import COURSE
from tests.ui.helpers import open_app
from whiteboard_tui.progress.answer import Answer
from whiteboard_tui.progress.store import Store

FEW, MANY = 2_000, 20_000
ANSWERS_A_DAY = 50


def fill(size):
    rng, pool, now = Random(size), [*COURSE.questions, *COURSE.cards], time.time()
    Store.open(str(size)).save(
        Answer.to(
            asked, asked.answer if rng.random() < 0.8 else [0], "quick", now - n * 86_400 / ANSWERS_A_DAY
        )
        for n, asked in enumerate(rng.choices(pool, k=size))
    )


async def seconds_to_open(size):
    """From the key on the home screen to the painted map. The home screen has read the log once."""
    async with open_app(profile=str(size)) as pilot:
        await pilot.app.workers.wait_for_complete()
        painted = asyncio.Event()
        started = time.perf_counter()
        pilot.app.go("progress")
        while not pilot.app.screen.query("#map") or not pilot.app.screen.query_one("#map").option_count:
            await asyncio.sleep(0.001)
        pilot.app.screen.call_after_refresh(painted.set)
        await painted.wait()
        return time.perf_counter() - started


def measure(repeats=7):
    """Median seconds with few and with many answers, taken in turns, and their ratio. The target is 2."""

    async def in_turns():
        await seconds_to_open(FEW)  # imports and content, which would flatter the ratio
        return [[await seconds_to_open(size) for size in (FEW, MANY)] for _ in range(repeats)]

    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, WHITEBOARD_HOME=home):
        fill(FEW)
        fill(MANY)
        few, many = map(median, zip(*asyncio.run(in_turns()), strict=True))
    return {f"open_{FEW}_s": round(few, 3), f"open_{MANY}_s": round(many, 3), "ratio": round(many / few, 2)}


if __name__ == "__main__":
    print(json.dumps(measure()))
