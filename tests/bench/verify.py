"""The whole `verify` command, divided by its claims, against a fresh run of the floor."""

import asyncio
import json
import subprocess
import time
from contextlib import suppress
from statistics import median

import psutil

from tests.bench.floors import APP, runtime_floor

FLOOR_RUNS = 9


def _verify():
    """The report, and the CPU seconds of the runtimes and their hooks, which the worker waits for."""
    runtime_cpu = 0
    with subprocess.Popen([*APP, "verify", "--json"], stdout=subprocess.PIPE) as command:
        while True:
            with suppress(psutil.Error):
                for worker in psutil.Process(command.pid).children():
                    runtime_cpu = max(runtime_cpu, sum(worker.cpu_times()[2:4]))
            with suppress(subprocess.TimeoutExpired):
                return json.loads(command.communicate(timeout=0.25)[0]), runtime_cpu


async def _measure():
    async with runtime_floor() as floor:
        fresh = [await floor("fresh") for _ in range(FLOOR_RUNS)]
        psutil.cpu_percent()
        began = time.perf_counter()
        report, runtime_cpu = _verify()
        seconds, busy = time.perf_counter() - began, psutil.cpu_percent()
        fresh += [await floor("fresh") for _ in range(FLOOR_RUNS)]
    claims = report["claims"] + report["scripted"]
    return {
        "floor_s": round(median(fresh), 3),
        "verify_s": round(seconds),
        "cpu_busy_percent": round(busy),
        "claims": claims,
        "gradings": report["gradings"],
        "ratio": round(seconds / claims / median(fresh), 2),
        "ratio_of_the_runtimes_alone": round(runtime_cpu / psutil.cpu_count() / claims / median(fresh), 2),
        "ratio_with_gradings_as_claims": round(seconds / (claims + report["gradings"]) / median(fresh), 2),
    }


def measure():
    return asyncio.run(_measure())
