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
from whiteboard_tui.engine.protocol import Order, Report
from whiteboard_tui.engine.setup import Setup
from whiteboard_tui.engine.worker.backend import backend_type
from whiteboard_tui.engine.worker.channel import Channel
from whiteboard_tui.engine.worker.drivers.check import CheckDriver
from whiteboard_tui.engine.worker.drivers.dispatcher import DispatcherDriver
from whiteboard_tui.engine.worker.drivers.sdk import SdkDriver
from whiteboard_tui.engine.worker.drivers.survey import SurveyDriver
from whiteboard_tui.engine.worker.model.server import StandIn
from whiteboard_tui.engine.worker.slot import Lane
from whiteboard_tui.errors import CodeError, RunError

DRIVERS: dict[str, type[SdkDriver | DispatcherDriver | SurveyDriver]] = {
    "sdk": SdkDriver,
    "dispatcher": DispatcherDriver,
    "check": CheckDriver,
    "survey": SurveyDriver,
}
SECOND_LANE_FROM = 12


class Job:
    def __init__(
        self, order: Order, channel: Channel, standin: StandIn, on_end: Callable[[int], object]
    ) -> None:
        self._number, self._channel, self._standin = order.run, channel, standin
        self._answers: asyncio.Queue[bool | str] = asyncio.Queue()
        self._lanes: list[Lane] = []
        self._masks = {os.environ[name]: "<your key>" for name in KEYS if os.environ.get(name)}
        self._over = False
        self._task = asyncio.create_task(self._perform(order))
        self._task.add_done_callback(lambda _: on_end(order.run))

    def obey(self, order: Order) -> None:
        if order.do == "answer":
            self._answers.put_nowait(order.answer)
        elif not self._over:
            self._over = True
            self._task.cancel()

    def report_where_stuck(self) -> None:
        """Called from another thread."""
        frame = sys._current_frames()[threading.main_thread().ident or 0]
        stack = traceback.extract_stack(frame)
        where = next(filter(None, (lane.where_stuck(stack) for lane in self._lanes)), "")
        self._report(Report(run=self._number, error=where, bad_code=bool(where)))

    def _report(self, report: Report) -> None:
        self._channel.send(report, dict(ChainMap(self._masks, *(lane.masks for lane in self._lanes))))

    def _emit(self, event: events.Event) -> None:
        self._report(Report(run=self._number, event=event))

    async def _perform(self, order: Order) -> None:
        # The verdict goes out first; runtimes and folders are cleared away after it.
        async with AsyncExitStack() as cleanup:
            try:
                async with asyncio.TaskGroup() as lanes:
                    setup = backend_type(order.scenario).setup_type.model_validate_json(order.setup_json)
                    queue = iter(range(len(setup.conversations)))
                    for _ in range(_slot_count(setup)):
                        lanes.create_task(self._serve(setup, queue, cleanup))
            except ExceptionGroup as failures:
                error = failures.exceptions[0]
                message = str(error) if isinstance(error, RunError) else f"The run failed: {error!r}"
                self._report(Report(run=self._number, error=message, bad_code=isinstance(error, CodeError)))
            else:
                self._report(Report(run=self._number, done=True))
            finally:
                self._over = True

    async def _serve(self, setup: Setup, queue: Iterator[int], cleanup: AsyncExitStack) -> None:
        lane = Lane(setup, self._emit, self._answers, self._standin)
        self._lanes.append(cleanup.enter_context(lane))
        driver = DRIVERS[setup.driver](lane)
        cleanup.push_async_callback(driver.close)
        await driver.open()
        for position in queue:
            lane.begin(position)
            ended = await driver.converse(setup.conversations[position])
            lane.report_state()
            lane.emit(ended)


def _slot_count(setup: Setup) -> int:
    one_at_a_time = setup.handwritten or setup.live or setup.approval == "you"
    return 1 if one_at_a_time or len(setup.conversations) < SECOND_LANE_FROM else 2
