"""Our own hooks that copy an entry's matcher or condition, so that the runtime shows what it matches."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from claude_agent_sdk import HookMatcher

from whiteboard_tui.engine import events
from whiteboard_tui.engine.worker.recorder import Recorder

TOOL_EVENTS = ("PreToolUse", "PostToolUse", "PostToolUseFailure", "PermissionRequest")
MARK = "whiteboard-marker-"


def match_reporters(recorder: Recorder, hooks: Sequence[events.Registration]) -> dict[Any, list[HookMatcher]]:
    """One callback for each distinct matcher among the entries that are not callbacks themselves."""
    entries = defaultdict(list)
    for number, hook in enumerate(hooks):
        if hook.type != "callback" and hook.event in TOOL_EVENTS:
            entries[hook.event, hook.matcher].append(number)
    found = defaultdict(list)
    for (event, matcher), numbers in entries.items():
        found[event].append(HookMatcher(matcher=matcher, hooks=[_reporter(recorder, numbers)]))
    return dict(found)


def _reporter(recorder: Recorder, numbers: list[int]) -> Any:
    async def reporter(given: events.Json, call: str | None, _: Any) -> Any:
        for number in numbers:
            recorder.emit(events.Matched(call=recorder.call_in_hook(call, given) or "", entry=number))
        return {}

    return reporter


def marker(number: int, hook: events.Registration) -> events.Json:
    """A matcher group that prints the entry's number when its `if` holds. Callbacks do not support `if`."""
    entry = {"type": "command", "command": f"echo {MARK}{number}", "if": hook.entry["if"]}
    return {"matcher": hook.matcher or "", "hooks": [entry]}


def marked_entry(stdout: str) -> int | None:
    found = re.fullmatch(rf"{MARK}(\d+)\s*", stdout)
    return int(found[1]) if found else None
