"""Why one hook's answer had no effect on a call."""

from dataclasses import replace

from whiteboard_tui.engine import events
from whiteboard_tui.engine.hook_run import HookRun
from whiteboard_tui.engine.json_text import as_object, parsed
from whiteboard_tui.explain.cause import Cause
from whiteboard_tui.explain.finding import Finding, first_line, last_line
from whiteboard_tui.explain.source import Source

SHAPE = 'Answer {"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}.'
FAIL_CLOSED = {"callback": 'Set on_failure="block".', "command": 'Set "onFailure": "block".'}
NOT_A_BLOCK = "By default a failed hook does not block."
NOT_ASYNC = "It is a plain function, so the SDK could not await its answer.", "Define it with async def."
DECISIONS = ("allow", "deny", "ask", "defer")
DOCUMENTED = (
    *("continue", "continue_", "suppressOutput", "stopReason", "decision", "reason", "systemMessage"),
    *("terminalSequence", "hookSpecificOutput", "async", "async_", "asyncTimeout"),
)
DOCUMENTED_INSIDE = (
    *("hookEventName", "permissionDecision", "permissionDecisionReason", "updatedInput", "additionalContext"),
)
SCRIPT_FAULTS = {
    "missing": ("does not exist", "Correct the script's path."),
    "not-executable": ("is not executable", "Make the script executable with chmod +x."),
    "not-executable-crlf": (
        "is not executable, and has Windows line endings in its #! line",
        "Make the script executable with chmod +x, and save it with LF line endings.",
    ),
    "crlf": ("has Windows line endings in its #! line", "Save the script with LF line endings."),
}


def fault_of(hook: HookRun, source: Source) -> Finding | None:
    """For a hook on a call that went ahead."""
    found = _fault(hook, source.name(hook.entry), source.detailed)
    return found and replace(found, subject=subject_of(hook.entry))


def subject_of(entry: events.Registration | None) -> str:
    return f"{entry.file}: {entry.place}" if entry else ""


def script_fault(entry: events.Registration | None) -> tuple[str, str]:
    """What is wrong with the file that a command names, and the remedy."""
    if entry is None or entry.script is None or entry.script.state == "ok":
        return "", ""
    fault, remedy = SCRIPT_FAULTS[entry.script.state]
    return f"Its script {entry.script.path.removeprefix('<project>/')} {fault}.", remedy


def _fault(hook: HookRun, who: str, detailed: bool) -> Finding | None:
    if hook.in_background:
        text = f"{who} is async, so the runtime did not wait for its answer."
        return Finding(Cause.ASYNC, text, "A guard must not be async.")
    if (answer := hook.answer) is None:
        return None
    fix = FAIL_CLOSED.get(hook.started.type, "")
    if hook.started.type == "command":
        if "on_failure" in hook.options:
            fix = 'The key "on_failure" is ignored in a settings file: write "onFailure".'
        failure = _command_failure(hook, answer, who, fix, detailed)
    else:
        failure = _callback_failure(hook, answer, who, fix)
    return failure or _ignored_output(hook, answer, who) or _silent(hook, answer, who)


def _callback_failure(hook: HookRun, answer: events.HookAnswered, who: str, fix: str) -> Finding | None:
    if answer.not_async:
        text = f"{who} failed. {NOT_ASYNC[0]} {NOT_A_BLOCK}"
        return Finding(Cause.RAISED, text, NOT_ASYNC[1])
    if answer.error:
        # Blocking on failure alone would block every call that meets the same error.
        return Finding(
            Cause.RAISED, f"{who} raised {answer.error}. {NOT_A_BLOCK}", f"{fix} Correct the error too."
        )
    if not isinstance(answer.output, dict):
        text = f"{who} returned {first_line(repr(answer.output), 40)}, not a dict. {NOT_A_BLOCK}"
        return Finding(Cause.INVALID_OUTPUT, text, f"Return a decision. {fix}")
    return _invalid(hook, who, "it fails the runtime's schema", fix) if hook.refused_answer else None


def _command_failure(
    hook: HookRun, answer: events.HookAnswered, who: str, fix: str, detailed: bool
) -> Finding | None:
    code, detail = answer.exit_code, last_line(answer.stderr)
    if answer.timed_out:
        text = f"{who} hit its timeout. By default that does not block."
        return Finding(Cause.TIMEOUT, text, f"{fix} If it needs more time, raise its timeout too.")
    if code == 2:
        return Finding(Cause.IGNORED_OUTPUT, f"{who} exited 2, and the runtime did not act on that.")
    if not code:
        return _invalid(hook, who, first_line(answer.stderr, 140), fix) if answer.rejected else None
    script, remedy = script_fault(hook.entry)
    if code in (126, 127):
        # Blocking on failure alone would block every call.
        remedy, fix = (
            remedy or "Correct the command so that it starts.",
            f"Then s{fix[1:]}" if "Set" in fix else fix,
        )
        cause = Cause.NOT_EXECUTABLE if code == 126 else Cause.NOT_FOUND
        found = Finding(
            cause, f"{who} exited {code}{f' ({detail})' if detail else ''}, a non-blocking error."
        )
    elif "Traceback (most recent call last):" in answer.stderr:
        text = f"{who} printed a traceback ({detail}) and exited {code}, a non-blocking error."
        found = Finding(Cause.CRASHED, text)
    else:
        text = f"{who} exited {code}, which is a non-blocking error. By default the call goes on."
        found = Finding(Cause.EXIT_NONBLOCKING, text).adding(wrote(answer) if detailed else "")
        remedy = remedy or "Exit 2 to refuse."
    return replace(found.adding(script), fix=f"{remedy} {fix}".strip())


