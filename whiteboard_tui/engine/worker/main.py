"""The worker's life: take orders until the engine is gone, then leave nothing behind."""

import asyncio
import gc
import os
import shutil
import sys
import threading
from typing import TYPE_CHECKING, NoReturn

from whiteboard_tui.engine.processes import descendants, kill
from whiteboard_tui.engine.protocol import Order, Report
from whiteboard_tui.engine.worker.channel import HOME, Channel

if TYPE_CHECKING:
    from whiteboard_tui.engine.worker.job import Job


def main() -> None:
    channel = Channel()
    asyncio.run(serve(channel))


async def serve(channel: Channel) -> NoReturn:
    orders: asyncio.Queue[Order] = asyncio.Queue()
    jobs: dict[int, Job] = {}
    loop = asyncio.get_running_loop()

    # A thread, so that it still answers while a learner's hook spins in the event loop.
    def listen() -> None:
        try:
            for order in channel.orders():
                if order.do == "locate" and (job := jobs.get(order.run)):
                    job.report_where_stuck()
                else:
                    loop.call_soon_threadsafe(orders.put_nowait, order)
        finally:
            leave()

    threading.Thread(target=listen, daemon=True).start()

    # The SDK takes seconds to import, and the engine may be gone before that is over.
    from whiteboard_tui.engine.worker import job as work
    from whiteboard_tui.engine.worker.model.server import StandIn

    standin = StandIn()
    gc.freeze()
    sys.dont_write_bytecode = True
    channel.silence_errors()
    channel.send(Report(run=0, done=True))
    while True:
        order = await orders.get()
        if order.do == "start":
            jobs[order.run] = work.Job(order, channel, standin, on_end=jobs.pop)
        elif job := jobs.get(order.run):
            job.obey(order)


def leave() -> NoReturn:
    kill(descendants(os.getpid()))
    os.chdir(HOME.parent)
    shutil.rmtree(HOME, ignore_errors=True)
    os._exit(0)
