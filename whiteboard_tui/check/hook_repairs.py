"""Edits to one hook's entry or matcher that are worth a rerun."""

import re
import shlex
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

from whiteboard_tui.check import diffs
from whiteboard_tui.check.configuration import Configuration
from whiteboard_tui.check.repair import Repair
from whiteboard_tui.check.ruling import Ruling
from whiteboard_tui.engine.events import Json, Registration
from whiteboard_tui.engine.hook_run import HookRun
from whiteboard_tui.explain import unfired
from whiteboard_tui.explain.answers import fault_of, subject_of
from whiteboard_tui.explain.cause import Cause
from whiteboard_tui.explain.near_miss import near_miss
from whiteboard_tui.explain.stopped import refusals

Change = Callable[[Json, Json], object]
"""Changes a matcher group and one of its entries, in place."""

UNQUOTED = re.compile(
    r"""(?<!["'\w])\$(?:\{(CLAUDE_(?:PROJECT_DIR|PLUGIN_ROOT))\}|(CLAUDE_(?:PROJECT_DIR|PLUGIN_ROOT)))"""
)
HIDES_EXIT_CODE = re.compile(r"\s*((?:\|\||;)\s*(?:true|:|exit 0)|\|\s*tee\b[^|;&]*?)\s*$")
ON_FAILURE = ("on_failure", "onfailure", "on-failure", "onError", "on_error")


def hook_repairs(config: Configuration, ruling: Ruling) -> Iterator[Repair]:
    call, source = ruling.seen.call, ruling.seen.source
    if ruling.verdict == "blocked":
        # Removing one of two blockers changes nothing, so an edit is tried only on a lone one.
        if len(blockers := [hook for hook, _ in refusals(call, source)]) == 1 and blockers[0].entry:
            yield from _for_a_path(config, blockers[0], blockers[0].entry)
            yield from _for_a_stray_condition(config, blockers[0].entry)
        return
    for entry in unfired.missed_matchers(call, source):
        yield from _for_a_matcher(config, entry, call.tool)
    for hook in call.before:
        if hook.entry and hook.entry.type == "command":
            yield from _for_a_path(config, hook, hook.entry)
            yield from _for_options(config, hook, hook.entry)
            yield from _for_a_hidden_exit_code(config, hook, hook.entry)
    for found in unfired.held_back(call, source):
        if found.cause == Cause.CONDITION_MISSED:
            entry = next(hook for hook in config.hooks if subject_of(hook) == found.subject)
            yield from _for_a_condition(config, entry)


def _edit(
    config: Configuration, hook: Registration, cause: Cause, fault: str, edit: str, change: Change
) -> Repair:
    before = config.file(hook.file).data
    after = deepcopy(before)
    group_number, number = map(int, re.findall(r"\[(\d+)\]", hook.place)[-2:])
    group = after["hooks"][hook.event][group_number]
    change(group, group["hooks"][number])
    diff = diffs.of_data(subject_of(hook), before, after)
    return Repair(cause, subject_of(hook), fault, edit, diff, config.edited(hook.file, after))


def _for_a_matcher(config: Configuration, hook: Registration, tool: str) -> Iterator[Repair]:
    if not (near := near_miss(hook.matcher or "", tool)):
        return
    who = config.source().name(hook)
    fault = f"The matcher {hook.matcher!r} missed {tool}, so t{who[1:]} never ran. Hint: {near.reason}"
    edit = f"the matcher {near.matcher!r}"
    if hook.type == "callback":
        matchers = {**config.matchers, config.hooks.index(hook): near.matcher}
        diff = diffs.of_value(subject_of(hook), f"matcher={hook.matcher!r}", f"matcher={near.matcher!r}")
        yield Repair(
            Cause.MATCHER_MISSED, subject_of(hook), fault, edit, diff, replace(config, matchers=matchers)
        )
        return

    def change(group: Json, entry: Json) -> None:
        group["matcher"] = near.matcher
        if near.condition:
            entry.setdefault("if", near.condition)

    edit += f' and "if": {near.condition!r}' if near.condition else ""
    yield _edit(config, hook, Cause.MATCHER_MISSED, fault, edit, change)


def splits_at_a_space(config: Configuration, hook: Registration) -> bool:
    if hook.type != "command" or "args" in hook.entry:
        return False
    folder = str(config.file(hook.file).plugin or config.target.folder)
    return bool(re.search(r"\s", folder) and UNQUOTED.search(hook.name))


def _for_a_hidden_exit_code(config: Configuration, run: HookRun, hook: Registration) -> Iterator[Repair]:
    if run.answer and run.answer.exit_code == 0 and (ending := HIDES_EXIT_CODE.search(hook.name)):
        who, kept = config.source().name(hook), hook.name[: ending.start()]
        fault = f"{who} exited 0: its command ends with `{ending[1]}`, which replaces the exit code."
        edit = f"`{ending[1]}` removed"
        yield _edit(config, hook, Cause.NO_OPINION, fault, edit, lambda _, entry: entry.update(command=kept))


