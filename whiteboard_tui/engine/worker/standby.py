"""A runtime that is started ahead and waits for the next run. Starting is over half of a short run's time.

A runtime reads its command line and its folders as it starts, and is told of callbacks and messages later.
So one that waits can serve any setup that differs only in those. It serves one run, like any other.
"""

import asyncio
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from claude_agent_sdk import ClaudeSDKError

from whiteboard_tui.engine.setup import ENTRY, Setup
from whiteboard_tui.engine.worker.drivers.connection import Connection
from whiteboard_tui.engine.worker.drivers.options import prepare
from whiteboard_tui.engine.worker.model.server import ModelServer
from whiteboard_tui.engine.worker.slot import RunSlot
from whiteboard_tui.errors import RunError

LONGEST_WAIT_SECONDS = 300
"""A waiting runtime holds about 110 MiB."""


@dataclass(frozen=True)
class Waiting:
    launch: str
    root: Path
    connection: Connection
    cleanup: AsyncExitStack


class Standby:
    def __init__(self, server: ModelServer) -> None:
        self._server = server
        self._waiting: Waiting | None = None
        self._expected: asyncio.Queue[Setup] = asyncio.Queue()
        self._task = asyncio.create_task(self._serve())

    def expect(self, setup: Setup) -> None:
        """Have a runtime wait for a setup like this one, in place of any other."""
        self._expected.put_nowait(setup)

    def take(self, setup: Setup) -> Waiting | None:
        """The waiting runtime, if this setup would start the same one. The caller cleans it up."""
        if not (self._waiting and self._fits(self._launch_of(setup))):
            return None
        taken, self._waiting = self._waiting, None
        return taken

    async def _serve(self) -> None:
        while True:
            try:
                setup = await asyncio.wait_for(self._expected.get(), LONGEST_WAIT_SECONDS)
            except TimeoutError:
                await self._stop()
                continue
            # A run reports whatever keeps its runtime from starting.
            with suppress(ClaudeSDKError, OSError):
                if not self._fits(launch := self._launch_of(setup)):
                    await self._stop()
                    self._waiting = await self._start(setup, launch) if launch else None

    def _fits(self, launch: str) -> bool:
        return self._waiting is not None and self._waiting.launch == launch and self._waiting.connection.alive

    async def _start(self, setup: Setup, launch: str) -> Waiting:
        async with AsyncExitStack() as cleanup:
            slot = cleanup.enter_context(self._idle_slot(setup))
            connection = Connection(replace(prepare(slot)[0], stderr=_ignore), _ignore)
            cleanup.push_async_callback(connection.close)
            await connection.start_runtime()
            return Waiting(launch, slot.root, connection, cleanup.pop_all())

    async def _stop(self) -> None:
        waiting, self._waiting = self._waiting, None
        if waiting:
            await waiting.cleanup.aclose()

    def _launch_of(self, setup: Setup) -> str:
        """All that its runtime reads as it starts. Empty for a setup that must start its own."""
        # A settings file can run a command at the start, and a person's code must be loaded only once.
        only_callbacks = [file.path for file in setup.files] == [ENTRY]
        if not only_callbacks or setup.driver != "sdk" or setup.handwritten or setup.live or setup.dry_run:
            return ""
        with suppress(RunError), self._idle_slot(setup) as slot:
            if slot.backend.driver() is None:
                launch = Connection(prepare(slot)[0], _ignore).launch()
                return repr((launch, setup.data)).replace(slot.root.name, "")
        return ""

    def _idle_slot(self, setup: Setup) -> RunSlot:
        return RunSlot(setup, _ignore, asyncio.Queue(), self._server)


def _ignore(_: object) -> None:
    pass
