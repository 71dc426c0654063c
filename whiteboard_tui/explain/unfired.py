"""Why a PreToolUse hook that is registered did not run on a call."""

import re
from collections.abc import Iterator
from dataclasses import replace

from whiteboard_tui.engine import events
from whiteboard_tui.engine.call import Call
from whiteboard_tui.engine.hook_run import identity
from whiteboard_tui.explain.answers import subject_of
from whiteboard_tui.explain.cause import Cause
from whiteboard_tui.explain.finding import Finding, listed
from whiteboard_tui.explain.near_miss import near_miss, syntax_hint
from whiteboard_tui.explain.source import Source, file_of


def fired(call: Call, entry: events.Registration) -> bool | None:
    """None when some hook ran that the trace does not tie to an entry, and it may have been this one."""
    for hook in call.hooks:
        if hook.entry == entry or (
            hook.entry and entry.type == hook.entry.type == "command" and _same(hook.entry, entry)
        ):
            return True
    unknown = any(
        h.entry is None and (h.started.type, h.started.event) == (entry.type, entry.event) for h in call.hooks
    )
    return None if unknown else False


def _same(one: events.Registration, other: events.Registration) -> bool:
    return one.event == other.event and identity(one) == identity(other)


def matched(call: Call, number: int) -> bool:
    """Whether the runtime found that the entry's matcher covers the call."""
    ran = any(hook.started.entry == number for hook in call.hooks)
    return ran or any(match.entry == number for match in call.matches)


def held_back(call: Call, source: Source) -> Iterator[Finding]:
    """Entries whose matcher covers the call, and that still did not run."""
    for number, entry in enumerate(source.loaded.hooks):
        if entry.event != "PreToolUse" or not matched(call, number):
            continue
        if not source.is_active(entry.file):
            yield inactive_file(entry.file, source)
        elif number in source.not_run or fired(call, entry) is not False:
            continue
        elif switched_off := disabled(source):
            yield switched_off
        elif "if" in entry.entry and not any(m.entry == number and m.marker for m in call.matches):
            text = f"{source.name(entry)} did not run: its condition {entry.entry['if']!r} missed this call."
            fix = "If it should run, widen the condition, or test the input inside the hook."
            yield Finding(Cause.CONDITION_MISSED, text, fix, subject=subject_of(entry))


def unloaded_guards(call: Call, source: Source) -> Iterator[Finding]:
    """Entries with two faults: their file is not in force, and their matcher missed."""
    for number, entry in enumerate(source.loaded.hooks):
        if entry.event != "PreToolUse" or source.is_active(entry.file) or matched(call, number):
            continue
        if near := near_miss(entry.matcher or "", call.tool):
            yield inactive_file(entry.file, source)
            text = f"In that file, the matcher {entry.matcher!r} also misses {call.tool}. Hint: {near.reason}"
            yield Finding(Cause.MATCHER_MISSED, text, f"Try {near.matcher!r}.", subject=subject_of(entry))


def disabled(source: Source) -> Finding | None:
    if not (source.disabled_by and any(hook and hook.type != "callback" for hook in source.loaded.hooks)):
        return None
    text = f"disableAllHooks in {source.disabled_by} switched off the settings files' hooks."
    return Finding(Cause.HOOKS_DISABLED, text, "Remove that key.", subject=source.disabled_by)


def inactive_file(file: str, source: Source) -> Finding:
    if file in source.never_loaded:
        return source.never_loaded[file]
    if file in source.loaded.unread:
        text = f"{file} was never read, because setting_sources leaves it out."
        return Finding(Cause.SETTINGS_UNREAD, text, "Add its source to setting_sources.", subject=file)
    problems = [problem for problem in source.problems_in(file) if problem.dropped]
    text = f"The runtime ignored the whole settings file, good guards included ({_said(file, problems)})."
    fix = "Correct that value."
    if not any(problem.key for problem in problems):
        places = [place for place in source.loaded.syntax_errors if place.startswith(f"{file}, ")]
        fix = f"Look at {places[0]}: strict JSON has no comments or trailing commas." if places else ""
    return Finding(Cause.SETTINGS_DROPPED, text, fix, subject=file)


def may_hide_a_guard(problem: events.SettingsProblem) -> bool:
    """False for a skipped entry under an event that cannot stop a call."""
    entry = re.match(r"hooks\.(\w+)\.\d", problem.key)
    return problem.dropped or not entry or entry[1] in ("PreToolUse", "PermissionRequest")


def settings_problems(source: Source) -> Iterator[Finding]:
    """Each file that the runtime dropped, then each in which it skipped something."""
    files = dict.fromkeys(map(file_of, source.problems))
    yield from (inactive_file(file, source) for file in files if not source.is_active(file))
    for file in filter(source.is_active, files):
        text = f"The runtime skipped part of the settings ({_said(file, source.problems_in(file))})."
        yield Finding(Cause.ENTRY_DROPPED, text, "Correct that entry.", subject=file)


def _said(file: str, problems: list[events.SettingsProblem]) -> str:
    words = (f"{problem.key}: {problem.message}".removeprefix(": ").rstrip(".") for problem in problems[:3])
    return f"{file}: {'; '.join(words)}"


def missed_matchers(call: Call, source: Source) -> list[events.Registration]:
    return [
        entry
        for number, entry in enumerate(source.entries)
        if entry and entry.event == "PreToolUse" and entry.matcher and not matched(call, number)
    ]


def nearly_matched(call: Call, source: Source) -> Iterator[Finding]:
    """That the matcher missed was observed. Why it missed is a guess, and is marked as one."""
    for entry in missed_matchers(call, source):
        if near := near_miss(entry.matcher or "", call.tool):
            who = source.name(entry)
            text = f"The matcher {entry.matcher!r} missed {call.tool}, so t{who[1:]} never ran."
            found = Finding(Cause.MATCHER_MISSED, text, f"Try {near.matcher!r}.", subject=subject_of(entry))
            yield found.adding(f"Hint: {near.reason}")


def all_missed(call: Call, source: Source) -> Finding | None:
    if not (entries := missed_matchers(call, source)):
        return None
    matchers = [repr(matcher) for matcher in dict.fromkeys(entry.matcher for entry in entries)]
    if len(matchers) == 1:
        text = f"The matcher {matchers[0]} missed {call.tool}, so the guard never ran."
        text += f" Hint: {hint}" if (hint := syntax_hint(entries[0].matcher or "")) else ""
    else:
        text = f"The matchers {listed(matchers[:6])} each missed {call.tool}, so no guard ran."
    found = Finding(Cause.MATCHER_MISSED, text, f"To guard this call, make a matcher cover {call.tool}.")
    return replace(found, subject=subject_of(entries[0])) if len(entries) == 1 else found
