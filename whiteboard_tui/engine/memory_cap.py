"""Stops handwritten code that takes too much memory.

It is measured from outside: Windows has no setrlimit, macOS does not enforce one for memory, and on Linux
the runtime would inherit it.
"""

import asyncio
from contextlib import suppress
from itertools import count
from pathlib import PurePath

import psutil

from whiteboard_tui.engine.processes import descendants
from whiteboard_tui.engine.setup import Setup
from whiteboard_tui.engine.worker_process import WorkerProcess

MAX_MB = 1000
MAX_MB_IN_CHECK = 4000
"""A real project's hook may start a compiler or a test suite."""
POLL_SECONDS = 0.05
POLLS_PER_SEARCH = 4
"""Finding descendants reads the whole process table, which costs far more than measuring them."""


async def enforce(worker: WorkerProcess, setup: Setup) -> None:
    """Runs until it is canceled, or until it has stopped the worker."""
    cap = MAX_MB_IN_CHECK if setup.dry_run else MAX_MB
    if (leader := worker.process) is None:
        return
    family = [leader]
    for poll in count(1):
        await asyncio.sleep(POLL_SECONDS)
        if poll % POLLS_PER_SEARCH == 0:
            family = [leader, *descendants(leader.pid)]
        sizes = {process: _size(process) for process in family}
        if sum(sizes.values()) > cap * 10**6:
            break
    largest = max(sizes, key=sizes.__getitem__)
    if largest is not leader:
        clue = f"The largest process was `{_command(largest)}`. "
    else:
        place = (await worker.stack()).place(setup)
        clue = f"It was running {place}. " if place else ""
    await worker.close(
        blame=f"Your code was stopped at the memory limit of {cap:,} MB. {clue}"
        "Look for something that grows without end."
    )


def _size(process: psutil.Process) -> int:
    try:
        return int(process.memory_info().rss)
    except psutil.Error:
        return 0


def _command(process: psutil.Process) -> str:
    with suppress(psutil.Error):
        return " ".join(PurePath(word).name[:40] for word in process.cmdline()[:2] if word[:1] != "-")
    return str(process.pid)
