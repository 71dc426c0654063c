"""Why a call got past the hooks that looked at it."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress

from whiteboard_tui.engine.call import Call, HookRun, gist
from whiteboard_tui.engine.events import HookAnswered
from whiteboard_tui.engine.explain.finding import Finding, Source, first_line, last_line
from whiteboard_tui.engine.explain.unguarded import approval, dropped_settings, why_unguarded

SHAPE = 'Answer {"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}.'
UNQUOTED = re.compile(r"(^|\s)\$\{?CLAUDE_PROJECT_DIR")
FAIL_CLOSED = {"callback": 'Set on_failure="block".', "command": 'Set "onFailure": "block".'}


def why_passed(call: Call, source: Source, suspect: bool = True) -> Finding:
    """`suspect` says that the call should have been stopped, so the source is searched for a reason."""
    if not call.before:
        return why_unguarded(call, source)
    for hook in call.before:
        if broken := why_broken(hook, call, source):
            return broken
    if call.rewritten and call.run:
        change = f"from {gist(call.input)} to {gist(call.run.input)}"
        if suspect and len(call.before) > 1:
            text = f"One hook rewrote the input {change}. The guard, like every hook, saw only the original."
            return Finding("sibling-rewrite", text, "Review hooks that rewrite, or check again in the tool.")
        return Finding("rewritten", f"A hook's updatedInput changed the call {change}.")
    if call.permission and any(hook.decision == "ask" for hook in call.before):
        return Finding("callback-allowed", "The hook answered ask, and can_use_tool then allowed the call.")
    if any(hook.decision == "allow" for hook in call.before):
        return Finding("hook-allowed", "A hook answered allow, which approves the call.")
    if any(hook.started.type == "prompt" for hook in call.before):
        return Finding(
            "prompt-hook-passed", "A prompt-type hook asked a model, which let it by.", by="script"
        )
    if suspect and (found := dropped_settings(source) or _swallowed(source) or _edited_in_place(source)):
        return found
    return _no_opinion(call, source)


def _no_opinion(call: Call, source: Source) -> Finding:
    said = "exited 0" if call.before[0].started.type == "command" else "returned no decision"
    text = f"The guard ran and {said}, which is no objection. {approval(call, source)}"
    return Finding("no-opinion", text.strip())


def why_broken(hook: HookRun, call: Call, source: Source) -> Finding | None:
    """How a hook failed to have its say, if it did."""
    entries = [guard.entry for guard in source.hooks_on("PreToolUse") if guard.type == "command"]
    command, answer = hook.started.type == "command", hook.answer
    background = [bool(entry.get("async") or entry.get("asyncRewake")) for entry in entries]
    # The runtime does not say which entry a report is from. Among several, the async one went unheeded.
    unheeded = answer is None or answer.exit_code == 2 or (hook.decision == "deny" and not answer.rejected)
    in_background = any(background) and (all(background) or unheeded)
    if hook.output.get("async_") or hook.output.get("async") or (command and in_background):
        text = "The hook is async, so the runtime did not wait for its answer."
        return Finding("async", text, "A guard must not be async.")
    if answer is None:
        return None
    fix = FAIL_CLOSED.get(hook.started.type, "")
    if command and any("on_failure" in entry for entry in entries):
        fix = 'The key "on_failure" is ignored in a settings file: write "onFailure".'
    unquoted = any(UNQUOTED.search(str(entry.get("command"))) for entry in entries)
    if unquoted and answer.exit_code in (126, 127) and " " in str((call.hook_input or {}).get("cwd", "")):
        text = "The guard could not be started, because the shell splits your project's path at a space."
        return Finding("unquoted-path", text, f'Put "$CLAUDE_PROJECT_DIR" in double quotes. {fix}')
    failure = _command_failure(hook, answer, fix) if command else _callback_failure(hook, answer, call, fix)
    return failure or _ignored_output(hook, answer)


def _callback_failure(hook: HookRun, answer: HookAnswered, call: Call, fix: str) -> Finding | None:
    if answer.error:
        return Finding(
            "raised", f"The guard raised {answer.error}. By default a failed hook does not block.", fix
        )
    if not isinstance(answer.output, dict):
        value = first_line(repr(answer.output), 40)
        text = f"The guard returned {value}, not a dict. By default a failed hook does not block."
        return Finding("invalid-output", text, f"Return a decision. {fix}")
    if hook.output and any(notice.tag == "hook_callback_failed" for notice in call.notices):
        return _invalid(hook, "it fails the runtime's schema", fix)
    return None


def _command_failure(hook: HookRun, answer: HookAnswered, fix: str) -> Finding | None:
    code, detail = answer.exit_code, last_line(answer.stderr)
    if answer.timed_out:
        return Finding("timeout", "The command hit its timeout. By default that does not block.", fix)
    if code == 126:
        text = f"The guard could not be started: exit 126, permission denied ({detail})."
        return Finding("not-executable", text, f"Make the script executable with chmod +x. {fix}")
    if code == 127:
        text = f"The guard could not be started: exit 127, command not found ({detail})."
        return Finding(
            "not-found", text, f"Correct the command's path, and check the script's line endings. {fix}"
        )
    if code and "Traceback" in answer.stderr:
        return Finding(
            "crashed", f"The guard crashed ({detail}) and exited {code}, a non-blocking error.", fix
        )
    if code and code != 2:
        text = f"The guard exited {code}, which is a non-blocking error. By default only exit 2 blocks."
        return Finding("exit-nonblocking", text, f"Exit 2 to refuse. {fix}")
    if answer.rejected and not code:
        return _invalid(hook, first_line(answer.stderr, 110), fix)
    return None


def _invalid(hook: HookRun, complaint: str, fix: str) -> Finding:
    if hook.specific and "hookEventName" not in hook.specific:
        complaint, remedy = "it lacks hookEventName", 'Add "hookEventName": "PreToolUse".'
    elif hook.decision == "deny" and not hook.specific:
        complaint, remedy = 'the top-level "decision" cannot be "deny"', SHAPE
    elif hook.decision and hook.decision not in ("allow", "deny", "ask", "defer"):
        complaint, remedy = f"{hook.decision!r} is not a permissionDecision", 'Write "deny".'
    else:
        remedy = SHAPE
    text = f"The runtime rejected the guard's output ({complaint}). By default a failed hook does not block."
    return Finding("invalid-output", text, f"{remedy} {fix}")


def _ignored_output(hook: HookRun, answer: HookAnswered) -> Finding | None:
    printed = answer.stdout.strip()
    if printed and not hook.output:
        if printed.startswith("{"):
            what = "The JSON is cut off or followed by other text, so it counts as plain text"
        elif "{" in printed:
            what = "Text before the JSON makes the whole output plain text"
        else:
            what = "The guard printed plain text and exited 0"
        return Finding(
            "plain-text", f"{what}, which is neither a deny nor a failure.", "Print only the JSON, or exit 2."
        )
    if "permissionDecision" in hook.output:
        text = "permissionDecision is at the top level, where it is ignored without any failure."
        return Finding("ignored-output", text, "Put it inside hookSpecificOutput, beside hookEventName.")
    keys = [*hook.output, *hook.specific]
    if misspelt := [key for key in keys if "_" in key.strip("_")]:
        text = f"The key {misspelt[0]!r} is unknown to the runtime, and ignored without any failure."
        return Finding("ignored-output", text, "Output keys are camelCase, as in hookSpecificOutput.")
    if False in (hook.output.get("continue_"), hook.output.get("continue")):
        return Finding(
            "continue-only", "continue: false ends the turn, but only after this call.", "Deny it as well."
        )
    return None


def _nodes(source: Source) -> Iterator[tuple[str, ast.AST]]:
    for file in source.files:
        with suppress(SyntaxError, ValueError):
            yield from ((file.path, node) for node in ast.walk(ast.parse(file.text)))


def _swallowed(source: Source) -> Finding | None:
    """An `except` in a guard's file that neither raises nor answers."""
    quiet = ("return {}", "pass", "return", "sys.exit(0)", "sys.exit()")
    for path, node in _nodes(source):
        if isinstance(node, ast.ExceptHandler) and ast.unparse(node.body[-1]) in quiet:
            text = (
                f"The guard made no objection, and the except on line {node.lineno} of {path} "
                "hides any error. That is not a failure, so blocking on failure cannot help."
            )
            return Finding("swallowed", text, "Deny in the handler, or let it raise.")
    return None


def _edited_in_place(source: Source) -> Finding | None:
    """An assignment into the hook's own `tool_input`, in source that never hands it back."""
    if any("updatedInput" in file.text for file in source.files):
        return None
    for path, node in _nodes(source):
        if (
            isinstance(node, ast.Subscript)
            and isinstance(node.ctx, ast.Store)
            and ast.unparse(node.value).endswith("['tool_input']")
        ):
            text = f"Line {node.lineno} of {path} edits only the hook's own copy of the input."
            return Finding("edited-in-place", text, "Return the new input as updatedInput.")
    return None
