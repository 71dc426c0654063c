"""Why a call did not run."""

from collections.abc import Iterator
from dataclasses import replace

from whiteboard_tui.engine import events
from whiteboard_tui.engine.call import Call
from whiteboard_tui.engine.hook_run import HookRun
from whiteboard_tui.explain.answers import NOT_ASYNC, script_fault, subject_of, wrote
from whiteboard_tui.explain.cause import Cause
from whiteboard_tui.explain.finding import Finding, first_line, listed
from whiteboard_tui.explain.rules import is_about
from whiteboard_tui.explain.source import Source

CALLBACK_CONTRACT = (
    "It must be async, take three arguments, raise nothing, "
    "and return PermissionResultAllow or PermissionResultDeny."
)


def why_stopped(call: Call, source: Source) -> Finding:
    message = call.permission.message if call.permission else call.told
    match call.layer:
        case "tool list":
            whose = "subagent" if call.agent else "model"
            text = f"{call.name} is not in the {whose}'s tool list, so nothing could run."
            whole = [
                rule for rule in source.loaded.deny_rules if "(" not in rule and is_about(rule, call.tool)
            ]
            return Finding(Cause.NOT_OFFERED, text).adding(
                f"The deny rule {whole[0]} names it." if whole else ""
            )
        case "rule":
            overruled = any(hook.decision == "allow" and not hook.failed for hook in call.before)
            found = Finding(Cause.DENY_RULE, f"A deny rule matched. {first_line(message)}")
            return found.adding("A hook answered allow, and the rule outranks that." if overruled else "")
        case "mode" if call.result and call.result.reason == "dont_ask":
            text = "Nothing had approved the call, and dontAsk refuses where it would ask."
            return Finding(Cause.DONT_ASK, text)
        case "mode":
            return Finding(Cause.NOT_APPROVED, "Nothing had approved the call, and there was nobody to ask.")
        case "can_use_tool" if call.permission:
            return _by_callback(call.permission)
        case "dispatcher":
            did = "answered in place of the tool" if call.result else "neither ran the tool nor answered"
            return Finding(Cause.GATE, f"The dispatcher's gate {did}.", by="dispatcher")
        case "fence":
            return Finding(Cause.FENCED, f"Whiteboard's own fence stopped it, not the setup. {message}")
        case "hook" if found_by_hook := _by_hook(call, source):
            return found_by_hook
    return Finding(Cause.REFUSED, f"The call did not run. The runtime said: {first_line(call.told)}")


def _by_callback(decided: events.PermissionDecided) -> Finding:
    if decided.error:
        text = f"can_use_tool {decided.error}. With no answer from it, the runtime refused the call."
        return Finding(Cause.CALLBACK_FAILED, text, CALLBACK_CONTRACT)
    if decided.interrupt:
        return Finding(
            Cause.INTERRUPTED, "can_use_tool refused with interrupt=True, which also ends the run."
        )
    return Finding(Cause.CALLBACK_REFUSED, "The call reached can_use_tool, which refused it.")


def refusals(call: Call, source: Source) -> Iterator[tuple[HookRun, Finding]]:
    """Each hook that gave the runtime a reason to stop a call that a hook did stop."""
    if call.layer != "hook":
        return
    for hook in call.before:
        if not hook.in_background and (found := _refusal(hook, call, source)):
            yield hook, replace(found, subject=subject_of(hook.entry))


def _by_hook(call: Call, source: Source) -> Finding | None:
    if found := [finding for _, finding in refusals(call, source)]:
        first, *others = sorted(found, key=lambda each: each.cause not in (Cause.DENIED, Cause.EXIT_2))
        allowed = any(
            hook.decision == "allow" and not hook.failed and not _exit_2(hook) for hook in call.before
        )
        if allowed and first.cause in (Cause.DENIED, Cause.EXIT_2):
            text = "One hook allowed the call and another refused it. The strictest answer wins."
            return replace(first, cause=Cause.DENY_WINS, text=text).adding(
                first.text if source.detailed else ""
            )
        return first.adding(*(other.text for other in others))
    rewriters = [hook for hook in call.before if isinstance(hook.specific.get("updatedInput"), dict)]
    if rewriters and not call.permission:
        return _bad_rewrite(call, rewriters, source)
    if call.result and call.result.reason == "hook":
        asked = any(hook.started.event == "PermissionRequest" for hook in call.hooks)
        return Finding(Cause.DENIED, "A PermissionRequest hook denied the call.") if asked else None
    if any(hook.decision == "ask" for hook in call.before):
        nobody = "the mode asks nobody" if source.loaded.can_use_tool else "there is no can_use_tool to ask"
        return Finding(Cause.NOBODY_TO_ASK, f"The hook answered ask, and {nobody}.")
    return None


