"""Wraps a setup's callbacks to record them, without changing their answers."""

import asyncio
import json
import time
from copy import deepcopy
from dataclasses import replace
from inspect import isawaitable
from itertools import count
from typing import Any

from claude_agent_sdk import (
    CanUseTool,
    HookCallback,
    HookMatcher,
    PermissionResultAllow,
    PermissionResultDeny,
)

from whiteboard_tui.engine import events
from whiteboard_tui.engine.worker.error_watch import ErrorWatch
from whiteboard_tui.engine.worker.fence import fence_rewrite
from whiteboard_tui.engine.worker.loader import describe
from whiteboard_tui.engine.worker.recorder import ANSWERING
from whiteboard_tui.engine.worker.slot import RunSlot
from whiteboard_tui.errors import CodeError

Hooks = dict[Any, list[HookMatcher]]
SHAPE = 'hooks={"PreToolUse": [HookMatcher(matcher=..., hooks=[callback])]}'


def name_of(callback: object) -> str:
    return str(getattr(callback, "__name__", type(callback).__name__))


def checked(hooks: Any) -> Hooks:
    """The SDK also fails on these shapes, but its error does not name the cause."""
    well_formed = isinstance(hooks or {}, dict) and all(
        isinstance(matchers, list | tuple)
        and all(isinstance(each, HookMatcher) and isinstance(each.hooks, list | tuple) for each in matchers)
        for matchers in (hooks or {}).values()
    )
    if not well_formed:
        raise CodeError(f"options.hooks has the wrong shape. Write {SHAPE}, with both lists.")
    return dict(hooks or {})


class Watcher:
    def __init__(self, slot: RunSlot, namespace: dict[str, Any]) -> None:
        self._slot, self._namespace = slot, namespace
        self.fatal: CodeError | None = None
        """Set when a callback did what would have ended a real program."""

    def hooks(self, hooks: Hooks) -> Hooks:
        numbers = count()
        return {
            event: [
                replace(each, hooks=[self._callback(hook, next(numbers)) for hook in each.hooks])
                for each in matchers
            ]
            for event, matchers in hooks.items()
        }

    def permission(self, callback: CanUseTool) -> CanUseTool:
        async def watched(tool: str, arguments: events.Json, context: Any) -> Any:
            call = context.tool_use_id or ""
            ANSWERING.set((call, "can_use_tool"))
            try:
                result = await callback(tool, arguments, context)
            except (SystemExit, KeyboardInterrupt) as error:
                raise self._ends_program(callback, error) from error
            except Exception as error:
                self._decided(call, None, f"raised {describe(error, self._slot.project)}")
                raise
            valid = isinstance(result, PermissionResultAllow | PermissionResultDeny)
            self._decided(call, result, "" if valid else f"returned {result!r:.60}, not a PermissionResult")
            return result

        return watched

    def _decided(self, call: str, result: object, error: str) -> None:
        decided = events.PermissionDecided(
            call=call,
            layer="can_use_tool",
            allowed=isinstance(result, PermissionResultAllow),
            message=str(getattr(result, "message", "")),
            interrupt=bool(getattr(result, "interrupt", False)),
            error=error,
        )
        self._slot.emit(decided)

    def _callback(self, callback: HookCallback, entry: int) -> HookCallback:
        async def watched(given: Any, call: str | None, context: Any) -> Any:
            slot, began = self._slot, time.perf_counter()
            about = slot.recorder.call_in_hook(call, given)
            ANSWERING.set((about, "hook"))
            hook = slot.recorder.hook_started(about, "callback", name_of(callback), given, entry, watched)
            copy = deepcopy(given)
            answer: dict[str, Any] = {}
            not_async = False
            try:
                pending = callback(copy, call, context)
                not_async = not isawaitable(pending)
                watch = ErrorWatch(pending, slot.project)
                output = await watch
                answer = {
                    "output": json.loads(json.dumps(output)),
                    "caught": watch.last_error,
                    "edited_input": copy.get("tool_input") != given.get("tool_input"),
                }
            except asyncio.CancelledError:
                answer = {"timed_out": True}
                raise
            except (SystemExit, KeyboardInterrupt) as error:
                raise self._ends_program(callback, error) from error
            except Exception as error:
                answer = {"error": describe(error, slot.project), "not_async": not_async}
                raise
            finally:
                took = round((time.perf_counter() - began) * 1000)
                slot.emit(events.HookAnswered(hook=hook, state=self._state(), ms=took, **answer))
            return output if slot.setup.dry_run else fence_rewrite(slot, given, output)

        return watched

    def _ends_program(self, callback: object, error: BaseException) -> CodeError:
        self.fatal = CodeError(f"{name_of(callback)} raised {describe(error, self._slot.project)}.")
        return self.fatal

    def _state(self) -> dict[str, str]:
        if self._slot.recorder.brief or self._slot.setup.dry_run:
            return {}
        return {
            name: repr(value)[:400]
            for name, value in self._namespace.items()
            if isinstance(value, set | dict) and name.islower() and not name.startswith("_")
        }
