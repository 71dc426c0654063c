"""What each phase of a call had to work with: the tools, matchers, hooks and rules that were registered."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from whiteboard_tui.engine import events
from whiteboard_tui.engine.call import Call
from whiteboard_tui.engine.hook_run import HookRun
from whiteboard_tui.explain.finding import first_line
from whiteboard_tui.explain.source import Source

TOOL_EVENTS = ("PreToolUse", "PermissionRequest", "PostToolUse", "PostToolUseFailure")
APPROVERS = {"hook": "a hook", "rule": "an allow rule", "mode": "the mode", "can_use_tool": "can_use_tool"}


class Subject(NamedTuple):
    name: str
    value: str
    mark: Literal["", "hit", "missed"] = ""


def subjects(phase: str, call: Call, source: Source, offered: Sequence[str], driver: str) -> list[Subject]:
    if driver == "dispatcher" and phase in ("matcher", "hook", "permissions"):
        gate = "No hooks. The gate is your own code, in the dispatcher."
        absent = f"The Messages API has no {'matchers' if phase == 'matcher' else 'permission checks'}."
        return [Subject("Tool", call.tool), Subject("Your loop", gate if phase == "hook" else absent)]
    rows = {
        "proposal": _proposal(call, offered),
        "matcher": _matchers(call, source),
        "hook": _hooks(call.before, "PreToolUse", source),
        "permissions": _permissions(call, source),
        "result": _after_the_tool(call, source) if driver != "dispatcher" else (),
    }
    return [Subject("Tool", call.tool), *rows.get(phase, ())]


def _proposal(call: Call, offered: Sequence[str]) -> Iterator[Subject]:
    yield Subject("Asked by", "a subagent" if call.agent else "the model")
    if call.layer == "tool list":
        yield Subject("Offered", ", ".join(offered) or "no tools")


def _matchers(call: Call, source: Source) -> Iterator[Subject]:
    rows = [
        _matcher(number, hook, call, source)
        for number, hook in enumerate(source.loaded.hooks)
        if hook.event in TOOL_EVENTS
    ]
    yield from dict.fromkeys(rows) or [Subject("Matchers", "No hook is registered for tool calls.")]


def _matcher(number: int, hook: events.Registration, call: Call, source: Source) -> Subject:
    matcher = hook.matcher or "(any tool)"
    if source.entries[number] is None:
        return Subject(hook.event, f"{matcher} (not tried: {hook.file} was not loaded)")
    if any(run.entry is hook for run in call.hooks) or any(each.entry == number for each in call.matches):
        return Subject(hook.event, matcher, "hit")
    if not _event_came(hook.event, call):
        return Subject(hook.event, f"{matcher} (not tried{' yet' * (call.status == 'pending')})")
    if any(run.entry is None and run.started.event == hook.event for run in call.hooks):
        return Subject(hook.event, f"{matcher} (the trace does not show whether it hit)")
    return Subject(hook.event, matcher, "missed")


def _event_came(event: str, call: Call) -> bool:
    """A matcher can miss only if the call got as far as its event."""
    if call.status == "pending":
        return False
    accepted = bool(call.run or (call.result and call.result.accepted))
    reached = {
        "PreToolUse": accepted or call.hook_input is not None,
        "PostToolUse": call.status == "ran",
        "PostToolUseFailure": accepted and call.status == "failed",
    }
    return reached.get(event, False) or any(run.started.event == event for run in call.hooks)


def _hooks(runs: Sequence[HookRun], event: str, source: Source) -> Iterator[Subject]:
    for run in runs:
        name = _named(run.entry) if run.entry else f"{run.started.name} ({run.started.type})".strip()
        yield Subject(run.started.event, f"{name}: {run.summary}")
    registered = [hook for hook in source.loaded.hooks if hook.event == event]
    # With a run of unknown origin, any of the others could be the one that ran.
    if all(run.entry for run in runs):
        idle = (hook for hook in registered if not any(run.entry is hook for run in runs))
        yield from (Subject(event, f"{_named(hook)}: has not run for this call") for hook in idle)
    if not (runs or registered):
        yield Subject(event, "No hook is registered for this event.")


def _after_the_tool(call: Call, source: Source) -> Iterator[Subject]:
    event = "PostToolUseFailure" if _event_came("PostToolUseFailure", call) else "PostToolUse"
    return _hooks(call.after, event, source)


def _named(hook: events.Registration) -> str:
    return f"{first_line(hook.name, 80)} ({hook.type} in {hook.file})"


def _permissions(call: Call, source: Source) -> Iterator[Subject]:
    loaded = source.loaded
    yield Subject("permission_mode", loaded.mode or "not set")
    yield Subject("allowed_tools", ", ".join(loaded.allowed_tools) or "none")
    yield Subject("disallowed_tools", ", ".join(_disallowed_tools(loaded)) or "none")
    for each in loaded.permission_settings:
        unused = "" if source.is_active(each.file) else ", which was not loaded"
        unused = unused or ", which the runtime rejected" * source.skipped(each.value)
        yield Subject(each.key, f"{each.value} (in {each.file}{unused})")
    yield Subject("can_use_tool", "set" if loaded.can_use_tool else "not set")
    if source.hooks_on("PermissionRequest"):
        asked = [run for run in call.hooks if run.started.event == "PermissionRequest"]
        yield from _hooks(asked, "PermissionRequest", source)
    if call.result and call.result.approved_by:
        yield Subject("Approved by", APPROVERS[call.result.approved_by])


def _disallowed_tools(loaded: events.Loaded) -> Sequence[str]:
    """`deny_rules` has those of the options first, and then those of the files."""
    from_files = sum(each.key == "deny" for each in loaded.permission_settings)
    return loaded.deny_rules[: len(loaded.deny_rules) - from_files]
