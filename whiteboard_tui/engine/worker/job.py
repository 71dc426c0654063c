"""One run, as the worker sees it: its conversations, shared among one or two slots."""

import asyncio
import os
import sys
import threading
import traceback
from collections import ChainMap
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack

from whiteboard_tui.engine import events
from whiteboard_tui.engine.live import KEYS
from whiteboard_tui.engine.protocol import WorkerReport, WorkerRequest
from whiteboard_tui.engine.setup import Setup
from whiteboard_tui.engine.worker.backend import backend_type
from whiteboard_tui.engine.worker.channel import Channel
from whiteboard_tui.engine.worker.drivers.check import CheckDriver
from whiteboard_tui.engine.worker.drivers.dispatcher import DispatcherDriver
from whiteboard_tui.engine.worker.drivers.sdk import SdkDriver
from whiteboard_tui.engine.worker.drivers.survey import SurveyDriver
from whiteboard_tui.engine.worker.model.server import ModelServer
from whiteboard_tui.engine.worker.slot import RunSlot
from whiteboard_tui.engine.worker.standby import Standby
from whiteboard_tui.errors import CodeError, RunError

DRIVERS: dict[str, type[SdkDriver | DispatcherDriver | SurveyDriver]] = {
    "sdk": SdkDriver,
    "dispatcher": DispatcherDriver,
    "check": CheckDriver,
    "survey": SurveyDriver,
}
SECOND_SLOT_FROM = 12


class Job:
    def __init__(
        self,
        request: WorkerRequest,
        channel: Channel,
        server: ModelServer,
        standby: Standby,
        on_end: Callable[[int], object],
    ) -> None:
        self._number, self._channel, self._server = request.run, channel, server
        self._standby = standby
        self._answers: asyncio.Queue[bool | str] = asyncio.Queue()
        self._slots: list[RunSlot] = []
        self._masks = {os.environ[name]: "<your key>" for name in KEYS if os.environ.get(name)}
        self._over = False
        self._task = asyncio.create_task(self._run(request))
        self._task.add_done_callback(lambda _: on_end(request.run))

    def handle(self, request: WorkerRequest) -> None:
        if request.do == "answer":
            self._answers.put_nowait(request.answer)
        elif not self._over:
            self._over = True
            self._task.cancel()

    def report_where_stuck(self) -> None:
        """Called from another thread."""
        frame = sys._current_frames()[threading.main_thread().ident or 0]
        stack = traceback.extract_stack(frame)
        where = next(filter(None, (slot.where_stuck(stack) for slot in self._slots)), "")
        self._report(WorkerReport(run=self._number, error=where, bad_code=bool(where)))

    def _report(self, report: WorkerReport) -> None:
        self._channel.send(report, dict(ChainMap(self._masks, *(slot.masks for slot in self._slots))))

    def _emit(self, event: events.Event) -> None:
        self._report(WorkerReport(run=self._number, event=event))

    async def _run(self, request: WorkerRequest) -> None:
        # The result is reported first, so that the engine does not wait for the cleanup.
        async with AsyncExitStack() as cleanup:
            try:
                async with asyncio.TaskGroup() as slots:
                    setup = setup_of(request)
                    queue = iter(range(len(setup.conversations)))
                    for _ in range(_slot_count(setup)):
                        slots.create_task(self._serve(setup, queue, cleanup))
            except ExceptionGroup as failures:
                error = failures.exceptions[0]
                message = str(error) if isinstance(error, RunError) else f"The run failed: {error!r}"
                self._report(
                    WorkerReport(run=self._number, error=message, bad_code=isinstance(error, CodeError))
                )
            else:
                self._report(WorkerReport(run=self._number, done=True))
            finally:
                self._over = True

    async def _serve(self, setup: Setup, queue: Iterator[int], cleanup: AsyncExitStack) -> None:
        waiting = self._standby.take(setup)
        slot = RunSlot(setup, self._emit, self._answers, self._server, waiting.root if waiting else None)
        self._slots.append(cleanup.enter_context(slot))
        own = SdkDriver(slot, waiting.connection) if waiting else slot.backend.driver()
        driver = own or DRIVERS[setup.driver](slot)
        cleanup.push_async_callback(driver.close)
        await driver.open()
        for position in queue:
            slot.begin(position)
            ended = await driver.converse(setup.conversations[position])
            slot.report_state()
            slot.emit(ended)


def setup_of(request: WorkerRequest) -> Setup:
    return backend_type(request.scenario).setup_type.model_validate_json(request.setup_json)


def _slot_count(setup: Setup) -> int:
    one_at_a_time = setup.handwritten or setup.live or setup.approval == "you"
    return 1 if one_at_a_time or len(setup.conversations) < SECOND_SLOT_FROM else 2
