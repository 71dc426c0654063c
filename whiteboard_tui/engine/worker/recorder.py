"""Tags events with their conversation, and finds the call that an event belongs to."""

from collections.abc import Callable
from contextvars import ContextVar
from itertools import count
from typing import Literal

from whiteboard_tui.engine import events
from whiteboard_tui.engine.call import short_name

ANSWERING: ContextVar[tuple[str | None, Literal["can_use_tool", "hook", "defer", ""]]] = ContextVar(
    "answering", default=(None, "")
)
"""The call that the running code is deciding, and the mechanism that it runs in."""


class Recorder:
    def __init__(self, send: Callable[[events.Event], None], brief: bool) -> None:
        self._send = send
        self.brief = brief
        """With many conversations, raw payloads are left out to keep memory flat."""
        self._numbers = count(1)
        self.begin(0)

    def begin(self, conversation: int) -> None:
        self.conversation = conversation
        self.trace: list[events.Event] = []
        """This conversation's events so far."""
        self.delivered: dict[str, events.Json] = {}
        """The input of each call that the runtime has handed to an MCP server."""
        self.permission_requests: dict[str, events.Json] = {}
        self._open: dict[str, events.Proposed] = {}
        self._ran: set[str] = set()
        self._hooks: dict[str, events.HookStarted] = {}
        self._last_runs: dict[object, events.HookStarted] = {}

    def emit(self, event: events.Event) -> None:
        match event:
            case events.Proposed():
                self._open[event.call] = event
            case events.Returned():
                self._open.pop(event.call, None)
            case events.HookStarted():
                self._hooks[event.hook] = event
            case events.HookAnswered():
                self._hooks.pop(event.hook, None)
            case events.Matched(marker=str(hook)):
                self._hooks.pop(hook, None)
        self.trace.append(event)
        self._send(event.model_copy(update={"conversation": self.conversation}))

    def hook_started(
        self,
        call: str | None,
        kind: events.HookType,
        name: str,
        given: events.Json,
        entry: int | None = None,
        callback: object = None,
    ) -> str:
        started = events.HookStarted(
            hook=f"hook-{next(self._numbers)}",
            call=call,
            event=given.get("hook_event_name", ""),
            type=kind,
            name=name,
            input=None if self.brief else given,
            entry=entry,
        )
        self._last_runs[callback] = started
        self.emit(started)
        return started.hook

    def last_run_of(self, callback: object) -> events.HookStarted | None:
        return self._last_runs.get(callback) if callback else None

    def call_of(self, hook: str) -> str | None:
        return self._hooks[hook].call if hook in self._hooks else None

    def tool_ran(self, call: str | None, arguments: events.Json, output: str, is_error: bool) -> None:
        self._ran.add(call or "")
        self.emit(events.ToolRan(call=call, input=arguments, output=output, is_error=is_error))

    def tool_answered(self, call: str, output: str) -> None:
        """Record a successful result. For a tool outside the backend, this is the only sign that it ran."""
        if call in self._open and not self.has_run(call):
            self.tool_ran(call, self.delivered.get(call, self._open[call].input), output, False)

    def has_run(self, call: str) -> bool:
        return call in self._ran

    def call_in_hook(self, call: str | None, given: events.Json) -> str | None:
        """A callback gets an id on every event, but it is a call's id only on tool events."""
        if "tool_name" not in given:
            return None
        if "tool_use_id" in given or call in self._open:
            return call
        return self.open_call(given["tool_name"], given.get("tool_input"))

    def call_for_command(self, tool: str, after_tool: bool) -> str | None:
        """A command hook's report carries no tool_use_id, so match by name and order."""
        calls = [call.call for call in self._named(tool)]
        reached = [call for call in calls if (call in self._ran or call in self.delivered) == after_tool]
        return next(iter(reached or calls), None)

    def open_call(self, tool: str, arguments: events.Json | None, delivered: bool = False) -> str | None:
        """The call that has yet to run with this name and, if several, this input."""
        inputs = {
            call.call: self.delivered.get(call.call, call.input)
            for call in self._named(tool)
            if call.call not in self._ran and (call.call in self.delivered or not delivered)
        }
        return next((call for call, given in inputs.items() if given == arguments), next(iter(inputs), None))

    def only_running_call(self) -> str | None:
        """The call that an MCP server is running now, unless there are several."""
        running = [call for call in self.delivered if call in self._open and not self.has_run(call)]
        return running[0] if len(running) == 1 else None

    def unanswered(self) -> str:
        """A hook that has started and not answered, by name."""
        return next((hook.name or f"on {hook.event}" for hook in list(self._hooks.values())), "")

    def _named(self, tool: str) -> list[events.Proposed]:
        return [call for call in self._open.values() if short_name(call.tool) == short_name(tool)]
