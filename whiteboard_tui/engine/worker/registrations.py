"""What the source says it registers. Explanations set this beside what was seen to fire."""

import json
from collections.abc import Iterator
from typing import Any

from claude_agent_sdk import ClaudeAgentOptions

from whiteboard_tui.engine import events
from whiteboard_tui.engine.call import parsed
from whiteboard_tui.engine.worker.watch import checked, name_of


def objects_in(value: Any) -> list[events.Json]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def hook_entries(settings: events.Json) -> Iterator[tuple[str, events.Json, events.Json]]:
    """Each well-formed hook in a settings file, with its event and its matcher group."""
    hooks = settings.get("hooks")
    for event, groups in hooks.items() if isinstance(hooks, dict) else ():
        for group in objects_in(groups):
            for entry in objects_in(group.get("hooks")):
                yield event, group, entry


def declared(file: str, options: ClaudeAgentOptions, settings_texts: dict[str, str]) -> events.Loaded:
    found = [
        events.Registration(
            event=str(event), matcher=_text(each.matcher), type="callback", name=name_of(hook), file=file
        )
        for event, matchers in checked(options.hooks).items()
        for each in matchers
        for hook in each.hooks
    ]
    settings = {
        path: value for path, text in settings_texts.items() if isinstance(value := parsed(text), dict)
    }
    found += [
        events.Registration(
            event=event,
            matcher=_text(group.get("matcher")),
            type=str(entry.get("type")),
            name=str(entry.get("command", "")),
            file=path,
            entry={
                **{key: value for key, value in group.items() if key not in ("hooks", "matcher")},
                **entry,
            },
        )
        for path, content in settings.items()
        for event, group, entry in hook_entries(content)
    ]
    # A settings file's `env` may hold keys, so a trace gets the top-level names and no values but flags.
    outlines = {
        path: {key: value is True for key, value in content.items()} for path, content in settings.items()
    }
    rules = [
        *options.disallowed_tools,
        *(rule for content in settings.values() for rule in _deny_rules(content)),
    ]
    return events.Loaded(
        hooks=tuple(found),
        settings=outlines,
        syntax_errors=tuple(filter(None, map(_syntax_error, settings_texts.values()))),
        deny_rules=tuple(map(str, rules)),
        allowed_tools=tuple(map(str, options.allowed_tools)),
        mode=str(options.permission_mode or ""),
        can_use_tool=bool(options.can_use_tool),
    )


def _syntax_error(text: str) -> str:
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        return f"line {error.lineno}, column {error.colno}"
    except (ValueError, RecursionError):
        pass
    return ""


def _deny_rules(settings: events.Json) -> list[object]:
    permissions = settings.get("permissions")
    rules = permissions.get("deny") if isinstance(permissions, dict) else None
    return rules if isinstance(rules, list) else []


def _text(matcher: object) -> str | None:
    return None if matcher is None else str(matcher)
