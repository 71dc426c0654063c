"""Edits to a settings file's syntax, keys and shape that are worth a rerun."""

import re
from collections.abc import Iterable, Iterator
from copy import deepcopy
from difflib import get_close_matches
from typing import Any

from whiteboard_tui.check import diffs
from whiteboard_tui.check.configuration import Configuration
from whiteboard_tui.check.repair import Repair
from whiteboard_tui.check.settings_file import SettingsFile, strict, with_repeated_keys_joined
from whiteboard_tui.engine.events import Json
from whiteboard_tui.engine.json_text import as_list, as_object, syntax_error
from whiteboard_tui.explain.cause import Cause
from whiteboard_tui.explain.unfired import settings_problems

EVENT = "PreToolUse"
DENY_LISTS = (
    "deny",
    "denied",
    "disallow",
    "disallowedTools",
    "disallowed_tools",
    "deniedTools",
    "blockedTools",
)


def file_repairs(config: Configuration) -> Iterator[Repair]:
    said = {found.subject: found for found in settings_problems(config.source())}
    for file in config.files:
        if file.name in config.never_loaded or not file.data:
            continue
        dropped, found = not config.is_active(file.name), list(misplaced(file))
        for cause, fault, edit, data in found:
            if file.name in said and (dropped or cause == Cause.ENTRY_DROPPED):
                fault = said[file.name].text + ("" if cause == Cause.ENTRY_DROPPED else f" {fault}")
            diff = diffs.of_data(file.name, file.data, data)
            yield Repair(cause, file.name, fault, edit, diff, config.edited(file.name, data), file.name)
        if dropped and not found:
            yield _for_a_dropped_file(config, file, said[file.name].text)


def _for_a_dropped_file(config: Configuration, file: SettingsFile, fault: str) -> Repair:
    keys = [problem.key for problem in config.problems if problem.file == file.name and problem.dropped]
    data = deepcopy(file.data)
    if not any(keys):
        text, place = strict(file.text), syntax_error(file.text)
        fault += f" It stops being JSON at {place}." if place else ""
        edit, diff = "no comments, trailing commas or curly quotes", diffs.of_text(file.name, file.text, text)
        if text == file.text:
            edit, diff = "the file saved as UTF-8", diffs.of_value(file.name, "its present encoding", "UTF-8")
        return Repair(
            Cause.SETTINGS_DROPPED, file.name, fault, edit, diff, config.edited(file.name, data), file.name
        )
    if any(key.startswith("hooks") for key in keys):
        data["hooks"] = _reshaped(data.get("hooks"))
    for key in keys:
        if not key.startswith("hooks"):
            _correct(data, key.split("."))
    diff = diffs.of_data(file.name, file.data, data)
    edit = "that corrected"
    return Repair(
        Cause.SETTINGS_DROPPED, file.name, fault, edit, diff, config.edited(file.name, data), file.name
    )


def _correct(data: Json, path: list[str]) -> None:
    """A lone rule goes into a list, and any other bad value goes."""
    holder = as_object(data.get(path[0])) if path[0] == "permissions" and len(path) > 1 else data
    key = path[0] if holder is data else path[1]
    if key in ("deny", "ask", "allow") and isinstance(holder.get(key), str):
        holder[key] = [holder[key]]
    else:
        holder.pop(key, None)


def _reshaped(hooks: Any) -> Json:
    """In the documented shape: events, each a list of groups, each with a list of entries."""
    if isinstance(hooks, list):
        named = [(each.get("event") or each.get("type"), each) for each in map(as_object, hooks)]
        hooks = {
            EVENT: [{k: v for k, v in each.items() if v != EVENT} for event, each in named if event == EVENT]
        }
    events = {
        (EVENT if _is_like(event, EVENT) else event): groups for event, groups in as_object(hooks).items()
    }
    return {event: [_group(each) for each in _listed(groups)] for event, groups in events.items()}


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _as_keys(value: Any) -> Json:
    return {"command": value} if isinstance(value, str) else dict(as_object(value))


