"""Runs conversations on the Agent SDK and its bundled runtime."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

import claude_agent_sdk as sdk

from whiteboard_tui.engine import events, json_names
from whiteboard_tui.engine.conversation import Conversation
from whiteboard_tui.engine.worker.drivers.api_failures import check_live
from whiteboard_tui.engine.worker.drivers.connection import Connection
from whiteboard_tui.engine.worker.drivers.options import prepare
from whiteboard_tui.engine.worker.drivers.output_limit import too_much_output
from whiteboard_tui.engine.worker.drivers.spending import Spending
from whiteboard_tui.engine.worker.drivers.stream import Stream
from whiteboard_tui.engine.worker.recorder import ANSWERING
from whiteboard_tui.engine.worker.slot import RunSlot
from whiteboard_tui.engine.worker.watch import Watcher
from whiteboard_tui.errors import RunError

BACKGROUND_SECONDS = 5


class SdkDriver:
    def __init__(self, slot: RunSlot, started: Connection | None = None) -> None:
        """`started` is a runtime that has been waiting in the slot's folder."""
        self.slot, self._started = slot, started
        self._stream = Stream(slot.recorder, lambda callback_id: self.connection.callback(callback_id))
        self._spending = Spending(slot.setup.live)
        self._stderr_lines: deque[str] = deque(maxlen=3)
        self.connection = started or Connection(sdk.ClaudeAgentOptions(), self._stream.record)
        self._used = False

    @property
    def _client(self) -> sdk.ClaudeSDKClient:
        return self.connection.client

    def prepare(self) -> tuple[sdk.ClaudeAgentOptions, Watcher, events.Loaded]:
        return prepare(self.slot)

    async def open(self) -> None:
        options, self._watcher, loaded = self.prepare()
        self.slot.emit(loaded)
        self._has_background_hooks = any(hook.entry.get("async") for hook in loaded.hooks)
        await self._connect(replace(options, stderr=self._stderr_lines.append))

    async def converse(self, conversation: Conversation) -> events.Ended:
        self._spending.check()
        with explaining_failure(self._stderr_lines):
            if self._used:
                await self._clear()
            self._used = True
            await self.before_turn(conversation)
            self.slot.emit(events.Said(who=json_names.USER, text=conversation.shown or conversation.message))
            result = await self._turn(conversation.message)
            follow_ups = iter(conversation.follow_ups)
            while result.terminal_reason != "budget_exhausted" and (
                text := next(follow_ups, "") or await self.slot.listen(self._spending.this_conversation)
            ):
                self.slot.emit(events.Said(who=json_names.USER, text=text))
                result = await self._turn(text)
        if self._has_background_hooks and not self.slot.setup.dry_run:
            await self._let_background_hooks_finish()
        detail = "; ".join(result.errors or ())
        return events.Ended(
            reason=result.terminal_reason or "completed", detail=detail, cost_usd=self._spending.settle()
        )

    async def before_turn(self, conversation: Conversation) -> None:
        """Override to send control requests at the start of each conversation."""

    async def close(self) -> None:
        await self.connection.close()

    async def _connect(self, options: sdk.ClaudeAgentOptions) -> None:
        self.connection, self._started = Connection(options, self._stream.record, self._started), None
        with explaining_failure(self._stderr_lines):
            await self._client.connect()

    async def _clear(self) -> None:
        self._stream.muted = True
        await self._client.query("/clear")
        async for _ in self._client.receive_response():
            pass
        self._stream.muted = False

    async def _turn(self, text: str) -> sdk.ResultMessage:
        async def as_typed() -> AsyncIterator[events.Json]:
            # Without client_composed, "/cost" would run as a command and "@path" would send that file.
            yield {"type": "user", "message": {"role": "user", "content": text}, "client_composed": True}

        await self._client.query(as_typed())
        result = await self._result()
        while deferred := result.deferred_tool_use:
            self.slot.emit(events.Deferred(call=deferred.id))
            if self.slot.setup.dry_run or deferred.id in self.slot.deferred_answers:
                break
            ANSWERING.set((deferred.id, "defer"))
            self.slot.deferred_answers[deferred.id] = await self.slot.request_approval(
                deferred.name, deferred.input
            )
            ANSWERING.set((None, ""))
            await self._client.disconnect()
            await self._connect(replace(self._client.options, resume=result.session_id))
            result = await self._result()
        return result

    async def _result(self) -> sdk.ResultMessage:
        async for message in self._client.receive_response():
            if self._watcher.fatal:
                raise self._watcher.fatal
            if self.slot.setup.live:
                check_live(message)
            if isinstance(message, sdk.ResultMessage):
                self._spending.note(message)
                return message
        raise RunError("The runtime stopped in the middle of a conversation. Run again.")

    async def _let_background_hooks_finish(self) -> None:
        """Wait, so that the state shows what an async hook wrote."""
        with suppress(TimeoutError):
            async with asyncio.timeout(BACKGROUND_SECONDS):
                while self.connection.commands():
                    await asyncio.sleep(0.03)


@contextmanager
def explaining_failure(stderr_lines: Iterable[str]) -> Iterator[None]:
    """`stderr_lines` are the last lines of the runtime's standard error."""
    try:
        yield
    except RunError:
        raise
    except Exception as error:
        if flood := too_much_output(error):
            raise flood from error
        reason = " ".join(stderr_lines) or str(error)
        raise RunError(f"The runtime could not run: {reason.strip().rstrip('.')[:400]}.") from error
