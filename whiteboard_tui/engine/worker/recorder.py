"""Stamps events with their customer, and works out which call an event is about."""

from collections.abc import Callable
from itertools import count

from whiteboard_tui.engine import events
from whiteboard_tui.engine.call import short_name


class Recorder:
    def __init__(self, send: Callable[[events.Event], None], brief: bool) -> None:
        self._send = send
        self.brief = brief
        """In a crowd, raw payloads are left out to keep memory flat."""
        self._customer = 0
        self._open: dict[str, events.Proposed] = {}
        self._ran: set[str] = set()
        self._hooks: dict[str, events.HookStarted] = {}
        self._numbers = count(1)
        self.last_hooked: str | None = None

    def begin(self, customer: int) -> None:
        self._customer = customer
        self._open.clear()
        self._ran.clear()
        self._hooks.clear()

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
        self._send(event.model_copy(update={"customer": self._customer}))

    def hook_started(
        self, call: str | None, event: str, kind: events.HookType, name: str, given: events.Json
    ) -> str:
        hook = f"hook-{next(self._numbers)}"
        self.last_hooked = call
        shown = None if self.brief else given
        self.emit(events.HookStarted(hook=hook, call=call, event=event, type=kind, name=name, input=shown))
        return hook

    def tool_ran(self, call: str | None, arguments: events.Json, output: str, is_error: bool) -> None:
        self._ran.add(call or "")
        self.emit(events.ToolRan(call=call, input=arguments, output=output, is_error=is_error))

    def has_run(self, call: str) -> bool:
        return call in self._ran

    def open_call(self, tool: str, arguments: events.Json | None = None, ran: bool = False) -> str | None:
        """A tool's handler and a command hook's report carry no tool_use_id, so go by name and order."""
        calls = [
            call
            for call in self._open.values()
            if short_name(call.tool) == short_name(tool) and (call.call in self._ran) == ran
        ]
        best = [call for call in calls if call.input == arguments] or calls
        return best[0].call if best else None

    def unanswered(self) -> str:
        """A hook that has started and not answered, by name."""
        return next((hook.name or f"on {hook.event}" for hook in list(self._hooks.values())), "")
