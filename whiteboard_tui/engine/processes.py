"""Ends a process's descendants. A group signal would miss command hooks, which run in their own groups."""

import os
import sys
import time
from collections.abc import Iterable
from contextlib import suppress

import psutil

END_SECONDS = 2


def descendants(pid: int) -> list[psutil.Process]:
    try:
        return psutil.Process(pid).children(recursive=True)
    except psutil.Error:
        return []


def kill(processes: Iterable[psutil.Process]) -> None:
    """List parents first. Children die first, so that none is orphaned if the caller is killed midway."""
    family = list(processes)
    for process in family:
        with suppress(psutil.Error):
            process.suspend()  # or it could react to a child's death by starting another
    for process in reversed(family):
        with suppress(psutil.Error):
            process.kill()


def end_family(leader: psutil.Process) -> None:
    """Kill a session's leader and all that it started, even if it is dead, and wait until they are gone."""
    family = {leader}
    give_up = time.monotonic() + END_SECONDS
    # Searching again finds what was started between a search and its kill.
    while (family := set(filter(_runs, _family(leader, family)))) and time.monotonic() < give_up:
        kill(family)
        time.sleep(0.005)


def _family(leader: psutil.Process, known: set[psutil.Process]) -> set[psutil.Process]:
    roots = set(filter(_runs, known)) | _session(leader)
    family = set(roots)
    for root in roots:
        with suppress(psutil.Error):
            if root.parent() not in roots:
                family.update(root.children(recursive=True))
    return family


def _session(leader: psutil.Process) -> set[psutil.Process]:
    """An orphan is no longer a descendant, but it stays in the session."""
    members = set()
    id_reused = psutil.pid_exists(leader.pid) and not leader.is_running()
    if sys.platform != "win32" and not id_reused:
        for pid in psutil.pids():
            with suppress(OSError, psutil.Error):
                if pid and os.getsid(pid) == leader.pid:
                    members.add(psutil.Process(pid))
    return members


def _runs(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
