"""Makes the worker leave its stack in the crash log when a setup's code holds it, ends it or copies it."""

import faulthandler
import os
import signal
import sys
from collections.abc import Callable
from typing import Any, NoReturn

from whiteboard_tui.engine.crash_log import CALLED, FILE_NAME
from whiteboard_tui.engine.processes import descendants, kill
from whiteboard_tui.engine.worker.channel import HOME, Channel

exit_now = os._exit
MAY_FORK = ("multiprocessing", "os")
"""Their copies never return into the worker's own code."""


def install(channel: Channel) -> None:
    log = os.open(HOME / FILE_NAME, os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    worker = os.getpid()

    def end(function: str) -> NoReturn:
        os.write(log, f"{CALLED}{function}\n".encode())
        faulthandler.dump_traceback(log, all_threads=False)
        kill(descendants(worker))
        exit_now(1)

    def guarded_exit(status: int) -> NoReturn:
        if os.getpid() == worker:
            end("os._exit")
        exit_now(status)

    def guarded(fork: Callable[[], Any]) -> Callable[[], Any]:
        def guarded_fork() -> Any:
            caller = sys._getframe(1).f_globals.get("__name__", "").partition(".")[0]
            return fork() if caller in MAY_FORK or os.getpid() != worker else end("os.fork")

        return guarded_fork

    faulthandler.enable(log)
    os._exit = guarded_exit
    if sys.platform != "win32":
        # This handler is C code, so it runs even while a hook holds the interpreter's lock.
        faulthandler.register(signal.SIGUSR1, log)
        os.fork, os.forkpty = guarded(os.fork), guarded(os.forkpty)
        os.register_at_fork(after_in_child=channel.disconnect)