def _group(value: Any) -> Json:
    group = _as_keys(value)
    matcher = group.pop("matcher", None)
    if isinstance(matcher, dict):
        matcher = next(iter(matcher.values()), None)
    head = {} if matcher is None else {"matcher": "|".join(map(str, _listed(matcher)))}
    if "hooks" not in group:
        return head | {"hooks": [_entry(each) for each in _listed(group.get("hook", group))]}
    return head | group | {"hooks": [_entry(each) for each in _listed(group["hooks"])]}


def _entry(value: Any) -> Json:
    entry = _as_keys(value)
    if "command" in entry:
        entry = {**entry, "type": "command"} if "type" in entry else {"type": "command", **entry}
    if isinstance(entry.get("timeout"), str):
        entry["timeout"] = int(re.sub(r"\D", "", entry["timeout"])[:6] or 60)
    return entry


def _is_like(key: str, wanted: str) -> bool:
    letters = re.sub("[^a-z]", "", key.lower())
    return not letters.startswith("post") and bool(get_close_matches(letters, [wanted.lower()], cutoff=0.85))


def _lookalike(keys: Iterable[str], wanted: str) -> str | None:
    return next((key for key in keys if key != wanted and _is_like(key, wanted)), None)


def misplaced(file: SettingsFile) -> Iterator[tuple[Cause, str, str, Json]]:
    """Keys that look meant for hooks or rules: the cause, the fault, the edit, and the data after it."""
    data, name = file.data, file.name
    joined, repeated = with_repeated_keys_joined(file.text)
    if repeated and joined != data:
        fault = f"The key {repeated[0]!r} is in {name} twice, and only the last one counts."
        yield Cause.DUPLICATE_KEY, fault, "the two joined", joined
    for wanted in ("hooks", "permissions"):
        if (key := _lookalike(data, wanted)) and wanted not in data:
            fault = f"{name} has the key {key!r}, not {wanted!r}."
            yield Cause.MISSPELT_KEY, fault, f"the key {wanted!r}", _renamed(data, key, wanted)
    hooks, permissions = as_object(data.get("hooks")), as_object(data.get("permissions"))
    if EVENT in data:
        fault = f'{EVENT} is at the top level of {name}, not inside "hooks".'
        rest = {key: value for key, value in data.items() if key != EVENT}
        moved = {**hooks, EVENT: [*as_list(hooks.get(EVENT)), *_listed(data[EVENT])]}
        yield Cause.MISSPELT_KEY, fault, 'it inside "hooks"', rest | {"hooks": moved}
    if key := _lookalike(hooks, EVENT):
        moved = {event: groups for event, groups in hooks.items() if event != key}
        moved[EVENT] = [*as_list(hooks.get(EVENT)), *_listed(hooks[key])]
        yield (
            Cause.ENTRY_DROPPED,
            f"There is no event {key!r}.",
            f"the event {EVENT!r}",
            data | {"hooks": moved},
        )
    if "hooks" in permissions and "hooks" not in data:
        fault = f'"hooks" is inside "permissions" in {name}, not at the top level.'
        rest = {key: value for key, value in permissions.items() if key != "hooks"}
        yield (
            Cause.MISSPELT_KEY,
            fault,
            "it at the top level",
            data | {"permissions": rest, "hooks": permissions["hooks"]},
        )
    for holder, where in ((data, "at the top level of"), (permissions, 'under "permissions" in')):
        for key, rules in holder.items():
            behavior = _list_meant_by(key)
            if behavior and isinstance(rules, list) and (holder is data or key != behavior):
                after = deepcopy(data)
                (after if holder is data else after["permissions"]).pop(key)
                added = [f"Read({rule})" for rule in rules] if key == "ignorePatterns" else rules
                after["permissions"] = as_object(after.get("permissions"))
                after["permissions"][behavior] = [*as_list(permissions.get(behavior)), *added]
                fault = f"The runtime takes no rules from the key {key!r} {where} {name}."
                yield Cause.MISSPELT_KEY, fault, f"them in permissions.{behavior}", after


def _list_meant_by(key: str) -> str:
    if key in DENY_LISTS or key == "ignorePatterns" or _is_like(key, "deny"):
        return "deny"
    return "ask" if _is_like(key, "ask") else ""


def _renamed(data: Json, old: str, new: str) -> Json:
    return {(new if key == old else key): value for key, value in data.items()}
