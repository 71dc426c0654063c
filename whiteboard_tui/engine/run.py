"""One run of a setup in a worker: its events, its error and its deadline."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager
from contextvars import Context
from typing import Generic, TypeVar

from whiteboard_tui.engine import events, memory_cap
from whiteboard_tui.engine.protocol import WorkerReport, WorkerRequest
from whiteboard_tui.engine.setup import Setup
from whiteboard_tui.engine.worker_process import CAN_DUMP_STACK, WorkerProcess
from whiteboard_tui.errors import CodeError, RunError

SetupT = TypeVar("SetupT", bound=Setup)
Lease = Callable[[], AbstractAsyncContextManager[WorkerProcess]]


class Run(Generic[SetupT]):
    def __init__(self, setup: SetupT, lease: Lease) -> None:
        self.setup = setup
        self.trace: list[events.Event] = []
        """The events so far."""
        self.error: RunError | None = None
        self._changed = asyncio.Event()
        self._answers: asyncio.Queue[bool | str] = asyncio.Queue()
        # A cached run gets an empty context, or it would keep the widget that started it in memory.
        self.task = asyncio.create_task(self._drive(lease), context=Context())
        self.task.add_done_callback(lambda _: self._changed.set())

    @property
    def done(self) -> bool:
        return self.task.done()

    @property
    def failed_or_canceled(self) -> bool:
        return self.error is not None or self.task.cancelling() > 0

    async def events(self) -> AsyncIterator[events.Event]:
        """Every event from the first, as they come. A failed run raises; a canceled one just ends."""
        seen = 0
        while seen < len(self.trace) or not self.done:
            if seen < len(self.trace):
                seen += 1
                yield self.trace[seen - 1]
            else:
                self._changed.clear()
                await self._changed.wait()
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
                capped = self.setup.handwritten
                cap = asyncio.create_task(memory_cap.enforce(worker, self.setup)) if capped else None
                try:
                    worker.send(WorkerRequest.start(number, self.setup))
                    await self._follow(worker, number, inbox)
                except asyncio.CancelledError:
                    worker.send(WorkerRequest(run=number, do="cancel"))
                    raise
                finally:
                    worker.forget(number)
                    if cap:
                        cap.cancel()
        except RunError as error:
            self.error = error

    async def _follow(self, worker: WorkerProcess, number: int, inbox: asyncio.Queue[WorkerReport]) -> None:
        clock = asyncio.get_running_loop().time
        try:
            async with asyncio.timeout(self.setup.timeout_seconds) as deadline:
                while not (report := await inbox.get()).done:
                    if report.event is None:
                        if blame := worker.blame(self.setup):
                            raise CodeError(blame)
                        raise (CodeError if report.bad_code else RunError)(report.error)
                    self.trace.append(report.event)
                    self._changed.set()
                    if waited := self.waits_for_person(report.event):
                        deadline.reschedule(None)
                        worker.send(WorkerRequest(run=number, do="answer", answer=await self._answers.get()))
                    if waited or isinstance(report.event, events.Ended):
                        deadline.reschedule(clock() + self.setup.timeout_seconds)
        except TimeoutError:
            raise await self._timeout_error(worker, number, inbox) from None

    async def _timeout_error(
        self, worker: WorkerProcess, number: int, inbox: asyncio.Queue[WorkerReport]
    ) -> RunError:
        worker.send(WorkerRequest(run=number, do="locate"))
        where = ""
        try:
            async with asyncio.timeout(2):
                while (report := await inbox.get()).event:
                    pass
                where = report.error if report.bad_code else ""
        except TimeoutError:
            where = await self._where_held(worker)
        await worker.close()
        message = f"The run was stopped after {self.setup.timeout_seconds:g} s."
        if where:
            return CodeError(f"{message} {where}")
        return RunError(
            f"{message} The runtime did not finish in time. Run again, or try `whiteboard doctor`."
        )

    async def _where_held(self, worker: WorkerProcess) -> str:
        """For a worker that cannot answer, because one call holds the interpreter's lock."""
        advice = "for one call that never returns, such as a regular expression that backtracks."
        if place := (await worker.stack()).place(self.setup):
            return f"It was still running {place}. Look there {advice}"
        if self.setup.has_handwritten_python and not CAN_DUMP_STACK:
            return f"Your code was still running. Look {advice}"
        return ""
