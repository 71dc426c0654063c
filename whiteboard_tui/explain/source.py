"""What explanations may read beside the trace: what was registered, and what the runtime said of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from whiteboard_tui.engine import events
from whiteboard_tui.explain.finding import Finding, first_line


@dataclass(frozen=True)
class Source:
    loaded: events.Loaded
    problems: tuple[events.SettingsProblem, ...] = ()
    never_loaded: Mapping[str, Finding] = field(default_factory=dict)
    """Files that the runtime does not look at, each with what to say about that."""
    not_run: frozenset[int] = frozenset()
    """Hooks that `check` left out, by their position in `loaded.hooks`."""
    detailed: bool = False
    """Name each hook's file and quote its stderr. A lesson shows those in its panels."""

    def problems_in(self, file: str) -> list[events.SettingsProblem]:
        return [problem for problem in self.problems if file_of(problem) == file]

    def skipped(self, rule: str) -> bool:
        """The runtime reported this permission rule as invalid."""
        return any(f'"{rule}"' in problem.message for problem in self.problems)

    def skipped_entry(self, hook: events.Registration) -> bool:
        """The runtime reported this hook's entry as invalid."""
        key = hook.place.replace("[", ".").replace("]", "")
        return any(problem.key == key for problem in self.problems_in(hook.file))

    def is_active(self, file: str) -> bool:
        unread = file in self.loaded.unread or file in self.never_loaded
        return not unread and not any(problem.dropped for problem in self.problems_in(file))

    @cached_property
    def entries(self) -> list[events.Registration | None]:
        """With None in place of each hook that could not run."""
        hooks = enumerate(self.loaded.hooks)
        return [hook if self.is_active(hook.file) and n not in self.not_run else None for n, hook in hooks]

    def hooks_on(self, event: str) -> list[events.Registration]:
        return [hook for hook in self.entries if hook and hook.event == event]

    @property
    def disabled_by(self) -> str:
        """The file whose disableAllHooks is in force. A project's shared file cannot turn hooks back on."""
        setters = [
            (file, keys["disableAllHooks"])
            for file, keys in self.loaded.settings.items()
            if "disableAllHooks" in keys and self.is_active(file)
            if keys["disableAllHooks"] or not file.endswith(".claude/settings.json")
        ]
        return setters[-1][0] if setters and setters[-1][1] else ""

    def name(self, hook: events.Registration | None, by_command: bool = False) -> str:
        """How a sentence about this hook starts."""
        alone = sum(each.event == (hook.event if hook else "PreToolUse") for each in self.loaded.hooks) <= 1
        if hook is None:
            return "The guard" if alone else "A hook"
        where = f" in {hook.file}" if self.detailed else ""
        if alone and not by_command:
            return f"The guard{where}"
        return f"The hook `{first_line(hook.name, 60)}`{where}"


def file_of(problem: events.SettingsProblem) -> str:
    return problem.file.removeprefix("<project>/")
