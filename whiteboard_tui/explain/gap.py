"""The phases of a call, from the model's proposal to the tool's result."""

import json
from dataclasses import dataclass
from typing import Literal

from whiteboard_tui.engine.call import Call, gist
from whiteboard_tui.engine.hook_run import HookRun

PHASES = ("proposal", "matcher", "hook", "permissions", "tool", "result")

State = Literal["waiting", "passed", "stopped", "failed", "skipped"]


@dataclass(frozen=True)
class CallPhase:
    name: str
    state: State
    summary: str
    """A word or two."""
    payloads: tuple[tuple[str, str], ...] = ()
    """Titled raw text, for stepping through."""


def phase_titles(driver: str) -> dict[str, str]:
    """The phases that follow the proposal. A dispatcher has no matchers and no permission checks."""
    if driver == "dispatcher":
        return {"hook": "your gate", "tool": "tool", "result": "result"}
    return {name: name for name in PHASES[1:]}


def pretty(value: object) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False)


def phases(call: Call) -> tuple[CallPhase, ...]:
    block = {"type": "tool_use", "id": call.id, "name": call.tool, "input": call.input}
    proposal = CallPhase(
        "proposal", "passed", gist(call.input) or "call", (("The model proposed", pretty(block)),)
    )
    return (proposal, _matcher(call), _hook(call), _permissions(call), _tool(call), _result(call))


def _absent(name: str, call: Call, summary: str = "-") -> CallPhase:
    return (
        CallPhase(name, "waiting", "...") if call.status == "pending" else CallPhase(name, "skipped", summary)
    )


def _matcher(call: Call) -> CallPhase:
    """A hook that fires after the tool is matched then, and its hit is shown here too."""
    if not (call.before or call.after):
        hit = bool(call.matches) and call.status != "pending"
        return CallPhase("matcher", "failed", "hit, no hook ran") if hit else _unmatched(call)
    return CallPhase("matcher", "passed", "hit" if call.before else "hit (post)")


def _unmatched(call: Call) -> CallPhase:
    """The runtime refuses some calls before it tries any matcher."""
    never_tried = call.result and call.result.reason and call.result.refused_by in (None, "tool list")
    return _absent("matcher", call, "-" if never_tried else "no hit")


def _hook_payloads(call: Call, hook: HookRun) -> list[tuple[str, str]]:
    title = f"{hook.started.event} {hook.started.name or hook.started.type}"
    given = hook.started.input or (call.hook_input if hook.started.event == "PreToolUse" else None)
    payloads = [(f"{title}: input", pretty(given))] if given else []
    if (answer := hook.answer) is None:
        return [*payloads, (f"{title}: output", "No answer had come.")]
    if answer.timed_out or answer.error:
        payloads.append((f"{title}: failure", answer.error or "Timed out."))
    elif hook.started.type == "command":
        streams = {"exit code": str(answer.exit_code), "stdout": answer.stdout, "stderr": answer.stderr}
        payloads += [(f"{title}: {name}", text) for name, text in streams.items() if text]
    else:
        payloads.append((f"{title}: output", pretty(answer.output)))
    return payloads + [(f"{name} is now", value) for name, value in answer.state.items()]


def _hook(call: Call) -> CallPhase:
    if call.layer == "dispatcher" and call.result:
        return CallPhase("hook", "stopped", "gate", (("The dispatcher's gate said", call.result.text),))
    if not call.before:
        return _absent("hook", call, "after tool" if call.after else "-")
    payloads = [payload for hook in call.before for payload in _hook_payloads(call, hook)]
    payloads += [("The runtime warned", notice.text) for notice in call.notices]
    state: State = "passed"
    if call.status == "deferred" or (call.layer == "hook" and not call.permission):
        state = "stopped"
    elif any(hook.failed for hook in call.before):
        state = "failed"
    elif call.status == "pending" and not all(hook.answer for hook in call.before):
        state = "waiting"
    return CallPhase("hook", state, ", ".join(map(_answer_in_brief, call.before)), tuple(payloads))


def _answer_in_brief(hook: HookRun) -> str:
    if not hook.in_background:
        return hook.summary
    return (
        f"{hook.decision} (not awaited)"
        if hook.started.type == "callback" and hook.decision
        else "not awaited"
    )


def _permissions(call: Call) -> CallPhase:
    if decided := call.permission:
        state: State = "passed" if decided.allowed else "stopped"
        said = decided.error or decided.message or ("Allowed." if decided.allowed else "Refused.")
        asked_hook = any(hook.started.event == "PermissionRequest" for hook in call.hooks)
        names = {"mode": "unapproved", "hook": "hook deny" if asked_hook else "nobody to ask"}
        summary = f"{decided.layer} failed" if decided.error else names.get(decided.layer, decided.layer)
        return CallPhase("permissions", state, summary, ((f"Decided by: {decided.layer}", said),))
    if call.layer in ("tool list", "rule", "unknown"):
        summary = {"tool list": "not offered", "rule": "rule", "unknown": "refused"}[call.layer]
        return CallPhase("permissions", "stopped", summary, (("The runtime said", call.told),))
    accepted = call.run or (call.result and call.result.accepted)
    return CallPhase("permissions", "passed", "allowed") if accepted else _absent("permissions", call)


def _tool(call: Call) -> CallPhase:
    if (run := call.run) is None:
        if call.result and call.result.accepted:
            return CallPhase("tool", "failed", "error", (("The tool returned", call.told),))
        return _absent("tool", call, "not run")
    payloads = [("The input asked for", pretty(call.input))] if call.rewritten else []
    payloads += [("The input that ran", pretty(run.input)), ("The tool returned", run.output)]
    if run.is_error:
        return CallPhase("tool", "failed", "error", tuple(payloads))
    return CallPhase("tool", "passed", f"RAN {gist(run.input)}" if call.rewritten else "RAN", tuple(payloads))


def _result(call: Call) -> CallPhase:
    if (result := call.result) is None:
        return _absent("result", call, "none")
    payloads = [payload for hook in call.after for payload in _hook_payloads(call, hook)]
    payloads.append((f"The model read (is_error: {str(result.is_error).lower()})", result.text))
    summary = "error" if result.is_error else "ok"
    too_late = any(hook.objects for hook in call.after)
    if call.after:
        summary = "too late" if too_late else f"post: {', '.join(hook.summary for hook in call.after)}"
    return CallPhase(
        "result", "failed" if result.is_error or too_late else "passed", summary, tuple(payloads)
    )
