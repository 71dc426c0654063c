"""The whole `verify` command, divided by its claims, against a fresh run of the floor."""

import asyncio
import json
import subprocess
import time
from statistics import median

import psutil

from tests.bench.floors import APP, runtime_floor

FLOOR_RUNS = 9


async def _measure():
    async with runtime_floor() as floor:
        fresh = [await floor("fresh") for _ in range(FLOOR_RUNS)]
        psutil.cpu_percent()
        began = time.perf_counter()
        report = json.loads(subprocess.check_output([*APP, "verify", "--json"]))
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
        "ratio_with_gradings_as_claims": round(seconds / (claims + report["gradings"]) / median(fresh), 2),
    }


def measure():
    return asyncio.run(_measure())
