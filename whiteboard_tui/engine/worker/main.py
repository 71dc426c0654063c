"""The worker's main loop: handle requests until the engine exits, then remove all processes and files."""

import asyncio
import gc
import os
import shutil
import sys
import threading
from typing import TYPE_CHECKING, NoReturn

from whiteboard_tui.engine.processes import descendants, kill
from whiteboard_tui.engine.protocol import WorkerReport, WorkerRequest
from whiteboard_tui.engine.worker import crash_guard
from whiteboard_tui.engine.worker.channel import HOME, Channel

if TYPE_CHECKING:
    from whiteboard_tui.engine.worker.job import Job


def main() -> None:
    channel = Channel()
    asyncio.run(serve(channel))


async def serve(channel: Channel) -> NoReturn:
    requests: asyncio.Queue[WorkerRequest] = asyncio.Queue()
    jobs: dict[int, Job] = {}
    loop = asyncio.get_running_loop()

    # A thread, so that it still answers while a learner's hook blocks the event loop.
    def listen() -> None:
        try:
            for request in channel.requests():
                if request.do == "locate" and (job := jobs.get(request.run)):
                    job.report_where_stuck()
                else:
                    loop.call_soon_threadsafe(requests.put_nowait, request)
        finally:
            shut_down()

    threading.Thread(target=listen, daemon=True).start()

    # The SDK takes seconds to import, and the engine may be gone before that is over.
    from whiteboard_tui.engine.worker import job as work
    from whiteboard_tui.engine.worker.model.server import ModelServer
    from whiteboard_tui.engine.worker.standby import Standby

    server = ModelServer()
    standby = Standby(server)
    gc.freeze()
    sys.dont_write_bytecode = True
    channel.silence_errors()
    crash_guard.install(channel)
    channel.send(WorkerReport(run=0, done=True))
    while True:
        request = await requests.get()
        if request.do == "start":
            jobs[request.run] = work.Job(request, channel, server, standby, on_end=jobs.pop)
        elif request.do == "expect":
            standby.expect(work.setup_of(request))
        elif job := jobs.get(request.run):
            job.handle(request)


def shut_down() -> NoReturn:
    kill(descendants(os.getpid()))
    os.chdir(HOME.parent)
    shutil.rmtree(HOME, ignore_errors=True)
    crash_guard.exit_now(0)
