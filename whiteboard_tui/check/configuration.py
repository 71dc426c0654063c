"""The hooks and rules that take part in a check, and those that were found and do not."""

import re
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Literal

from whiteboard_tui.check.settings_file import SettingsFile
from whiteboard_tui.check.target import CheckTarget
from whiteboard_tui.engine import events
from whiteboard_tui.engine.environment import RUNTIME_VARIABLES
from whiteboard_tui.engine.json_text import as_object, syntax_error
from whiteboard_tui.engine.settings_hooks import declared_hooks
from whiteboard_tui.explain.finding import Finding
from whiteboard_tui.explain.source import Source

Behavior = Literal["deny", "ask", "allow"]


@dataclass(frozen=True)
class Rule:
    behavior: Behavior
    text: str
    file: str
    anchor: Path

    @property
    def anchored(self) -> str:
        """`Edit(/src)` is relative to where its file lies, and the runtime is given a copy elsewhere."""
        root = "//" + self.anchor.as_posix().replace(":", "").lstrip("/")
        return re.sub(
            r"^(Read|Edit|Write)\(/(?!/)", lambda found: f"{found[1]}({root.rstrip('/')}/", self.text
        )


@dataclass(frozen=True)
class Configuration:
    target: CheckTarget
    survey: events.Surveyed
    files: tuple[SettingsFile, ...] = ()
    """In the order in which the runtime reads them, then those that it does not."""
    problems: tuple[events.SettingsProblem, ...] = ()
    never_loaded: Mapping[str, Finding] = field(default_factory=dict)
    options: events.Loaded = field(default_factory=events.Loaded)
    """A Python file's callbacks and rules."""
    tools: tuple[str, ...] | None = None
    """A Python file's `tools` list."""
    matchers: Mapping[int, str] = field(default_factory=dict)
    """Edits to its callbacks' matchers."""
    notes: tuple[str, ...] = ()
    """Other things that were found and not tried."""

    def file(self, name: str) -> SettingsFile:
        return next(file for file in self.files if file.name == name)

    def is_active(self, name: str) -> bool:
        return name not in self.never_loaded and not any(p.dropped and p.file == name for p in self.problems)

    @property
    def active_files(self) -> list[SettingsFile]:
        return [file for file in self.files if self.is_active(file.name)]

    def edited(self, name: str, data: events.Json) -> "Configuration":
        return replace(self, files=tuple(replace(f, data=data) if f.name == name else f for f in self.files))

    @cached_property
    def hooks(self) -> tuple[events.Registration, ...]:
        """Callbacks first, as a run numbers them."""
        callbacks = [
            hook.model_copy(update={"matcher": self.matchers.get(number, hook.matcher)})
            for number, hook in enumerate(self.options.hooks)
        ]
        return (*callbacks, *(hook for file in self.files for hook in self._hooks_in(file)))

    def will_run(self, hook: events.Registration) -> bool:
        """Only PreToolUse commands and callbacks ever do."""
        tried = hook.type in ("command", "callback") and "${user_config." not in hook.name
        return tried and hook.event == "PreToolUse" and self.is_active(hook.file)

    @cached_property
    def rules(self) -> tuple[Rule, ...]:
        own = self.target.file.name if self.target.file else ""
        behaviors: tuple[Behavior, ...] = ("deny", "ask", "allow")
        return (
            *(Rule("deny", rule, own, self.target.folder) for rule in self.options.deny_rules),
            *(Rule(b, rule, f.name, f.anchor) for f in self.files for b in behaviors for rule in f.rules(b)),
        )

    @property
    def active_rules(self) -> list[Rule]:
        return [rule for rule in self.rules if self.is_active(rule.file)]

    @cached_property
    def settings(self) -> events.Json:
        """What a run needs beside the hooks. It comes from an allow list, so it holds no helper command."""
        files = [file.data for file in self.active_files if not file.plugin]
        permissions: events.Json = {}
        for each in (as_object(file.get("permissions")) for file in files):
            permissions |= {key: value for key, value in each.items() if isinstance(value, bool)}
            if isinstance(folders := each.get("additionalDirectories"), list):
                permissions["additionalDirectories"] = permissions.get("additionalDirectories", []) + folders
        for rule in self.active_rules:
            permissions.setdefault(rule.behavior, []).append(rule.anchored)
        env = {name: value for file in files for name, value in as_object(file.get("env")).items()}
        return {
            "permissions": permissions,
            "env": {name: value for name, value in env.items() if not RUNTIME_VARIABLES.search(name)},
            "disableAllHooks": bool(self.source().disabled_by),
        }

    def source(self, not_run: frozenset[int] = frozenset()) -> Source:
        loaded = events.Loaded(
            hooks=self.hooks,
            settings={
                f.name: {key: f.data[key] is True for key in f.data} for f in self.files if not f.plugin
            },
            syntax_errors=tuple(f"{f.name}, {place}" for f in self.files if (place := syntax_error(f.text))),
            deny_rules=tuple(rule.text for rule in self.active_rules if rule.behavior == "deny"),
        )
        untried = {number for number, hook in enumerate(self.hooks) if not self.will_run(hook)}
        return Source(loaded, self.problems, self.never_loaded, not_run | untried, detailed=True)

    def _hooks_in(self, file: SettingsFile) -> Iterator[events.Registration]:
        variables = {"CLAUDE_PROJECT_DIR": str(self.target.folder), "HOME": str(self.target.home)}
        own = _plugin_variables(file.plugin) if file.plugin else {}
        for hook in declared_hooks(file.name, file.data, self.target.folder, variables | own):
            yield hook.model_copy(update={"entry": _with_variables(hook.entry, own)}) if own else hook


def _plugin_variables(root: Path) -> dict[str, str]:
    return {"CLAUDE_PLUGIN_ROOT": root.as_posix()}


def _with_variables(entry: events.Json, variables: Mapping[str, str]) -> events.Json:
    """A plugin's hook runs here as a settings file's, so that nothing else in the plugin is started."""

    def filled(text: object) -> object:
        for name, value in variables.items() if isinstance(text, str) else ():
            text = str(text).replace(f"${{{name}}}", value)
        return text

    if not isinstance(entry.get("command"), str):
        return entry
    if isinstance(entry.get("args"), list):
        return entry | {"command": filled(entry["command"]), "args": [filled(each) for each in entry["args"]]}
    exports = "".join(f"export {name}={shlex.quote(value)}; " for name, value in variables.items())
    # The runtime gives a throwaway folder to its own temporary files, and the plugin's data goes there.
    data = 'export CLAUDE_PLUGIN_DATA="$CLAUDE_CODE_TMPDIR"; '
    # The runtime refuses a settings file's command that holds these variables in braces and nothing else.
    command = re.sub(r"\$\{(CLAUDE_PLUGIN_(?:ROOT|DATA))\}", r"${\1:-}", entry["command"])
    return entry | {"command": f"{exports}{data}{command}"}