def wrote(answer: events.HookAnswered) -> str:
    lines = [line for line in answer.stderr.splitlines() if line.strip()]
    shown = lines if len(lines) <= 3 else [lines[0], "…", lines[-1]]
    return f"Its stderr: “{' / '.join(map(first_line, shown)).removesuffix('.')}.”" if lines else ""


def _invalid(hook: HookRun, who: str, complaint: str, fix: str) -> Finding:
    remedy = SHAPE
    if hook.specific and "hookEventName" not in hook.specific:
        complaint, remedy = "it lacks hookEventName", 'Add "hookEventName": "PreToolUse".'
    elif "permissionDecision" in hook.specific and hook.specific["permissionDecision"] not in DECISIONS:
        complaint = f"{hook.specific['permissionDecision']!r} is not a permissionDecision"
        remedy = 'Write "deny", "ask", "allow" or "defer".'
    elif hook.output.get("decision") not in (None, "block", "approve"):
        complaint = f'the top-level "decision" cannot be "{hook.output["decision"]}"'
    text = f"{who} gave output that the runtime rejected ({complaint}). {NOT_A_BLOCK}"
    return Finding(Cause.INVALID_OUTPUT, text, f"{remedy} {fix}".strip())


def _ignored_output(hook: HookRun, answer: events.HookAnswered, who: str) -> Finding | None:
    if (printed := answer.stdout.strip()) and not hook.output and printed != "{}":
        return _plain_text(printed, who)
    if inside := [key for key in DOCUMENTED_INSIDE[1:] if key in hook.output]:
        text = f"{who} put {inside[0]} at the top level, where it is ignored without any failure."
        return Finding(Cause.IGNORED_OUTPUT, text, "Put it inside hookSpecificOutput, beside hookEventName.")
    unknown = [key for key in hook.output if key not in DOCUMENTED and hook.started.type != "prompt"]
    if unknown := unknown + [key for key in hook.specific if key not in DOCUMENTED_INSIDE]:
        text = f"{who} answered with the key {unknown[0]!r}, which the runtime ignored without any failure."
        camel = "Output keys are camelCase, as in hookSpecificOutput."
        return Finding(Cause.IGNORED_OUTPUT, text, camel if "_" in unknown[0] else SHAPE)
    if hook.output.get("continue_", hook.output.get("continue")) is False:
        text = f"{who} answered continue: false, which ends the turn, but only after this call."
        return Finding(Cause.CONTINUE_ONLY, text, "Deny it as well.")
    if hook.denies:
        return Finding(
            Cause.IGNORED_OUTPUT, f"{who} answered {hook.decision}, and the runtime did not act on it."
        )
    return None


def _plain_text(printed: str, who: str) -> Finding:
    ending = "which is neither a deny nor a failure."
    if printed.startswith("{"):
        text = f"{who} printed JSON that is cut off or followed by more. That counts as plain text, {ending}"
    elif "{" in printed:
        text = f"{who} printed text before its JSON. That makes the whole output plain text, {ending}"
    else:
        text = f"{who} printed plain text (“{first_line(printed, 60)}”) and exited 0, {ending}"
        return Finding(Cause.PLAIN_TEXT, text, "To refuse, exit 2.")
    found = Finding(Cause.PLAIN_TEXT, text, "Print only the JSON, or exit 2.")
    specific = as_object(as_object(parsed(printed[printed.find("{") :])).get("hookSpecificOutput"))
    if specific and "hookEventName" not in specific:
        found = replace(found, fix='Print only the JSON, with "hookEventName": "PreToolUse", or exit 2.')
        return found.adding("The JSON also lacks hookEventName.")
    return found


def _silent(hook: HookRun, answer: events.HookAnswered, who: str) -> Finding | None:
    """The hook did not object, but the trace shows something else that it did."""
    if answer.edited_input and "updatedInput" not in hook.specific:
        text = f"{who} changed its own copy of the input and did not return it, so the call did not change."
        return Finding(Cause.EDITED_IN_PLACE, text, "Return the new input as updatedInput.")
    if hook.decision or "updatedInput" in hook.specific:
        return None
    if answer.caught:
        text = (
            f"{who} caught {answer.caught}, and returned no decision. "
            "That is not a failure, so blocking on failure cannot help."
        )
        return Finding(Cause.SWALLOWED, text, "Deny in the handler, or let it raise.")
    if answer.stderr.strip():
        text = f"{who} exited 0, which is no objection. {wrote(answer)}"
        fix = "Text on stderr does not block. To refuse, the whole command must exit 2."
        if "hookSpecificOutput" in as_object(parsed(answer.stderr)):
            fix = "Its JSON went to stderr. Print it on stdout."
        return Finding(Cause.NO_OPINION, text, fix)
    return None
