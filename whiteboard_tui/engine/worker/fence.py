"""Keeps the model's calls inside the temporary folder. A hook's allow would let Write go anywhere."""

import json
from typing import Any

from claude_agent_sdk import HookMatcher

from whiteboard_tui.engine import events
from whiteboard_tui.engine.worker.slot import RunSlot

FILE_TOOLS = ("Read", "Write", "Edit")
BUILT_INS = (*FILE_TOOLS, "Agent")
PATH_KEYS = {
    **dict.fromkeys(FILE_TOOLS, ("file_path",)),
    "Grep": ("path", "glob"),
    "Glob": ("path", "pattern"),
}


def decision(answer: str, reason: str) -> events.Json:
    specific = {
        "hookEventName": "PreToolUse",
        "permissionDecision": answer,
        "permissionDecisionReason": reason,
    }
    return {"hookSpecificOutput": specific}


def _is_inside(slot: RunSlot, path: str, key: str) -> bool:
    # Braces in a pattern can hide another path.
    escapes = key in ("glob", "pattern") and any(sign in path for sign in ("..", "{/", ",/"))
    return not (escapes or path.startswith("~")) and (slot.project / path).resolve().is_relative_to(
        slot.project
    )


def _refusal(slot: RunSlot, given: events.Json, arguments: Any) -> events.Json | None:
    tool = given.get("tool_name")
    if tool not in PATH_KEYS or not isinstance(arguments, dict):
        return None
    if all(_is_inside(slot, str(arguments.get(key, "")).strip(), key) for key in PATH_KEYS[tool]):
        return None
    reason = "Files outside the throwaway folder are out of bounds."
    slot.emit(
        events.PermissionDecided(call=given["tool_use_id"], layer="fence", allowed=False, message=reason)
    )
    return decision("deny", reason)


def fence_rewrite(slot: RunSlot, given: events.Json, output: Any) -> Any:
    """Every hook sees the original input, so a callback's rewrite is checked as it is made."""
    specific = output.get("hookSpecificOutput") if isinstance(output, dict) else None
    rewrite = specific.get("updatedInput") if isinstance(specific, dict) else None
    return _refusal(slot, given, rewrite) or output


def observers(slot: RunSlot) -> dict[str, HookMatcher]:
    """Our own hooks: the fence, the input that command hooks get, and what built-in tools did."""

    async def before(given: Any, call: str | None, _: Any) -> Any:
        if not slot.recorder.brief:
            slot.emit(events.Reached(call=call or "", input=given))
        return _refusal(slot, given, given["tool_input"]) or {}

    async def after(given: Any, call: str | None, _: Any) -> Any:
        output = given.get("error") or json.dumps(given.get("tool_response"))
        slot.recorder.tool_ran(call, given["tool_input"], output, "error" in given)
        return {}

    built_ins = HookMatcher(matcher="|".join(BUILT_INS), hooks=[after])
    return {
        "PreToolUse": HookMatcher(hooks=[before], on_failure="block"),
        "PostToolUse": built_ins,
        "PostToolUseFailure": built_ins,
    }
