"""From answering a scene's prediction to its painted verdict, in every scene that opens with one."""

import asyncio
import time
from statistics import median

from textual import events

from tests.bench.runs import painted
from tests.bundled import COURSE, TEMPLATES
from tests.ui.helpers import open_app, settle
from whiteboard_tui.course.story.walkthrough import StepPosition
from whiteboard_tui.ui.widgets.run_panels.run_display import RunDisplay

READING_SECONDS = 2


async def seconds_to_verdict(pilot, scene):
    pilot.app.screen.go(StepPosition(scene.id))
    await settle(pilot)
    await asyncio.sleep(READING_SECONDS)
    run_display, began = pilot.app.screen.query(RunDisplay).first(), time.perf_counter()
    assert run_display.outcome is None
    pilot.app.post_message(events.Key("1", "1"))
    await painted(run_display, after=None)
    return time.perf_counter() - began


async def _measure():
    scenes = [scene for chapter in COURSE.chapters for scene in chapter.scenes]
    asking = [scene for scene in scenes if scene.steps[0].kind == "predict"]
    watched = [scene for scene in asking if scene.steps[0].claims[0].to_setup(TEMPLATES).approval != "you"]
    async with open_app("story") as pilot:
        await pilot.app.engine.warm()
        times = [await seconds_to_verdict(pilot, scene) for scene in watched]
    return {
        "scenes": len(times),
        "median_ms": round(1000 * median(times)),
        "under_100_ms": sum(seconds < 0.1 for seconds in times),
        "slowest_ms": round(1000 * max(times)),
        "slowest": watched[times.index(max(times))].id,
    }


def measure():
    return asyncio.run(_measure())
