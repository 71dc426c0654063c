"""What a check found but did not test."""

import re
from collections.abc import Iterator

from whiteboard_tui.check.configuration import Configuration
from whiteboard_tui.engine.environment import RUNTIME_VARIABLES
from whiteboard_tui.engine.events import Json
from whiteboard_tui.engine.json_text import as_object

RUNS_SOMETHING = re.compile(r"helper|refresh|export|command|shell|wrapper|agent|path|url", re.IGNORECASE)
TAKE_PART = ("hooks", "permissions", "env", "$schema")
BEAR_ON_CALLS = ("sandbox", "agent")


def unchecked(config: Configuration) -> list[str]:
    found = []
    for hook in config.hooks:
        if config.will_run(hook) or not config.is_active(hook.file):
            continue
        if hook.type not in ("command", "callback"):
            found.append(f"a {hook.type}-type {hook.event} hook")
        elif hook.event == "PreToolUse":
            found.append(f"a hook in {hook.file} that needs the plugin's own options")
        elif hook.event in config.survey.events:
            found.append(f"{hook.event} {'callbacks' if hook.type == 'callback' else 'hooks'}")
    for file in config.active_files:
        if not file.plugin:
            found += _keys(file.data, every=config.target.file is not None)
    return list(dict.fromkeys([*found, *config.notes]))


def _keys(settings: Json, every: bool) -> Iterator[str]:
    yield from (f"env.{name}" for name in as_object(settings.get("env")) if RUNTIME_VARIABLES.search(name))
    if "defaultMode" in as_object(settings.get("permissions")):
        yield "permissions.defaultMode"
    for key, value in settings.items():
        active = value and (isinstance(value, dict | list) or RUNS_SOMETHING.search(key))
        if active and key not in TAKE_PART and (every or key in BEAR_ON_CALLS):
            yield key
