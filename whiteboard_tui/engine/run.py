"""A run: one setup on its way through a worker."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, suppress
from contextvars import Context
from typing import Generic, TypeVar

from whiteboard_tui.engine import events
from whiteboard_tui.engine.protocol import Order, Report
from whiteboard_tui.engine.setup import Setup
from whiteboard_tui.engine.worker_process import WorkerProcess
from whiteboard_tui.errors import CodeError, RunError

SetupT = TypeVar("SetupT", bound=Setup)
Lease = Callable[[], AbstractAsyncContextManager[WorkerProcess]]


class Run(Generic[SetupT]):
    def __init__(self, setup: SetupT, lease: Lease) -> None:
        self.setup = setup
        self.trace: list[events.Event] = []
        """The events so far."""
        self.error: RunError | None = None
        self._news = asyncio.Event()
        self._answers: asyncio.Queue[bool | str] = asyncio.Queue()
        # A remembered run must not keep alive, through its context, the widget that asked for it.
        self.task = asyncio.create_task(self._drive(lease), context=Context())
        self.task.add_done_callback(lambda _: self._news.set())

    @property
    def done(self) -> bool:
        return self.task.done()

    @property
    def failed_or_canceled(self) -> bool:
        """It failed or was cancelled."""
        return self.error is not None or self.task.cancelling() > 0

    async def events(self) -> AsyncIterator[events.Event]:
        """Every event from the first, as they come. A failed run raises; a cancelled one just ends."""
        seen = 0
        while seen < len(self.trace) or not self.done:
            if seen < len(self.trace):
                seen += 1
                yield self.trace[seen - 1]
            else:
                self._news.clear()
                await self._news.wait()
        if self.error:
            raise self.error

    def waits_for_person(self, event: object) -> bool:
        asks_learner = isinstance(event, events.ApprovalRequested) and self.setup.approval == "you"
        return asks_learner or isinstance(event, events.Listening)

    def send(self, answer: bool | str) -> None:
        """Answer an ApprovalRequested with True or False, or a Listening with the next message."""
        self._answers.put_nowait(answer)

    def cancel(self) -> None:
        if not self.failed_or_canceled:
            self.task.cancel()

    async def _drive(self, lease: Lease) -> None:
        try:
            async with lease() as worker:
                await worker.ready()
                number, inbox = worker.open()
                try:
                    worker.send(Order.start(number, self.setup))
                    await self._follow(worker, number, inbox)
                except asyncio.CancelledError:
                    worker.send(Order(run=number, do="cancel"))
                    raise
                finally:
                    worker.forget(number)
        except RunError as error:
            self.error = error

    async def _follow(self, worker: WorkerProcess, number: int, inbox: asyncio.Queue[Report]) -> None:
        clock = asyncio.get_running_loop().time
        try:
            async with asyncio.timeout(self.setup.timeout_seconds) as deadline:
                while not (report := await inbox.get()).done:
                    if report.event is None:
                        raise (CodeError if report.bad_code else RunError)(report.error)
                    self.trace.append(report.event)
                    self._news.set()
                    if waited := self.waits_for_person(report.event):
                        deadline.reschedule(None)
                        worker.send(Order(run=number, do="answer", answer=await self._answers.get()))
                    if waited or isinstance(report.event, events.Ended):
                        deadline.reschedule(clock() + self.setup.timeout_seconds)
        except TimeoutError:
            raise await self._overdue(worker, number, inbox) from None

    async def _overdue(self, worker: WorkerProcess, number: int, inbox: asyncio.Queue[Report]) -> RunError:
        worker.send(Order(run=number, do="locate"))
        where = ""
        with suppress(TimeoutError):
            async with asyncio.timeout(2):
                while (report := await inbox.get()).event:
                    pass
                where = report.error if report.bad_code else ""
        await worker.close()
        message = f"The run was stopped after {self.setup.timeout_seconds:g} s."
        if where:
            return CodeError(f"{message} {where}")
        return RunError(
            f"{message} The runtime did not finish in time. Run again, or try `whiteboard doctor`."
        )
