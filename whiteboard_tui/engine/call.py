"""One tool call, gathered from the events about it."""

import json
import re
from dataclasses import dataclass, field
from typing import Any, Literal

from whiteboard_tui.engine import events
from whiteboard_tui.engine.customer import dollars

Status = Literal["pending", "ran", "failed", "stopped", "deferred"]


def short_name(tool: str) -> str:
    return tool.split("__", 2)[-1] if tool.startswith("mcp__") else tool


def parsed(text: str) -> Any:
    """`text` as JSON, or None."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def gist(arguments: events.Json) -> str:
    """The part of a call's input that a person looks for first."""
    if isinstance(amount := arguments.get("amount"), int | float):
        return dollars(amount)
    for key in ("amount", "file_path", "query", "command", "description", "order_id", "customer_id"):
        if key in arguments:
            return str(arguments[key]).removeprefix("<project>/")
    return ""


@dataclass
class HookRun:
    started: events.HookStarted
    answer: events.HookAnswered | None = None

    @property
    def output(self) -> events.Json:
        """The JSON object that the hook returned or printed, if it gave one."""
        if self.answer is None:
            return {}
        value = parsed(self.answer.stdout) if self.started.type == "command" else self.answer.output
        return value if isinstance(value, dict) else {}

    @property
    def specific(self) -> events.Json:
        value = self.output.get("hookSpecificOutput")
        return value if isinstance(value, dict) else {}

    @property
    def decision(self) -> str:
        """What the hook said, word for word. Whether that counted is the runtime's business."""
        return str(self.specific.get("permissionDecision") or self.output.get("decision") or "")

    @property
    def summary(self) -> str:
        answer = self.answer
        if answer is None:
            return "no answer yet"
        if answer.timed_out:
            return "timed out"
        if answer.error:
            return "raised"
        if answer.exit_code or (answer.exit_code == 0 and not self.output):
            return f"exit {answer.exit_code}"
        if self.started.type == "prompt":
            return "ok" if self.output.get("ok") else "not ok"
        if "updatedInput" in self.specific or "updatedToolOutput" in self.specific:
            return "rewrote"
        return self.decision or ("other JSON" if self.output else repr(answer.output)[:20])


@dataclass
class Call:
    id: str
    tool: str = ""
    input: events.Json = field(default_factory=dict)
    agent: str | None = None
    """The Agent call whose subagent made this one."""
    hook_input: events.Json | None = None
    hooks: list[HookRun] = field(default_factory=list)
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
        return self.run is not None and any("updatedInput" in hook.specific for hook in self.before)

    @property
    def status(self) -> Status:
        if self.run:
            return "failed" if self.run.is_error else "ran"
        if self.result:
            return "failed" if "validation error" in self.result.text[:80].lower() else "stopped"
        if self.permission and not self.permission.allowed:
            return "stopped"
        return "deferred" if self.deferred else "pending"


def gather(trace: events.Trace) -> tuple[list[Call], list[HookRun]]:
    """One customer's calls in the order proposed, and every hook that ran, on a call or not."""
    calls: dict[str, Call] = {}
    hooks: dict[str, HookRun] = {}
    for event in trace:
        if isinstance(event, events.HookStarted):
            hooks[event.hook] = HookRun(event)
        elif isinstance(event, events.HookAnswered) and event.hook in hooks:
            hooks[event.hook].answer = event
        if not (call_id := getattr(event, "call", None)):
            continue
        # Inside a subagent a hook can fire before the proposal is reported.
        call = calls.setdefault(call_id, Call(call_id))
        match event:
            case events.Proposed():
                call.tool, call.input, call.agent = event.tool, event.input, event.agent
            case events.Reached():
                call.hook_input = event.input
            case events.HookStarted():
                call.hooks.append(hooks[event.hook])
            case events.Notice():
                call.notices.append(event)
            case events.PermissionDecided():
                call.permission = call.permission or event
            case events.Deferred():
                call.deferred = True
            case events.ToolRan():
                call.run = event
            case events.Returned():
                call.result = event
    return [call for call in calls.values() if call.tool], list(hooks.values())
