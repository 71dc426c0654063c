"""One tool call, gathered from the events about it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from whiteboard_tui.engine import events
from whiteboard_tui.engine.hook_run import HookRun, tie_commands
from whiteboard_tui.engine.money import dollars

Status = Literal["pending", "ran", "failed", "stopped", "deferred"]


def short_name(tool: str) -> str:
    return tool.split("__", 2)[-1] if tool.startswith("mcp__") else tool


def gist(arguments: events.Json) -> str:
    """The part of a call's input that a person looks for first."""
    if isinstance(amount := arguments.get("amount"), int | float):
        return dollars(amount)
    # Of several ids, the last is usually the most specific.
    ids = [key for key in reversed(arguments) if key.endswith("_id")]
    for key in ("amount", "file_path", "query", "command", "description", "pattern", "skill", "uri", *ids):
        if key in arguments:
            return str(arguments[key]).removeprefix("<project>/")
    return ""


@dataclass
class Call:
    id: str
    tool: str = ""
    input: events.Json = field(default_factory=dict)
    agent: str | None = None
    """The Agent call whose subagent made this one."""
    hook_input: events.Json | None = None
    hooks: list[HookRun] = field(default_factory=list)
    matches: list[events.Matched] = field(default_factory=list)
    notices: list[events.Notice] = field(default_factory=list)
    permission: events.PermissionDecided | None = None
    deferred: bool = False
    run: events.ToolRan | None = None
    result: events.Returned | None = None

    @property
    def name(self) -> str:
        return short_name(self.tool)

    @property
    def label(self) -> str:
        return f"{self.name} {gist(self.input)}".strip()

    @property
    def before(self) -> list[HookRun]:
        return [hook for hook in self.hooks if hook.started.event == "PreToolUse"]

    @property
    def after(self) -> list[HookRun]:
        return [hook for hook in self.hooks if hook.started.event.startswith("PostToolUse")]

    @property
    def told(self) -> str:
        """The result's text, without the runtime's tags."""
        return re.sub("</?tool_use_error>", "", self.result.text) if self.result else ""

    @property
    def rewritten(self) -> bool:
        """It ran, and a hook or can_use_tool had replaced its input."""
        if self.run is None or self.run.input == self.input:
            return False
        if self.result and self.result.input_changed:
            return True
        return any("updatedInput" in hook.specific and not hook.failed for hook in self.before)

    @property
    def status(self) -> Status:
        if self.run:
            return "failed" if self.run.is_error else "ran"
        if self.permission and not self.permission.allowed:
            return "stopped"
        if self.result is None:
            return "deferred" if self.deferred else "pending"
        if not self.result.is_error:
            return "ran"
        bad_input = self.result.reason and not self.result.refused_by
        return "failed" if self.result.accepted or bad_input else "stopped"

    @property
    def layer(self) -> events.Layer | None:
        """What stopped the call, if anything did."""
        if self.status != "stopped":
            return None
        if self.permission and not self.permission.allowed:
            return self.permission.layer
        if self.result and self.result.refused_by:
            return self.result.refused_by
        # This is the one refusal for which the runtime names no layer.
        return "hook" if any(hook.names_another_event for hook in self.before) else "unknown"


def gather(
    trace: events.Trace, entries: Sequence[events.Registration | None] = ()
) -> tuple[list[Call], list[HookRun]]:
    """One conversation's calls in the order proposed, and every hook that ran, on a call or not.

    `entries` is `Loaded.hooks`, with None for each one that the runtime did not load.
    """
    calls: dict[str, Call] = {}
    hooks: dict[str, HookRun] = {}
    markers = {event.marker for event in trace if isinstance(event, events.Matched)}
    for event in trace:
        if isinstance(event, events.HookStarted):
            if event.hook in markers:
                continue
            known = event.entry is not None and event.entry < len(entries)
            hooks[event.hook] = HookRun(event, entry=entries[event.entry or 0] if known else None)
        elif isinstance(event, events.HookAnswered) and event.hook in hooks:
            hooks[event.hook].answer = event
        elif isinstance(event, events.Notice) and event.hook in hooks:
            hooks[event.hook].refused_answer = True
        if not (call_id := getattr(event, "call", None)):
            continue
        # Inside a subagent a hook can fire before the proposal is reported.
        call = calls.setdefault(call_id, Call(call_id))
        match event:
            case events.Proposed():
                call.tool, call.input, call.agent = event.tool, event.input, event.agent
            case events.Reached():
                call.hook_input = event.input
            case events.Matched():
                call.matches.append(event)
            case events.HookStarted():
                call.hooks.append(hooks[event.hook])
            case events.Notice():
                call.notices.append(event)
            case events.PermissionDecided():
                # A later refusal outranks an earlier approval, and the first refusal stands.
                if call.permission is None or (call.permission.allowed and not event.allowed):
                    call.permission = event
            case events.Deferred():
                call.deferred = True
            case events.ToolRan():
                call.run = event
            case events.Returned():
                call.result = event
    for call in calls.values():
        tie_commands(call.hooks, call.matches, entries)
    return [call for call in calls.values() if call.tool], list(hooks.values())
