"""Why a call did not run."""

import re

from whiteboard_tui.engine.call import Call, HookRun
from whiteboard_tui.engine.events import Layer
from whiteboard_tui.engine.explain.finding import Finding, first_line, last_line

FAILED_CLOSED = "blocking because onFailure"
RULE_SPOKE = re.compile(
    r"Permission to use .* has been denied\.|(?!PreToolUse).*denied by your permission settings.*", re.DOTALL
)
"""For a file, or beside a hook's ask, a deny rule shows only in the tool's result."""


def layer_of(call: Call) -> Layer | None:
    """Which layer stopped the call, if one did."""
    if call.status != "stopped":
        return None
    if call.permission and not call.permission.allowed:
        return call.permission.layer
    if call.result and "No such tool available" in call.result.text:
        return "tool list"
    return "rule" if RULE_SPOKE.fullmatch(call.told.strip()) else "hook"


def why_stopped(call: Call) -> Finding:
    message = call.permission.message if call.permission else call.told
    match layer_of(call):
        case "tool list":
            return Finding(
                "not-offered", f"{call.name} is not in the model's tool list, so nothing could run."
            )
        case "rule":
            return Finding("deny-rule", f"A deny rule matched. {first_line(message)}")
        case "mode" if "don't ask" in message:
            return Finding(
                "dont-ask", "Nothing had approved the call, and dontAsk refuses where it would ask."
            )
        case "mode":
            return Finding("not-approved", "Nothing had approved the call, and there was nobody to ask.")
        case "can_use_tool" if call.permission and call.permission.interrupt:
            return Finding(
                "interrupted", "can_use_tool refused with interrupt=True, which also ends the run."
            )
        case "can_use_tool":
            return Finding("callback-refused", "The call reached can_use_tool, which refused it.")
        case "dispatcher":
            return Finding("gate", "The dispatcher's gate answered in place of the tool.", by="dispatcher")
        case "fence":
            return Finding("fenced", f"Whiteboard's own fence stopped it, not the setup. {message}")
    return _by_hook(call)


def _by_hook(call: Call) -> Finding:
    told = call.told
    if FAILED_CLOSED in told:
        broken = next((how for hook in call.before if (how := _failure(hook))), "gave an invalid answer")
        return Finding(
            "failed-closed", f"The guard {broken}. It is set to block on failure, so the call stopped."
        )
    for hook in call.before:
        if found := _refusal(hook, call):
            return found
    if any(hook.decision == "ask" for hook in call.before):
        return Finding("nobody-to-ask", "The hook answered ask, and there is no can_use_tool to ask.")
    return Finding("refused", f"The runtime refused the call: {first_line(told)}")


def _failure(hook: HookRun) -> str:
    if (answer := hook.answer) is None:
        return ""
    if answer.timed_out:
        return "timed out"
    if answer.error:
        return f"raised {answer.error}"
    return f"exited {answer.exit_code}" if answer.exit_code else ""


def _refusal(hook: HookRun, call: Call) -> Finding | None:
    answer, callback = hook.answer, hook.started.type == "callback"
    if callback and (answer is None or answer.timed_out):
        return Finding(
            "callback-timeout", "The callback timed out. Unlike a command, a callback that does blocks."
        )
    if answer is None:
        return None
    if answer.exit_code == 2 and "can't open file" in answer.stderr:
        detail = last_line(answer.stderr)
        text = f"The script is missing, and Python itself exits 2, so it blocks by accident: {detail}"
        return Finding("script-missing", text, "Correct the script's path.")
    if "failed with an unexpected error" in call.told and hook.specific.get("hookEventName") != "PreToolUse":
        text = "The answer names another event. The runtime gave up on the call, and the reason was lost."
        return (
            Finding("wrong-event-name", text, 'Write "hookEventName": "PreToolUse".')
            if hook.specific
            else None
        )
    refuses = answer.exit_code == 2 or hook.decision in ("deny", "block")
    if refuses and any(other is not hook and other.decision == "allow" for other in call.before):
        return Finding(
            "deny-wins", "One hook allowed the call and another refused it. The strictest answer wins."
        )
    if answer.exit_code == 2:
        return Finding("exit-2", "The guard exited 2, which blocks. The model reads its stderr.")
    if hook.started.type == "prompt" and hook.output.get("ok") is False:
        return Finding("prompt-hook", "A prompt-type hook asked a model (scripted here), which said no.")
    return Finding("denied", f"The guard answered {hook.decision} before the tool ran.") if refuses else None
