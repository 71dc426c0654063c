"""The hooks of the user's plugins. The runtime says which plugins load, and which of their hooks."""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from whiteboard_tui.check.configuration import Configuration
from whiteboard_tui.check.runner import Runner
from whiteboard_tui.check.settings_file import SettingsFile, read_settings
from whiteboard_tui.check.strays import as_if_settings
from whiteboard_tui.engine import events
from whiteboard_tui.engine.json_text import as_list, as_object
from whiteboard_tui.engine.settings_hooks import declared_hooks
from whiteboard_tui.explain.cause import Cause
from whiteboard_tui.explain.finding import Finding, first_line

MANIFEST = ".claude-plugin/plugin.json"
HOOK_FILES = (
    "hooks/hooks.json",
    "hooks.json",
    ".claude-plugin/hooks.json",
    ".claude-plugin/hooks/hooks.json",
)
"""The documented place, then the places where people put it by mistake."""


async def with_plugins(runner: Runner, config: Configuration) -> Configuration:
    choices = {
        plugin: (wanted, file.name)
        for file in config.active_files
        for plugin, wanted in as_object(file.data.get("enabledPlugins")).items()
    }
    survey = events.Surveyed()
    if enabled := {plugin: wanted for plugin, (wanted, _) in choices.items() if wanted}:
        survey = await runner.plugins(json.dumps({"enabledPlugins": enabled}).encode())
    files, never_loaded = list(config.files), dict(config.never_loaded)
    folders = _installed(config) | {plugin: Path(path) for plugin, path in survey.plugins.items()}
    for plugin, folder in folders.items():
        taken = {command for owner, command in survey.plugin_hooks if owner == plugin}
        for file in _hook_files(plugin, folder):
            if commands := _commands(file) & taken:
                files.append(file)
                taken -= commands
            elif _commands(as_if_settings(file)) or not file.data:
                files.append(as_if_settings(file))
                never_loaded[file.name] = _why_not_loaded(plugin, file, choices.get(plugin), survey)
    notes = [f"the plugin {plugin}, which is enabled and did not load" for plugin in enabled.keys() - folders]
    return replace(
        config, files=tuple(files), never_loaded=never_loaded, notes=(*config.notes, *sorted(notes))
    )


def _installed(config: Configuration) -> dict[str, Path]:
    """Only to say which plugins are there and do not load."""
    if not (path := config.target.config / "plugins" / "installed_plugins.json").is_file():
        return {}
    record = as_object(read_settings(path, path.name, path.parent).data.get("plugins"))
    return {
        plugin: Path(install["installPath"])
        for plugin, installs in record.items()
        for install in map(as_object, as_list(installs))
        if isinstance(install.get("installPath"), str)
    }


def _hook_files(plugin: str, folder: Path) -> Iterator[SettingsFile]:
    def read(name: str) -> SettingsFile:
        return read_settings(folder / name, f"the plugin {plugin} ({name})", folder, plugin=folder)

    manifest = read(MANIFEST) if (folder / MANIFEST).is_file() else None
    declared = manifest.data.get("hooks") if manifest else None
    extra = declared if isinstance(declared, list) else [declared]
    named = [Path(each).as_posix() for each in extra if isinstance(each, str)]
    names = dict.fromkeys([HOOK_FILES[0], *named, *HOOK_FILES])
    yield from (read(name) for name in names if (folder / name).is_file())
    for inline in (each for each in extra if isinstance(each, dict)):
        assert manifest
        yield replace(manifest, data=inline if "hooks" in inline else {"hooks": inline})


def _commands(file: SettingsFile) -> set[str]:
    return {hook.name for hook in declared_hooks(file.name, file.data, file.anchor, {})}


def _why_not_loaded(
    plugin: str, file: SettingsFile, choice: tuple[object, str] | None, survey: events.Surveyed
) -> Finding:
    if not (choice and choice[0]):
        how = (
            f"is turned off in {choice[1]}"
            if choice
            else "is installed, and no settings file here enables it"
        )
        text = f"The plugin {plugin} {how}, so its hooks did not load."
        return Finding(Cause.NEVER_LOADED, text, "To use it, enable it in enabledPlugins.", subject=file.name)
    said = [error for error in survey.plugin_errors if error.startswith(plugin.partition("@")[0])]
    fix = 'A plugin keeps its hooks in hooks/hooks.json, as {"hooks": {"PreToolUse": [...]}}.'
    found = Finding(
        Cause.NEVER_LOADED, f"The runtime loaded no hook from {file.name}.", fix, subject=file.name
    )
    return found.adding(f"It said: {first_line(' '.join(said[0].split()), 240)}" if said else "")
