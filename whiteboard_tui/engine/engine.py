"""Starts runs, keeps a worker ready, and caches runs that are repeatable."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import Any, Self

from whiteboard_tui.engine import events
from whiteboard_tui.engine.live import credentials
from whiteboard_tui.engine.protocol import WorkerRequest
from whiteboard_tui.engine.run import Run, SetupT
from whiteboard_tui.engine.setup import Setup
from whiteboard_tui.engine.worker_process import WorkerProcess

MAX_CACHED_EVENTS = 4000


class Engine:
    def __init__(self, max_cached_runs: int = MAX_CACHED_EVENTS) -> None:
        self._max_cached_runs = max_cached_runs
        self._shared: WorkerProcess | None = None
        self._spare: WorkerProcess | None = None
        self._keep_spare = False
        self._cache: dict[str, Run[Any]] = {}
        self._in_flight: set[Run[Any]] = set()
        self._ahead: asyncio.Task[None] | None = None
        self._speculative: Run[Any] | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @property
    def worker(self) -> WorkerProcess:
        """The worker that bundled setups share, replaced if it has died."""
        if self._shared is None or not self._shared.alive:
            self._shared = WorkerProcess()
        return self._shared

    async def warm(self) -> None:
        await self.worker.ready()

    def keep_spare(self, wanted: bool = True) -> None:
        """Keep an unused worker ready for handwritten code, which never shares one."""
        self._keep_spare = wanted
        if wanted and self._spare is None:
            self._spare = WorkerProcess()

    def run(self, setup: SetupT, again: bool = False) -> Run[SetupT]:
        """Start `setup`, or return its cached run, finished or not. `again` forces a new run."""
        run = self._cached_or_new(setup, again)
        if self._speculative is not run and self._speculative and not run.done:
            self._speculative.cancel()
        if self._speculative is run:
            self._speculative = None
        return run

    async def trace(self, setup: Setup) -> events.Trace:
        """Run to the end. Anything that needs a person is refused."""
        run = self.run(setup)
        async for event in run.events():
            if run.waits_for_person(event):
                run.send(False)
        # Another caller that shared the run may have canceled it.
        return await self.trace(setup) if run.failed_or_canceled else run.trace

    def run_ahead(self, setups: Iterable[Setup], expected: Setup | None = None) -> None:
        """Run and cache these while nothing else is running. Replaces the previous list.

        After them, a runtime is started for a setup like `expected`, whose callbacks or messages may differ.
        """
        if self._ahead:
            self._ahead.cancel()
        self._ahead = asyncio.create_task(self._run_ahead([s for s in setups if _repeatable(s)], expected))

    async def close(self) -> None:
        self._keep_spare = False
        tasks = [run.task for run in self._in_flight] + ([self._ahead] if self._ahead else [])
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await asyncio.gather(*(worker.close() for worker in (self._shared, self._spare) if worker))
        self._shared = self._spare = None

    async def _run_ahead(self, setups: list[Setup], expected: Setup | None) -> None:
        while setups:
            await self._idle()
            run = self._cached_or_new(setups[0])
            self._speculative = None if run.done else run
            await asyncio.wait([run.task])
            if not run.task.cancelled():
                setups.pop(0)
        if expected and not (expected.needs_own_worker or expected.live):
            await self._idle()
            self.worker.send(WorkerRequest.expect(expected))

    async def _idle(self) -> None:
        while busy := [run.task for run in self._in_flight if not run.done]:
            await asyncio.wait(busy)

    def _cached_or_new(self, setup: SetupT, again: bool = False) -> Run[SetupT]:
        run = self._cache.pop(setup.key, None)
        if run is None or run.failed_or_canceled or again:
            run = Run(setup, lambda: self._lease(setup))
            self._in_flight.add(run)
            run.task.add_done_callback(lambda _: self._in_flight.discard(run))
        if _repeatable(setup):
            self._evict_oldest()
            self._cache[setup.key] = run
        return run

    def _evict_oldest(self) -> None:
        held = sum(len(run.trace) + len(run.setup.conversations) for run in self._cache.values())
        while held > MAX_CACHED_EVENTS or len(self._cache) >= self._max_cached_runs:
            oldest = self._cache.pop(next(iter(self._cache)))
            held -= len(oldest.trace) + len(oldest.setup.conversations)

    @asynccontextmanager
    async def _lease(self, setup: Setup) -> AsyncIterator[WorkerProcess]:
        if setup.live:
            worker = WorkerProcess(credentials())
        elif setup.needs_own_worker:
            worker, self._spare = self._spare if self._spare and self._spare.alive else WorkerProcess(), None
        else:
            yield self.worker
            return
        try:
            yield worker
        finally:
            await worker.close()
            self.keep_spare(self._keep_spare)


def _repeatable(setup: Setup) -> bool:
    return not (setup.handwritten or setup.live or setup.chat or setup.approval == "you")
