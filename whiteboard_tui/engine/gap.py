"""A call's way through the gap between the model's proposal and the tool, stage by stage."""

import json
from dataclasses import dataclass
from typing import Literal

from whiteboard_tui.engine.call import Call, HookRun, gist
from whiteboard_tui.engine.explain.stopped import layer_of

STAGES = ("proposal", "matcher", "hook", "permissions", "tool", "result")

State = Literal["waiting", "passed", "stopped", "failed", "skipped"]


@dataclass(frozen=True)
class Stage:
    name: str
    state: State
    summary: str
    """A word or two."""
    payloads: tuple[tuple[str, str], ...] = ()
    """Titled raw text, for stepping through."""


def pretty(value: object) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False)


def stages(call: Call) -> tuple[Stage, ...]:
    block = {"type": "tool_use", "id": call.id, "name": call.tool, "input": call.input}
    proposal = Stage(
        "proposal", "passed", gist(call.input) or "call", (("The model proposed", pretty(block)),)
    )
    return (proposal, _matcher(call), _hook(call), _permissions(call), _tool(call), _result(call))


def _absent(name: str, call: Call, summary: str = "-") -> Stage:
    return Stage(name, "waiting", "...") if call.status == "pending" else Stage(name, "skipped", summary)


def _matcher(call: Call) -> Stage:
    if not call.before:
        return _absent("matcher", call, "no hit")
    return Stage("matcher", "passed", "hit", (("The name that matchers are tried against", call.tool),))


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


def _hook(call: Call) -> Stage:
    if layer_of(call) == "dispatcher" and call.result:
        return Stage("hook", "stopped", "gate", (("The dispatcher's gate said", call.result.text),))
    if not call.before:
        return _absent("hook", call)
    payloads = [payload for hook in call.before for payload in _hook_payloads(call, hook)]
    payloads += [("The runtime warned", notice.text) for notice in call.notices]
    answers = [hook.answer for hook in call.before]
    state: State = "passed"
    if call.status == "deferred" or layer_of(call) == "hook":
        state = "stopped"
    elif call.notices or any(a and (a.error or a.rejected or a.timed_out) for a in answers):
        state = "failed"
    elif call.status == "pending" and not all(answers):
        state = "waiting"
    words = ["not awaited" if call.run and not hook.answer else hook.summary for hook in call.before]
    return Stage("hook", state, ", ".join(words), tuple(payloads))


def _permissions(call: Call) -> Stage:
    layer = layer_of(call)
    if decided := call.permission:
        state: State = "passed" if decided.allowed else "stopped"
        said = decided.message or ("Allowed." if decided.allowed else "Refused.")
        summary = "unapproved" if decided.layer == "mode" else decided.layer
        return Stage("permissions", state, summary, ((f"Decided by: {decided.layer}", said),))
    if layer == "tool list":
        return Stage("permissions", "stopped", "not offered")
    return Stage("permissions", "passed", "allowed") if call.run else _absent("permissions", call)


def _tool(call: Call) -> Stage:
    if (run := call.run) is None:
        return _absent("tool", call, "not run")
    payloads = [("The input asked for", pretty(call.input))] if call.rewritten else []
    payloads += [("The input that ran", pretty(run.input)), ("The tool returned", run.output)]
    if run.is_error:
        return Stage("tool", "failed", "error", tuple(payloads))
    return Stage("tool", "passed", f"RAN {gist(run.input)}" if call.rewritten else "RAN", tuple(payloads))


def _result(call: Call) -> Stage:
    if (result := call.result) is None:
        return _absent("result", call, "none")
    payloads = [payload for hook in call.after for payload in _hook_payloads(call, hook)]
    payloads.append((f"The model read (is_error: {str(result.is_error).lower()})", result.text))
    summary = "error" if result.is_error else "ok"
    too_late = any(hook.summary in ("block", "deny", "exit 2") for hook in call.after)
    if call.after:
        summary = "too late" if too_late else f"post: {call.after[0].summary}"
    return Stage("result", "failed" if result.is_error or too_late else "passed", summary, tuple(payloads))
