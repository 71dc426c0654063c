"""Files that look like Claude Code's settings, and that the runtime did not name among those it reads."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from whiteboard_tui.check.configuration import Configuration
from whiteboard_tui.check.settings_file import SettingsFile, read_settings
from whiteboard_tui.check.target import CheckTarget
from whiteboard_tui.content import read_bytes
from whiteboard_tui.errors import InputError
from whiteboard_tui.explain.cause import Cause
from whiteboard_tui.explain.finding import Finding

USUAL = ("settings.json", "settings.local.json")
# Never every file: the user's own folder also holds their credentials.
IN_CLAUDE_FOLDER = ("[Ss]etting*", ".setting*", "local.settings*", "hook*", "hooks/*.json", "permissions*")
IN_PROJECT = (
    *("settings.json", "settings.local.json", "hooks.json", "claude.json", ".claude.json", ".claudeignore"),
    *(
        ".claude/config.json",
        ".claude/.claude/settings*.json",
        "claude/settings*.json",
        ".Claude/settings*.json",
    ),
    *("*/.claude/settings*.json", "*/*/.claude/settings*.json"),
)
SUFFIXES = (".json", ".jsonc", ".json5", ".yaml", ".yml", ".toml", ".txt", ".claudeignore")
OWN_HOOKS = re.compile(rb"\A---\r?\n(?:(?!---).*\n)*?hooks:")


def with_strays(config: Configuration, read: set[Path]) -> Configuration:
    target = config.target
    files, never_loaded = list(config.files), dict(config.never_loaded)
    seen = {path.resolve() for path in read}
    for path in _candidates(target, read):
        if not (path.is_file() and path.name.endswith(SUFFIXES)) or path.resolve() in seen:
            continue
        seen.add(path.resolve())
        with suppress(InputError):  # a file that plays no part must not stop the check
            file = as_if_settings(read_settings(path, target.name(path), target.folder))
            words = re.search("PreToolUse|deny", file.text) and not file.data
            if {"hooks", "permissions"} & file.data.keys() or words or path.name == ".claudeignore":
                files.append(file)
                never_loaded[file.name] = never_read(target, path)
    notes = [f"hooks in the front matter of {target.name(path)}" for path in _front_matter_hooks(target)]
    return replace(config, files=tuple(files), never_loaded=never_loaded, notes=(*config.notes, *notes))


def _candidates(target: CheckTarget, read: set[Path]) -> Iterator[Path]:
    for folder in dict.fromkeys([target.folder / ".claude", target.config, *(path.parent for path in read)]):
        for pattern in IN_CLAUDE_FOLDER if folder.name == ".claude" or folder == target.config else ():
            yield from sorted(folder.glob(pattern))
    # In the home folder, .claude.json holds credentials, and each subfolder is a project of its own.
    for pattern in () if target.home.is_relative_to(target.folder) else IN_PROJECT:
        yield from (path for path in sorted(target.folder.glob(pattern)) if "node_modules" not in path.parts)
    for parent in target.folder.parents:
        if parent != target.home and not target.home.is_relative_to(parent):
            yield from (parent / ".claude" / name for name in USUAL)


def _front_matter_hooks(target: CheckTarget) -> Iterator[Path]:
    for folder in dict.fromkeys((target.folder / ".claude", target.config)):
        for pattern in ("skills/*/SKILL.md", "agents/*.md", "commands/*.md"):
            for path in sorted(folder.glob(pattern)):
                with suppress(InputError):
                    if OWN_HOOKS.match(read_bytes(path)[:20_000]):
                        yield path


def as_if_settings(file: SettingsFile) -> SettingsFile:
    """A file of hooks alone may have its events at the top."""
    return replace(file, data={"hooks": file.data}) if "PreToolUse" in file.data else file


def never_read(target: CheckTarget, path: Path) -> Finding:
    name, owner = target.name(path), path.parent.parent
    fix = "Move what it holds into .claude/settings.json, as strict JSON."
    if path.parent == target.config and path.name == USUAL[1]:
        text = f"Started in this folder, the runtime does not read {name}."
        fix = f"Move what it holds into {target.name(target.config / USUAL[0])}."
    elif path.parent.name == ".claude" and path.name in USUAL and owner.name != ".claude":
        where = "a parent folder" if target.folder.is_relative_to(owner) else "a subfolder"
        text = f"Started in this folder, the runtime does not read {name}, which is in {where}."
        fix = f"Start Claude Code in {owner}, or copy the settings to this folder's .claude/."
    else:
        text = f"The runtime never reads {name} on its own."
        if path.name == ".claudeignore":
            fix = "Write deny rules such as Read(./.env) in .claude/settings.json."
    return Finding(Cause.NEVER_LOADED, text, fix, subject=name)
