"""Holds conversations on the Agent SDK and its bundled runtime."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

import claude_agent_sdk as sdk

from whiteboard_tui.engine import events
from whiteboard_tui.engine.customer import Customer
from whiteboard_tui.engine.processes import kill
from whiteboard_tui.engine.worker.drivers.opening import as_shown, opening
from whiteboard_tui.engine.worker.drivers.options import prepare
from whiteboard_tui.engine.worker.drivers.spending import Spending
from whiteboard_tui.engine.worker.drivers.stream import Stream
from whiteboard_tui.engine.worker.lane import Lane
from whiteboard_tui.engine.worker.watch import Watcher
from whiteboard_tui.errors import CodeError, RunError

BACKGROUND_SECONDS = 5


class SdkDriver:
    def __init__(self, lane: Lane) -> None:
        self.lane = lane
        self._stream = Stream(lane.recorder)
        self._spending = Spending(lane.setup.live)
        self._complaints: deque[str] = deque(maxlen=3)
        self._client = sdk.ClaudeSDKClient()
        self._used = False

    def prepare(self) -> tuple[sdk.ClaudeAgentOptions, Watcher, events.Loaded]:
        return prepare(self.lane)

    async def open(self) -> None:
        options, self._watcher, loaded = self.prepare()
        self.lane.emit(loaded)
        self._has_background_hooks = any(hook.entry.get("async") for hook in loaded.hooks)
        await self._connect(replace(options, stderr=self._complaints.append))

    async def converse(self, customer: Customer) -> events.Ended:
        self._spending.check()
        with self._explaining_failure():
            if self._used:
                await self._clear()
            self._used = True
            self.lane.emit(events.Said(who="customer", text=as_shown(customer)))
            result = await self._turn(opening(customer))
            while result.terminal_reason != "budget_exhausted" and (
                text := await self.lane.listen(self._spending.this_conversation)
            ):
                self.lane.emit(events.Said(who="customer", text=text))
                result = await self._turn(text)
        if self._has_background_hooks and not self.lane.setup.original:
            await self._let_background_hooks_finish()
        detail = "; ".join(result.errors or ())
        return events.Ended(
            reason=result.terminal_reason or "completed", detail=detail, cost_usd=self._spending.settle()
        )

    async def close(self) -> None:
        # Nothing of the runtime's is kept, and asking it to stop takes seconds while a hook sleeps.
        kill(self.lane.processes())
        with suppress(Exception):
            await self._client.disconnect()

    async def _connect(self, options: sdk.ClaudeAgentOptions) -> None:
        self._client = sdk.ClaudeSDKClient(options)
        with self._explaining_failure():
            await self._client.connect()

    async def _clear(self) -> None:
        await self._client.query("/clear")
        async for _ in self._client.receive_response():
            pass

    async def _turn(self, text: str) -> sdk.ResultMessage:
        async def as_typed() -> AsyncIterator[events.Json]:
            # Without client_composed, "/cost" would run as a command and "@path" would send that file.
            yield {"type": "user", "message": {"role": "user", "content": text}, "client_composed": True}

        await self._client.query(as_typed())
        result = await self._result()
        while deferred := result.deferred_tool_use:
            self.lane.emit(events.Deferred(call=deferred.id))
            if self.lane.setup.original or deferred.id in self.lane.shop.approvals:
                break
            self.lane.shop.approvals[deferred.id] = await self.lane.ask_ada(deferred.name, deferred.input)
            await self._client.disconnect()
            await self._connect(replace(self._client.options, resume=result.session_id))
            result = await self._result()
        return result

    async def _result(self) -> sdk.ResultMessage:
        async for message in self._client.receive_response():
            self._stream.record(message)
            if self._watcher.fatal:
                raise self._watcher.fatal
            if isinstance(message, sdk.ResultMessage):
                self._spending.note(message)
                return message
        raise RunError("The runtime stopped in the middle of a conversation. Run again.")

    async def _let_background_hooks_finish(self) -> None:
        """So that the books show what an async hook wrote."""
        with suppress(TimeoutError):
            async with asyncio.timeout(BACKGROUND_SECONDS):
                while len(self.lane.processes()) > 1:
                    await asyncio.sleep(0.03)

    @contextmanager
    def _explaining_failure(self) -> Iterator[None]:
        try:
            yield
        except RunError:
            raise
        except Exception as error:
            if "maximum buffer size" in str(error):
                message = (
                    "A hook gave more than 1 MB of output, which ends the run. Look for a print in a loop."
                )
                raise CodeError(message) from error
            reason = " ".join(self._complaints) or str(error)
            raise RunError(f"The runtime could not run: {reason.strip().rstrip('.')[:400]}.") from error
