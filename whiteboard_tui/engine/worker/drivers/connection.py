"""A connection to one runtime. Every use of the SDK's private names is here; the SDK's version is pinned.

The SDK's message classes leave out what the runtime says of each call: whether it ran, and what stopped it.
So this listens to the runtime's own lines of JSON.
"""

from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Self

import claude_agent_sdk as sdk
import psutil
from claude_agent_sdk._internal.transport.subprocess_cli import SubprocessCLITransport

from whiteboard_tui.engine.events import Json
from whiteboard_tui.engine.processes import descendants, kill
from whiteboard_tui.engine.worker.drivers.output_limit import MAX_MESSAGE, OutputLimit


class _ListeningTransport(SubprocessCLITransport):
    def __init__(self, options: sdk.ClaudeAgentOptions, listener: Callable[[Json], None]) -> None:
        # The client does this itself only for a transport that it makes.
        asks = replace(options, permission_prompt_tool_name="stdio") if options.can_use_tool else options
        super().__init__("", replace(asks, max_buffer_size=MAX_MESSAGE))
        self._output_limit = OutputLimit()
        self._listener = listener

    def launch(self) -> object:
        self._cli_path = self._cli_path or self._find_cli()
        return self._build_command(), self._options.env, self._cwd

    def stand_in_for(self, unstarted: Self) -> Self:
        self._options, self._listener = unstarted._options, unstarted._listener
        return self

    async def read_messages(self) -> AsyncIterator[Json]:
        async for message in super().read_messages():
            self._output_limit.check(message)
            self._listener(message)
            yield message

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process and self._process.returncode is None else None


class Connection:
    def __init__(
        self, options: sdk.ClaudeAgentOptions, listener: Callable[[Json], None], started: Self | None = None
    ) -> None:
        """`started` has the same `launch`, and has done nothing but `start_runtime`. This takes it over."""
        transport = _ListeningTransport(options, listener)
        self._transport: _ListeningTransport = (
            started._transport.stand_in_for(transport) if started else transport
        )
        self.client = sdk.ClaudeSDKClient(options, self._transport)

    @property
    def alive(self) -> bool:
        return self._transport.pid is not None

    def launch(self) -> object:
        """The runtime's command line, environment and folder."""
        return self._transport.launch()

    async def start_runtime(self) -> None:
        """Starts the process, and tells it nothing."""
        await self._transport.connect()

    async def request(self, subtype: str, **arguments: object) -> Json:
        """A control request for which the SDK has no method."""
        assert self.client._query
        reply: Json = await self.client._query._send_control_request({"subtype": subtype, **arguments})
        return reply

    def callback(self, callback_id: str) -> object:
        """The function that the runtime knows by this id."""
        return self.client._query.hook_callbacks.get(callback_id) if self.client._query else None

    def commands(self) -> list[psutil.Process]:
        """Whatever the runtime has started and that still runs."""
        return descendants(pid) if (pid := self._transport.pid) else []

    async def close(self) -> None:
        # The runtime has nothing to save, and a clean stop takes seconds while a hook sleeps.
        with suppress(psutil.Error):
            if pid := self._transport.pid:
                kill([psutil.Process(pid), *self.commands()])
        with suppress(Exception):
            await self.client.disconnect()
            await self._transport.close()  # the client closes only what it has connected to
