"""A crowd under the callback guard: time for each customer, start-up included, and peak memory."""

import asyncio
import time
from contextlib import suppress

import psutil

from tests.bench.floors import runtime_floor
from tests.bundled import TEMPLATES
from whiteboard_tui.engine.engine import Engine
from whiteboard_tui.scenarios.outcome import outcome_of


def mib(processes, kind="pss"):
    """PSS counts a page that several processes share once. Only Linux has it."""
    total = 0
    for process in processes:
        with suppress(psutil.Error):
            total += getattr(process.memory_full_info(), kind)
    return round(total / 2**20)


async def serve(size, watch_memory):
    async with Engine() as engine:
        await outcome_of(engine, TEMPLATES.get().render())
        worker, peak, began = psutil.Process(engine.worker.pid), 0, time.perf_counter()
        run = asyncio.create_task(outcome_of(engine, TEMPLATES.get().render(customers=size)))
        while watch_memory and not (await asyncio.wait([run], timeout=0.5))[0]:
            peak = max(peak, mib([psutil.Process(), worker, *worker.children(recursive=True)]))
        outcome = await run
        assert (outcome.served, outcome.violations) == (size, 0)
        return peak if watch_memory else (time.perf_counter() - began) / size


async def _measure():
    async with runtime_floor() as floor:
        before, each, after = await floor("next"), await serve(200, False), await floor("next")
    return {
        "floor_s": round((before + after) / 2, 4),
        "customer_s": round(each, 4),
        "ratio": round(2 * each / (before + after), 2),
        **{f"peak_{size}_mib": await serve(size, True) for size in (100, 1000)},
    }


def measure():
    return asyncio.run(_measure())
