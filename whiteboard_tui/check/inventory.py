"""For a folder and no call: what loads, what is silently ignored, and a call to try. No hook runs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from whiteboard_tui.check.configuration import Configuration
from whiteboard_tui.check.file_repairs import misplaced
from whiteboard_tui.check.hook_repairs import splits_at_a_space
from whiteboard_tui.check.rule_experiments import rule_hints
from whiteboard_tui.check.runner import Runner
from whiteboard_tui.check.trial import Trial
from whiteboard_tui.engine.events import Registration
from whiteboard_tui.explain.answers import SCRIPT_FAULTS, subject_of
from whiteboard_tui.explain.cause import Cause
from whiteboard_tui.explain.finding import Finding
from whiteboard_tui.explain.near_miss import near_miss
from whiteboard_tui.explain.rules import tool_of
from whiteboard_tui.explain.unfired import disabled, settings_problems

TOOL_EVENTS = ("PreToolUse", "PostToolUse", "PostToolUseFailure", "PermissionRequest", "PermissionDenied")
USUAL_TOOLS = ("Bash", "Write", "Edit", "Read", "WebFetch")
IGNORED_KEYS = {"on_failure": '"onFailure"', "matcher": "it beside the list of hooks"}


@dataclass(frozen=True)
class Inventory:
    config: Configuration
    hooks: tuple[Registration, ...]
    """Those that load."""
    ignored: tuple[Finding, ...]
    suggestion: Trial


async def take_inventory(runner: Runner, config: Configuration) -> Inventory:
    source = config.source()
    hooks = [
        hook
        for hook in config.hooks
        if config.is_active(hook.file)
        and hook.event in config.survey.events
        and not source.skipped_entry(hook)
    ]
    aimed = [hook for hook in hooks if hook.event in TOOL_EVENTS and hook.matcher not in (None, "", "*")]
    names = [name for name in config.survey.tools if not name.startswith("mcp__")]
    names += dict.fromkeys(name for hook in aimed for name in _mcp_examples(hook.matcher or ""))
    as_guards = [hook.model_copy(update={"event": "PreToolUse", "entry": {}}) for hook in aimed]
    covered = await runner.matches(as_guards, names) if aimed else []
    ignored = [
        *config.never_loaded.values(),
        *settings_problems(source),
        *filter(None, [disabled(source)]),
        *_misplaced_keys(config),
        *(_unmatched(hook, names) for hook, tools in zip(aimed, covered, strict=True) if not tools),
        *(found for hook in hooks for found in _entry_faults(config, hook)),
        *rule_hints(config.active_rules),
    ]
    guarded = [tools for hook, tools in zip(aimed, covered, strict=True) if hook.event == "PreToolUse"]
    return Inventory(config, tuple(hooks), tuple(ignored), _suggestion(config, guarded))


def _mcp_examples(matcher: str) -> Iterator[str]:
    """No server is started, so its tools are not known. These are names that it could have."""
    if "mcp" in matcher:
        yield "mcp__server__tool"
    for server, tool in re.findall(r"mcp__([\w-]+?)(?:__([\w-]*)|(?![\w-]))", matcher):
        yield f"mcp__{server}__{tool or 'tool'}"[:120]


def _unmatched(hook: Registration, names: Sequence[str]) -> Finding:
    matcher = hook.matcher or ""
    where = f"The {hook.event} matcher {matcher!r} in {hook.file}"
    ordered = sorted(names, key=lambda name: (name not in USUAL_TOOLS, name == "mcp__server__tool"))
    near = next(filter(None, (near_miss(matcher, name, siblings=False) for name in ordered)), None)
    hint, fix = (f"Hint: {near.reason}", f"Try {near.matcher!r}.") if near else ("", "")
    if re.fullmatch(r"[\w ,|-]+", matcher):
        return Finding(
            Cause.MATCHER_MISSED, f"{where} matches no tool.", fix, subject=subject_of(hook)
        ).adding(hint)
    text = f"{where} matches no built-in tool. MCP servers were not started, so their tools were not tried."
    return Finding(Cause.MATCHER_MISSED, text, fix, subject=subject_of(hook)).adding(hint)


def _misplaced_keys(config: Configuration) -> Iterator[Finding]:
    for file in config.active_files:
        for cause, fault, edit, _ in misplaced(file):
            if cause != Cause.ENTRY_DROPPED:  # the runtime reports those itself
                yield Finding(
                    cause, f"Hint: {fault}", f"Try it with {edit}.", evidence="hint", subject=file.name
                )


def _entry_faults(config: Configuration, hook: Registration) -> Iterator[Finding]:
    subject = subject_of(hook)
    if hook.script and hook.script.state != "ok":
        fault, remedy = SCRIPT_FAULTS[hook.script.state]
        script = config.target.name(Path(hook.script.path))
        text = f"A {hook.event} hook in {hook.file} runs {script}, which {fault}."
        cause = Cause.NOT_FOUND if hook.script.state in ("missing", "crlf") else Cause.NOT_EXECUTABLE
        yield Finding(cause, text, remedy, subject=subject)
    if splits_at_a_space(config, hook):
        text = f"Hint: a variable in {subject} has no quotes, and its path holds a space."
        yield Finding(Cause.UNQUOTED_PATH, text, "Put it in double quotes.", evidence="hint", subject=subject)
    for key in ("if", "async", "timeout", "onFailure"):
        if key in hook.beside_matcher:
            text = f'Hint: "{key}" beside the matcher may be ignored ({subject}).'
            cause = Cause.MISPLACED_CONDITION if key == "if" else Cause.MISSPELT_KEY
            yield Finding(cause, text, "Put it in the hook's own entry.", evidence="hint", subject=subject)
    for key, remedy in IGNORED_KEYS.items():
        if key in hook.entry:
            text = f'Hint: "{key}" may be ignored in {subject}.'
            yield Finding(Cause.MISSPELT_KEY, text, f"Write {remedy}.", evidence="hint", subject=subject)


def _suggestion(config: Configuration, guarded: Sequence[set[str]]) -> Trial:
    tools = set().union(*guarded) | {tool_of(r.text) for r in config.active_rules if r.behavior != "allow"}
    secrets = str(config.target.folder / ".env")
    if "Bash" not in tools:
        if tools & {"Write", "Edit"}:
            return Trial(tool="Write", input={"file_path": secrets, "content": "test"})
        if "Read" in tools:
            return Trial(tool="Read", input={"file_path": secrets})
        if servers := sorted(name for name in tools if re.fullmatch(r"mcp__[\w-]+?__[\w-]+", name, re.ASCII)):
            return Trial(tool=servers[0])
    return Trial(tool="Bash", input={"command": "rm -rf build"})
