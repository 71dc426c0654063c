"""Finds out which of the user's files take part. The runtime says which it loads; no hook runs."""

import json
from dataclasses import replace
from pathlib import Path

from whiteboard_tui.check import plugins, strays
from whiteboard_tui.check.configuration import Configuration
from whiteboard_tui.check.runner import Runner
from whiteboard_tui.check.settings_file import SettingsFile, read_settings, settings_from
from whiteboard_tui.check.target import CheckTarget
from whiteboard_tui.engine import events
from whiteboard_tui.engine.json_text import as_object
from whiteboard_tui.engine.setup import DryRun
from whiteboard_tui.errors import RunError
from whiteboard_tui.explain.cause import Cause
from whiteboard_tui.explain.finding import Finding

USUAL_NAMES = ("settings.json", "settings.local.json")
INSTALLS_PLUGINS = ("extraKnownMarketplaces", "additionalMarketplaces", "enabledPlugins")


async def discover(runner: Runner) -> Configuration:
    target = runner.target
    if target.file is None:
        config = await _folder(runner)
    else:
        config = await (_python(runner) if target.is_python else _file(runner, target.file))
    if "PermissionRequest" in as_object(config.survey.managed.get("hooks")):
        raise RunError(
            "Your organization's managed settings have a PermissionRequest hook, which could approve the "
            "call and run the tool. Check on a machine without those settings."
        )
    return config


async def problems_of(runner: Runner, file: SettingsFile, raw: bytes) -> events.Surveyed:
    """What the runtime says of this file, read alone."""
    survey = await runner.survey(raw)
    return survey.model_copy(update={"problems": _named(survey, {DryRun.USER_SETTINGS: file.name})})


def _named(survey: events.Surveyed, names: dict[str, str]) -> tuple[events.SettingsProblem, ...]:
    return tuple(p.model_copy(update={"file": names.get(p.file, p.file)}) for p in survey.problems)


def _read(target: CheckTarget, path: Path) -> SettingsFile:
    anchor = target.config if path == target.config / "settings.json" else target.folder
    return read_settings(path, target.name(path), anchor)


async def _folder(runner: Runner) -> Configuration:
    target = runner.target
    user_path = target.config / "settings.json"
    user = _read(target, user_path) if user_path.is_file() else None
    survey = await runner.survey(_installing_nothing(user) if user else b"", whole_folder=True)
    paths = {name: user_path if name == DryRun.USER_SETTINGS else Path(name) for name in survey.files}
    # In the home folder, the user's file is the project's too.
    files = [_read(target, path) for path in dict.fromkeys(paths.values()) if path.is_file()]
    problems = _named(survey, {name: target.name(path) for name, path in paths.items()})
    config = Configuration(target, survey, tuple(files), tuple(dict.fromkeys(problems)))
    config = await plugins.with_plugins(runner, config)
    return strays.with_strays(config, set(paths.values()))


def _installing_nothing(user: SettingsFile) -> bytes:
    """A marketplace in the user's settings would be downloaded into the survey's empty folder."""
    try:
        settings = as_object(json.loads(user.raw))
    except (ValueError, RecursionError):
        return user.raw
    if not any(isinstance(settings.get(key), dict) for key in INSTALLS_PLUGINS):
        return user.raw
    kept = {key: v for key, v in settings.items() if not (key in INSTALLS_PLUGINS and isinstance(v, dict))}
    return json.dumps(kept).encode(json.detect_encoding(user.raw))


async def _file(runner: Runner, path: Path) -> Configuration:
    target = runner.target
    file = _read(target, path)
    if (path.parent.parent / ".claude-plugin").is_dir() and path.name == "hooks.json":
        file = replace(file, plugin=path.parent.parent)
    elif _may_never_load(path):
        survey = await runner.survey(whole_folder=True)
        if str(path) not in survey.files:
            never_loaded = {file.name: strays.never_read(target, path)}
            return Configuration(target, survey, (strays.as_if_settings(file),), never_loaded=never_loaded)
    survey = await problems_of(runner, file, file.raw)
    others = [path.with_name(name) for name in USUAL_NAMES if path.name in USUAL_NAMES and name != path.name]
    notes = [other.name for other in others if other.exists()]
    if path.parent.name != ".claude" and path.parent != target.config and not file.plugin:
        notes.append(f"whether Claude Code is given {file.name}, which it reads only through --settings")
    return Configuration(target, survey, (file,), survey.problems, notes=tuple(notes))


def _may_never_load(path: Path) -> bool:
    """A file elsewhere is taken to be one for --settings."""
    nearest = next((parent for parent in path.parents[:2] if parent.name == ".claude"), None)
    return nearest is not None and not (path.parent == nearest and path.name in USUAL_NAMES)


async def _python(runner: Runner) -> Configuration:
    target = runner.target
    loaded, options = await runner.options()
    sources = ("user", "project", "local") if options.setting_sources is None else options.setting_sources
    files, never_loaded = [], {}
    if (project := target.folder / ".claude" / "settings.json").is_file():
        files.append(_read(target, project))
        if "project" not in sources:
            text = f"{files[0].name} was never read, because setting_sources leaves it out."
            fix = 'Add "project" to setting_sources.'
            never_loaded[files[0].name] = Finding(Cause.SETTINGS_UNREAD, text, fix, subject=files[0].name)
    if options.settings.startswith("{"):
        files.append(settings_from(options.settings.encode(), "options.settings", target.folder))
    elif options.settings:
        given = target.folder / options.settings
        files.append(read_settings(given, "options.settings", given.parent))
    surveys = [await problems_of(runner, file, file.raw) for file in files if file.name not in never_loaded]
    notes = [*loaded.unchecked, *(["your user settings"] if "user" in sources else [])]
    if "local" in sources and (target.folder / ".claude" / "settings.local.json").exists():
        notes.append(".claude/settings.local.json")
    return Configuration(
        target,
        surveys[0] if surveys else await runner.survey(),
        tuple(files),
        tuple(problem for survey in surveys for problem in survey.problems),
        never_loaded,
        options=loaded,
        tools=options.tools,
        notes=tuple(notes),
    )
