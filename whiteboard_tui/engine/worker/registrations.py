"""The hooks and rules that a setup declares. Explanations compare them with the hooks that fired."""

from collections.abc import Iterator
from pathlib import Path

from claude_agent_sdk import ClaudeAgentOptions

from whiteboard_tui.engine import events
from whiteboard_tui.engine.json_text import as_list, as_object, parsed, syntax_error
from whiteboard_tui.engine.settings_hooks import declared_hooks
from whiteboard_tui.engine.worker.watch import checked, name_of


def declared_callbacks(file: str, options: ClaudeAgentOptions) -> Iterator[events.Registration]:
    """In the order in which `Watcher.hooks` numbers them."""
    for event, matchers in checked(options.hooks).items():
        for group, each in enumerate(matchers):
            for number, hook in enumerate(each.hooks):
                yield events.Registration(
                    event=str(event),
                    matcher=None if each.matcher is None else str(each.matcher),
                    type="callback",
                    name=name_of(hook),
                    file=file,
                    entry={"onFailure": each.on_failure} if each.on_failure else {},
                    place=f"hooks.{event}[{group}].hooks[{number}]",
                )


def declared(
    file: str, options: ClaudeAgentOptions, texts: dict[str, str], project: Path, home: Path
) -> events.Loaded:
    """`texts` holds each settings file, in the order in which the runtime reads them."""
    settings = {path: value for path, text in texts.items() if isinstance(value := parsed(text), dict)}
    variables = {"CLAUDE_PROJECT_DIR": str(project), "HOME": str(home)}
    hooks = list(declared_callbacks(file, options))
    rules = list(options.disallowed_tools)
    for path, content in settings.items():
        hooks += declared_hooks(path, content, project, variables)
        rules += as_list(as_object(content.get("permissions")).get("deny"))
    return events.Loaded(
        hooks=tuple(hooks),
        # A settings file's `env` may hold keys, so a trace gets the top-level names and no values but flags.
        settings={path: {key: each[key] is True for key in each} for path, each in settings.items()},
        syntax_errors=tuple(f"{path}, {place}" for path in texts if (place := syntax_error(texts[path]))),
        deny_rules=tuple(map(str, rules)),
        permission_settings=tuple(_permission_settings(settings)),
        allowed_tools=tuple(map(str, options.allowed_tools)),
        mode=str(options.permission_mode or ""),
        can_use_tool=bool(options.can_use_tool),
    )


def _permission_settings(settings: dict[str, events.Json]) -> Iterator[events.PermissionSetting]:
    for path, content in settings.items():
        permissions = as_object(content.get("permissions"))
        for key in ("deny", "ask", "allow"):
            for rule in as_list(permissions.get(key)):
                yield events.PermissionSetting(file=path, key=key, value=str(rule))
        if mode := permissions.get("defaultMode"):
            yield events.PermissionSetting(file=path, key="defaultMode", value=str(mode))
