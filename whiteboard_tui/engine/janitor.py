"""A small process that removes a worker and its folder if the app ends without doing so.

The worker cannot be relied on for this: while a hook is inside one C call, none of its threads run.
"""

import shutil
import sys
from contextlib import suppress

import psutil

from whiteboard_tui.engine.processes import end_family


def main() -> None:
    pid, home = sys.argv[-2:]
    with suppress(psutil.NoSuchProcess):
        worker = psutil.Process(int(pid))
        sys.stdin.buffer.read()  # only the app holds the other end
        end_family(worker)
    sys.stdin.buffer.read()
    shutil.rmtree(home, ignore_errors=True)