def _for_a_path(config: Configuration, run: HookRun, hook: Registration) -> Iterator[Repair]:
    if hook.type != "command" or "args" in hook.entry or not (run.answer and run.answer.exit_code):
        return
    file, folder, command = config.file(hook.file), config.target.folder, hook.name
    who = config.source().name(hook)
    failed = f"{who} exited {run.answer.exit_code}"

    def running(new: str) -> Change:
        return lambda _, entry: entry.update(command=new)

    if splits_at_a_space(config, hook):
        quoted = UNQUOTED.sub(lambda found: f'"{found[0]}"', command)
        fault = f"{failed}: the shell splits the folder's path at a space."
        edit = "the variable in double quotes"
        yield _edit(config, hook, Cause.UNQUOTED_PATH, fault, edit, running(quoted))
    if re.search(r"""["']~/""", command):
        fault = f"{failed}: inside quotes, the shell does not expand ~."
        expanded = re.sub(r"""(["'])~/""", r'"$HOME"\1/', command)
        yield _edit(config, hook, Cause.NOT_FOUND, fault, "$HOME in its place", running(expanded))
    if hook.script and hook.script.state == "missing" and file.path:
        missing = Path(hook.script.path)
        relative = missing.relative_to(folder).as_posix() if missing.is_relative_to(folder) else missing.name
        roots = (file.plugin or file.path.parent.parent, file.path.parent)
        if found := next((root / relative for root in roots if (root / relative).is_file()), None):
            fault = f"{failed}: {relative} is not found in the start folder, where hooks run."
            moved = re.sub(
                rf"""\S*{re.escape(relative)}["']?""", lambda _: shlex.quote(str(found)), command, count=1
            )
            yield _edit(config, hook, Cause.NOT_FOUND, fault, "the script's full path", running(moved))


def _for_options(config: Configuration, run: HookRun, hook: Registration) -> Iterator[Repair]:
    who = config.source().name(hook)
    harmless = run.answer and run.answer.exit_code == 0 and not run.output
    if (keys := [key for key in ("async", "asyncRewake") if hook.entry.get(key)]) and not harmless:
        fault = f"{who} is async, so the runtime did not wait for its answer."
        edit = f'"{keys[0]}" removed'
        yield _edit(config, hook, Cause.ASYNC, fault, edit, lambda _, entry: [entry.pop(key) for key in keys])
    wrong = [key for key in ON_FAILURE if key in hook.entry]
    beside = [key for key in (*ON_FAILURE, "onFailure") if key in hook.beside_matcher]
    if run.failed and (wrong or beside) and "block" in (hook.beside_matcher | hook.entry).values():

        def change(group: Json, entry: Json) -> None:
            entry["onFailure"] = entry.pop(wrong[0]) if wrong else group.pop(beside[0])

        ignored = (
            f'"{wrong[0]}" is ignored in a settings file'
            if wrong
            else f'"{beside[0]}" is ignored beside the matcher'
        )
        fault = f"{who} failed ({run.summary}), and the key {ignored}."
        found = _cause_of(run, config)
        yield _edit(config, hook, found, fault, '"onFailure" in the hook\'s own entry', change)


def _cause_of(run: HookRun, config: Configuration) -> Cause:
    fault = fault_of(run, config.source())
    return fault.cause if fault else Cause.EXIT_NONBLOCKING


def _for_a_condition(config: Configuration, hook: Registration) -> Iterator[Repair]:
    """Dropping any condition would make a guard run, so only syntax mistakes are tried."""
    condition = str(hook.entry["if"])
    fault = f"{config.source().name(hook)} did not run: its condition {condition!r} missed this call."
    parts = re.findall(r"\w+\([^()]*\)", condition)
    if len(parts) == 1 and (inside := re.fullmatch(r"(\w+)\((.*\|.*)\)", condition)):
        parts = [f"{inside[1]}({each.strip()})" for each in inside[2].split("|")]
    if len(parts) > 1:

        def split(group: Json, entry: Json) -> None:
            group["hooks"] += [entry | {"if": part} for part in parts[1:]]
            entry["if"] = parts[0]

        yield _edit(
            config, hook, Cause.CONDITION_MISSED, fault, "one entry for each rule in the condition", split
        )
    elif re.fullmatch(r"Bash\([^*]+\)", condition):
        wider = f"{condition[:-1]} *)"
        edit = f"the condition {wider!r}"
        yield _edit(
            config, hook, Cause.CONDITION_MISSED, fault, edit, lambda _, entry: entry.update({"if": wider})
        )


def _for_a_stray_condition(config: Configuration, hook: Registration) -> Iterator[Repair]:
    if "if" in hook.beside_matcher and "if" not in hook.entry:
        fault = (
            f'The "if" condition {hook.beside_matcher["if"]!r} is beside the matcher, where it is ignored.'
        )
        edit = "the condition inside the hook's own entry"
        yield _edit(
            config,
            hook,
            Cause.MISPLACED_CONDITION,
            fault,
            edit,
            lambda group, entry: entry.update({"if": group.pop("if")}),
        )
