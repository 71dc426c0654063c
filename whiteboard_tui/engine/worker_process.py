"""The engine's handle on one worker process."""

import asyncio
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

import psutil

from whiteboard_tui.engine.environment import worker_environment
from whiteboard_tui.engine.processes import descendants, kill
from whiteboard_tui.engine.protocol import WorkerReport, WorkerRequest
from whiteboard_tui.errors import RunError

START_SECONDS = 120
MAX_LINE = 64 * 2**20
PACKAGE_PARENT = str(Path(__file__).parents[2])
BOOT = "import sys; sys.path.append(sys.argv[1]); from whiteboard_tui.engine.worker.main import main; main()"


class WorkerProcess:
    def __init__(self, extra_environment: Mapping[str, str] | None = None) -> None:
        self.alive = True
        self._process: asyncio.subprocess.Process | None = None
        self._inboxes: dict[int, asyncio.Queue[WorkerReport]] = {}
        self._numbers = count(1)
        self._booted = asyncio.Event()
        self._exit_message = "The sandbox's worker was stopped. Run again for a new one."
        self._task = asyncio.create_task(self._run(extra_environment or {}))

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    async def ready(self) -> None:
        try:
            async with asyncio.timeout(START_SECONDS):
                await self._booted.wait()
        except TimeoutError:
            self._exit_message = (
                f"The sandbox's worker did not start in {START_SECONDS} s. Try `whiteboard doctor`."
            )
            await self.close()
        if not self.alive:
            raise RunError(self._exit_message)

    def open(self) -> tuple[int, asyncio.Queue[WorkerReport]]:
        """A number for a new run, and the queue where its reports arrive."""
        number = next(self._numbers)
        self._inboxes[number] = asyncio.Queue()
        return number, self._inboxes[number]

    def forget(self, number: int) -> None:
        del self._inboxes[number]

    def send(self, request: WorkerRequest) -> None:
        if self.alive and self._process and self._process.stdin:
            self._process.stdin.write(request.model_dump_json().encode() + b"\n")

    async def close(self) -> None:
        if self.alive:
            self.alive = False
            self._task.cancel()
        await asyncio.wait([self._task])

    async def _run(self, extra_environment: Mapping[str, str]) -> None:
        home = None
        try:
            home = Path(tempfile.mkdtemp(prefix="whiteboard-")).resolve()
            await self._serve(home, worker_environment(home) | dict(extra_environment))
        except (OSError, ValueError) as error:
            self._exit_message = f"The sandbox's worker could not run: {error}. Try `whiteboard doctor`."
        finally:
            self.alive = False
            await self._stop()
            if home:
                shutil.rmtree(home, ignore_errors=True)
            self._booted.set()
            for number, inbox in self._inboxes.items():
                inbox.put_nowait(WorkerReport(run=number, error=self._exit_message))

    async def _serve(self, home: Path, environment: dict[str, str]) -> None:
        log = home / "worker.log"
        with log.open("wb") as errors:
            # A separate session keeps Ctrl+C from the worker, which must outlive the app to clean up.
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-X", "utf8", "-c", BOOT, PACKAGE_PARENT),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=errors,
                cwd=home,
                env=environment | _library_path(),
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
                limit=MAX_LINE,
            )
        assert self._process.stdout
        async for line in self._process.stdout:
            if not line.endswith(b"\n"):
                break
            report = WorkerReport.model_validate_json(line)
            self._booted.set()
            if inbox := self._inboxes.get(report.run):
                inbox.put_nowait(report)
        self._exit_message = "The sandbox's worker died during the run. Run again for a new one."
        if not self._booted.is_set():
            reason = log.read_text("utf-8", errors="replace").strip().rpartition("\n")[2]
            self._exit_message = f"The sandbox's worker could not start: {reason}. Try `whiteboard doctor`."

    async def _stop(self) -> None:
        if (process := self._process) is None:
            return
        kill(descendants(process.pid))
        with suppress(ProcessLookupError, PermissionError):
            if sys.platform != "win32":
                # If the worker is dead already, this reaches its orphaned runtimes, which end their hooks.
                os.killpg(process.pid, signal.SIGTERM)
        if process.returncode is None:
            # Not process.kill(), which may reap the child before asyncio does and cause a warning.
            with suppress(psutil.Error):
                psutil.Process(process.pid).kill()
        if process.stdin:
            process.stdin.close()
        await process.wait()


def _library_path() -> dict[str, str]:
    """The temporary HOME hides a `pip install --user`, so pass its location."""
    import site

    return {"PYTHONUSERBASE": site.getuserbase()} if site.ENABLE_USER_SITE else {}