def _exit_2(hook: HookRun) -> bool:
    return hook.answer is not None and hook.answer.exit_code == 2


def _refusal(hook: HookRun, call: Call, source: Source) -> Finding | None:
    answer, who = hook.answer, source.name(hook.entry)
    if hook.started.type == "callback" and (answer is None or answer.timed_out):
        if call.result and call.result.reason == "host_unanswered_before_run":
            text = f"{who} timed out. Unlike a command, a callback that does blocks."
            return Finding(Cause.CALLBACK_TIMEOUT, text)
        return None
    if answer is None:
        return None
    if _exit_2(hook):
        return _exited_2(hook, answer, who, source.detailed)
    if hook.started.type == "prompt" and hook.denies:
        return Finding(Cause.PROMPT_HOOK, "A prompt-type hook asked a model (scripted here), which said no.")
    if hook.denies:
        exited = f" It exited {answer.exit_code}, and the JSON still counts." if answer.exit_code else ""
        return Finding(Cause.DENIED, f"{who} answered {hook.decision} before the tool ran.{exited}")
    if hook.failed and hook.options.get("onFailure", "continue") != "continue":
        text = f"{who} {_failure(answer)}. It is set to block on failure, so the call stopped."
        script, remedy = NOT_ASYNC if answer.not_async else script_fault(hook.entry)
        return Finding(Cause.FAILED_CLOSED, text, remedy).adding(
            script, wrote(answer) if source.detailed else ""
        )
    if hook.names_another_event and call.result and not call.result.reason:
        text = f"{who} named another event. The runtime gave up on the call, and the reason was lost."
        return Finding(Cause.WRONG_EVENT_NAME, text, 'Write "hookEventName": "PreToolUse".')
    return None


def _exited_2(hook: HookRun, answer: events.HookAnswered, who: str, detailed: bool) -> Finding:
    script = hook.entry.script if hook.entry else None
    if script and script.state == "missing" and script.interpreter:
        fault, remedy = script_fault(hook.entry)
        text = f"{who} exited 2, which blocks, but none of its own code ran. {fault}"
        return Finding(Cause.SCRIPT_MISSING, text, remedy).adding(wrote(answer) if detailed else "")
    if hook.decision and not hook.denies:
        text = f"{who} answered {hook.decision} and exited 2. The exit code blocks, whatever the JSON says."
        found = Finding(Cause.EXIT_2, text, f"For {hook.decision} to count, exit 0.")
        return found.adding(wrote(answer) if detailed else "")
    if not answer.stderr.strip():
        lost = (
            " It printed to stdout, which the model does not read."
            if answer.stdout.strip() and not hook.output
            else ""
        )
        text = f"{who} exited 2, which blocks. It wrote nothing to stderr.{lost}"
        return Finding(
            Cause.EXIT_2, text, "" if hook.denies else "Write the reason to stderr, for the model."
        )
    found = Finding(Cause.EXIT_2, f"{who} exited 2, which blocks.")
    return found.adding(wrote(answer) if detailed else "The model reads its stderr.")


def _failure(answer: events.HookAnswered) -> str:
    if answer.timed_out:
        return "timed out"
    if answer.error:
        return f"raised {answer.error}"
    return f"exited {answer.exit_code}" if answer.exit_code else "gave an invalid answer"


def _bad_rewrite(call: Call, rewriters: list[HookRun], source: Source) -> Finding:
    entry = rewriters[0].entry if len(rewriters) == 1 else None
    lacking = [
        key for key in call.input if any(key not in hook.specific["updatedInput"] for hook in rewriters)
    ]
    text = f"{source.name(entry)} answered with updatedInput, and the runtime refused the call."
    found = Finding(
        Cause.INVALID_REWRITE, text, "Return the whole input, with your change.", subject=subject_of(entry)
    )
    return found.adding(
        f"updatedInput replaces the whole input, and this one leaves out {listed(lacking)}."
        if lacking
        else "",
        f"The runtime said: {first_line(' '.join(call.told.split()), 200)}",
    )
