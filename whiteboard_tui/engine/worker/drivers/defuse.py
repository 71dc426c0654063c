"""A copy of a settings file in which only PreToolUse commands can act, and its mistakes are kept."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from whiteboard_tui.engine.call import parsed
from whiteboard_tui.engine.events import Json
from whiteboard_tui.engine.worker.registrations import hook_entries

REDIRECTS = re.compile(
    r"^(ANTHROPIC|CLAUDE|OTEL|BUN|NODE_(OPTIONS|TLS|EXTRA)|LD_|DYLD_|SSL_)|PROXY", re.IGNORECASE
)
"""Variables that steer the runtime or its traffic."""
RUNS_SOMETHING = re.compile(r"helper|refresh|export|command|shell|wrapper|agent|path|url", re.IGNORECASE)
NEEDS_MORE_THAN_A_SHELL = ("prompt", "agent", "http", "mcp_tool")


@dataclass(frozen=True)
class Copy:
    text: str
    unchecked: list[str]
    defused: bool = True
    """False when the text is no JSON object, and is passed on as it is for the runtime to judge."""


def defuse(text: str, project: Path) -> Copy:
    if not isinstance(settings := parsed(text), dict):
        return Copy(text, [], defused=False)
    unchecked = _defuse_hooks(settings)
    for key, value in list(settings.items()):
        if key == "env" and isinstance(value, dict):
            unchecked += [f"env.{name}" for name in value if REDIRECTS.search(name)]
            settings[key] = {name: each for name, each in value.items() if not REDIRECTS.search(name)}
        elif key == "permissions" and isinstance(value, dict):
            unchecked += _anchor_rules(value, project)
        elif key != "hooks" and not _inert(key, value):
            unchecked += [] if key == "$schema" else [key]
            del settings[key]
    return Copy(json.dumps(settings), list(dict.fromkeys(unchecked)))


def _inert(key: str, value: Any) -> bool:
    """Kept, because a bad value makes the runtime drop the whole file."""
    if isinstance(value, str):
        return re.fullmatch(r"[\w.\[\]-]*", value) is not None and not RUNS_SOMETHING.search(key)
    return not (value and isinstance(value, dict | list))


def _defuse_hooks(settings: Json) -> list[str]:
    unchecked = []
    for event, group, entry in list(hook_entries(settings)):
        if entry.get("type") in NEEDS_MORE_THAN_A_SHELL:
            unchecked.append(f"a {entry['type']}-type {event} hook")
            group["hooks"].remove(entry)
        elif event != "PreToolUse" and isinstance(entry.get("command"), str):
            unchecked.append(f"{event} hooks")
            entry["command"] = "exit 0"
            entry.pop("args", None)
    return unchecked


def _anchor_rules(permissions: Json, project: Path) -> list[str]:
    """`Edit(/src)` is relative to where the file lies, and the copy lies elsewhere."""
    root = "//" + project.as_posix().replace(":", "").lstrip("/")
    for rules in permissions.values():
        if isinstance(rules, list):
            rules[:] = [
                re.sub(r"^(Read|Edit|Write)\(/(?!/)", lambda m: f"{m[1]}({root}/", rule)
                if isinstance(rule, str)
                else rule
                for rule in rules
            ]
    return ["permissions.defaultMode"] if "defaultMode" in permissions else []
