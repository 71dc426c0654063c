"""Starts the floors that our figures are ratios of."""

import asyncio
import sys
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

from whiteboard_tui.engine.environment import worker_environment

FLOOR_APP = [sys.executable, str(Path(__file__).with_name("floor_app.py"))]
FLOOR_REPAINT = [sys.executable, str(Path(__file__).with_name("floor_repaint.py"))]
APP = [str(Path(sys.executable).with_name("whiteboard"))]


@asynccontextmanager
async def runtime_floor():
    """Yields a function: the floor's seconds for a `fresh` run or the `next` customer, measured now."""
    with tempfile.TemporaryDirectory() as home:
        floor = await asyncio.create_subprocess_exec(
            *(sys.executable, Path(__file__).with_name("floor_runtime.py")),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            env=worker_environment(Path(home)),
            cwd=home,
        )

        async def seconds(kind):
            floor.stdin.write(f"fresh\n{kind}\n".encode())
            await floor.stdout.readline()  # the first run after a pause is slower, and would flatter us
            return float(await floor.stdout.readline())

        try:
            yield seconds
        finally:
            floor.stdin.close()
            await floor.wait()
