"""Runs conversations through a setup's own Messages API loop: `async def converse(client, text)`."""

import asyncio
from collections.abc import Callable
from types import ModuleType
from typing import Any

from whiteboard_tui.engine import events, json_names
from whiteboard_tui.engine.conversation import Conversation
from whiteboard_tui.engine.setup import ENTRY
from whiteboard_tui.engine.worker.loader import defined, describe, load
from whiteboard_tui.engine.worker.model.view import blocks_of, text_of
from whiteboard_tui.engine.worker.prints import capture_prints
from whiteboard_tui.engine.worker.slot import RunSlot
from whiteboard_tui.errors import CodeError


def _import_anthropic() -> ModuleType:
    """It takes seconds to import, and only this driver needs it."""
    import anthropic

    return anthropic


class DispatcherDriver:
    def __init__(self, slot: RunSlot) -> None:
        self.slot = slot
        self._client: Any = None
        self._awaited: list[str] = []
        self._started = False

    async def open(self) -> None:
        slot = self.slot
        self._anthropic = await asyncio.to_thread(_import_anthropic)
        if slot.setup.handwritten:
            capture_prints(slot.recorder)
        module = load(slot.project / ENTRY, slot.project, slot.backend.modules)
        self._converse = defined(module, "converse", Callable, "async def converse(client, text): ...")  # type: ignore[arg-type]
        self._client = self._anthropic.AsyncAnthropic(
            base_url=slot.model_url, api_key="offline-placeholder", max_retries=0
        )
        slot.model.observe(self._asked, self._answered)
        slot.emit(events.Loaded())

    async def converse(self, conversation: Conversation) -> events.Ended:
        self._awaited = []
        self.slot.emit(events.Said(who=json_names.USER, text=conversation.shown or conversation.message))
        try:
            await self._converse(self._client, conversation.message)
        except self._anthropic.APIStatusError as error:
            return events.Ended(
                reason="api_error",
                detail=f"The API answered {error.status_code}: {error.body['error']['message']}",
            )
        except (Exception, SystemExit, KeyboardInterrupt) as error:
            raise CodeError(f"converse raised {describe(error, self.slot.project)}.") from error
        return events.Ended(reason="completed")

    async def close(self) -> None:
        if self._client:
            await self._client.close()

    def _asked(self, request: events.Json) -> None:
        slot = self.slot
        if not self._started:
            self._started = True
            slot.emit(
                events.Started(runtime="", tools=tuple(tool["name"] for tool in request.get("tools", ())))
            )
        if not self._awaited:
            return
        blocks = [block for block in blocks_of(request["messages"][-1]) if block.get("type") == "tool_result"]
        slot.emit(events.Exchanged(role="user", blocks=tuple(blocks)))
        results = {block.get("tool_use_id"): block for block in blocks}
        for call in self._awaited:
            text = text_of(results.get(call, {}).get("content"))
            if not slot.recorder.has_run(call):
                slot.emit(
                    events.PermissionDecided(call=call, layer="dispatcher", allowed=False, message=text)
                )
            if call in results:
                slot.emit(events.Returned(call=call, text=text, is_error=bool(results[call].get("is_error"))))

    def _answered(self, blocks: list[events.Json]) -> None:
        calls = [block for block in blocks if block["type"] == "tool_use"]
        self._awaited = [call["id"] for call in calls]
        if text := text_of(blocks):
            self.slot.emit(events.Said(who=json_names.MODEL, text=text))
        if calls:
            self.slot.emit(events.Exchanged(role="assistant", blocks=tuple(calls)))
        for call in calls:
            self.slot.emit(events.Proposed(call=call["id"], tool=call["name"], input=call["input"]))
