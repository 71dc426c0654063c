"""The engine's handle on one worker process."""

import asyncio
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

from whiteboard_tui.engine.crash_log import CrashLog
from whiteboard_tui.engine.environment import worker_environment
from whiteboard_tui.engine.processes import end_family, kill
from whiteboard_tui.engine.protocol import WorkerReport, WorkerRequest
from whiteboard_tui.engine.setup import Setup
from whiteboard_tui.errors import RunError

START_SECONDS = 120
MAX_LINE = 64 * 2**20
PACKAGE_PARENT = str(Path(__file__).parents[2])
BOOT = "import sys; sys.path.append(sys.argv[1]); from whiteboard_tui.engine.{} import main; main()"
CAN_DUMP_STACK = sys.platform != "win32"


class WorkerProcess:
    def __init__(self, extra_environment: Mapping[str, str] | None = None) -> None:
        self.alive = True
        self.process: psutil.Process | None = None
        self._process: asyncio.subprocess.Process | None = None
        self._janitor: asyncio.subprocess.Process | None = None
        self._home: Path | None = None
        self._crash_log = CrashLog()
        self._blame = ""
        self._own_status: int | None = None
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

    async def stack(self) -> CrashLog:
        """Where its threads are, even if none of them can run. For a worker that is about to be closed."""
        if sys.platform == "win32" or not (self.alive and self.process and self._home):
            return CrashLog()
        with suppress(psutil.Error):
            self.process.send_signal(signal.SIGUSR1)
        log = CrashLog()
        for _ in range(50):
            await asyncio.sleep(0.02)
            earlier, log = log, CrashLog.read(self._home)
            if log.text and log == earlier:
                break
        return log

    def blame(self, setup: Setup) -> str:
        """How the setup's code caused the worker's end. Empty if it is alive, or ended for another reason."""
        if self.alive:
            return ""
        return self._blame or self._crash_log.blame(setup, self._own_status)

    async def close(self, blame: str = "") -> None:
        if self.alive:
            self.alive, self._blame = False, blame
            self._task.cancel()
        await asyncio.wait([self._task])

    async def _run(self, extra_environment: Mapping[str, str]) -> None:
        try:
            home = self._home = Path(tempfile.mkdtemp(prefix="whiteboard-")).resolve()
            await self._serve(home, extra_environment)
        except (OSError, ValueError) as error:
            self._exit_message = f"The sandbox's worker could not run: {error}. Try `whiteboard doctor`."
        finally:
            self.alive = False
            await self._stop()
            self._booted.set()
            for number, inbox in self._inboxes.items():
                inbox.put_nowait(WorkerReport(run=number, error=self._exit_message))

    async def _serve(self, home: Path, extra_environment: Mapping[str, str]) -> None:
        log = home / "worker.log"
        environment = worker_environment(home) | _library_path()
        with log.open("wb") as errors:
            # A separate session keeps Ctrl+C from the worker, which must outlive the app to clean up.
            self._process = await asyncio.create_subprocess_exec(
                *_command("worker.main"),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=errors,
                cwd=home,
                env=environment | dict(extra_environment),
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
                limit=MAX_LINE,
            )
        with suppress(psutil.NoSuchProcess):
            self.process = psutil.Process(self._process.pid)
        self._janitor = await asyncio.create_subprocess_exec(
            *(*_command("janitor"), str(self._process.pid), str(home)),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.DEVNULL,
            stderr=asyncio.subprocess.DEVNULL,
            cwd=home.parent,
            env=environment,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        assert self._process.stdout
        async for line in self._process.stdout:
            if not line.endswith(b"\n"):
                break
            report = WorkerReport.model_validate_json(line)
            self._booted.set()
            if inbox := self._inboxes.get(report.run):
                inbox.put_nowait(report)
        with suppress(TimeoutError):
            self._own_status = await asyncio.wait_for(self._process.wait(), 1)
        self._exit_message = "The sandbox's worker died during the run. Run again for a new one."
        if not self._booted.is_set():
            reason = log.read_text("utf-8", errors="replace").strip().rpartition("\n")[2]
            self._exit_message = f"The sandbox's worker could not start: {reason}. Try `whiteboard doctor`."

    async def _stop(self) -> None:
        # Not the kill() of asyncio's processes, which may reap a child before asyncio does and warn.
        if self.process:
            end_family(self.process)
        if self._home:
            self._crash_log = CrashLog.read(self._home)
            shutil.rmtree(self._home, ignore_errors=True)
        if self._janitor and self._janitor.returncode is None:
            with suppress(psutil.Error):
                kill([psutil.Process(self._janitor.pid)])
        for process in filter(None, (self._process, self._janitor)):
            if process.stdin:
                process.stdin.close()
            await process.wait()


def _command(module: str) -> tuple[str, ...]:
    return (sys.executable, "-P", "-X", "utf8", "-c", BOOT.format(module), PACKAGE_PARENT)


def _library_path() -> dict[str, str]:
    """The temporary HOME hides a `pip install --user`, so pass its location."""
    import site

    return {"PYTHONUSERBASE": site.getuserbase()} if site.ENABLE_USER_SITE else {}
