"""Why no PreToolUse hook looked at a call."""

import re
from difflib import get_close_matches

from whiteboard_tui.engine.call import Call
from whiteboard_tui.engine.explain.finding import Finding, Source


def dropped_settings(source: Source) -> Finding | None:
    for notice in source.notices:
        if notice.tag == "settings_not_in_effect":
            lines = [line.strip() for line in notice.text.splitlines() if line.startswith(" ")]
            problems = "; ".join(line.replace("<project>/", "") for line in lines) or notice.text
            if "nothing in them is in effect" in notice.text:
                text = f"The runtime ignored the whole settings file, good guards included ({problems})."
                fix = "Correct that value."
                if places := source.loaded.syntax_errors:
                    fix = f"Look at {places[0]}: strict JSON has no comments or trailing commas."
                return Finding("settings-dropped", text, fix)
            return Finding(
                "entry-dropped",
                f"The runtime skipped part of the settings ({problems}).",
                "Correct that entry.",
            )
    return None


def why_unguarded(call: Call, source: Source) -> Finding:
    if dropped := dropped_settings(source):
        return dropped
    for path, settings in source.loaded.settings.items():
        if settings.get("disableAllHooks") is True:
            text = f"disableAllHooks in {path} switched off the settings files' hooks."
            return Finding("hooks-disabled", text, "Remove it, or guard with a callback.")
    if source.loaded.unread:
        text = f"{source.loaded.unread[0]} was never read, because setting_sources leaves it out."
        return Finding("settings-unread", text, "Add its source to setting_sources.")
    guards = source.hooks_on("PreToolUse")
    if call.after and not guards:
        text = f"The hook is on {call.after[0].started.event}, which fires after the tool has run."
        return Finding("too-late", text, "Move it to PreToolUse.")
    if conditions := [guard.entry["if"] for guard in guards if "if" in guard.entry]:
        text = f"The hook never fired: its matcher, or its condition {conditions[0]!r}, missed this call."
        return Finding("condition-missed", text, "Widen the condition, or test the input inside the hook.")
    if guards:
        return _missed(call, [guard.matcher or "" for guard in guards])
    return _misplaced(source) or _by_permissions(call, source)


def silent_guards(call: Call, source: Source) -> str:
    """When some guards ran and others did not."""
    guards = source.hooks_on("PreToolUse")
    if not 0 < len(call.before) < len(guards):
        return ""
    matchers = ", ".join(dict.fromkeys(repr(guard.matcher or "") for guard in guards))
    return f"Only {len(call.before)} of {len(guards)} guards fired on {call.tool} (matchers: {matchers})."


def _by_permissions(call: Call, source: Source) -> Finding:
    if rules := [rule for rule in source.loaded.deny_rules if call.name.lower() in rule.lower()]:
        text = f"The deny rule {rules[0]} did not match this call. A rule matches text, not meaning."
        return Finding("rule-missed", text, "Take the power away where it is granted, or check in a hook.")
    if call.permission:
        return Finding(
            "callback-allowed",
            "No hook or rule settled the call, so it reached can_use_tool, which allowed it.",
        )
    if source.loaded.can_use_tool and call.run:
        text = "The call was already approved, so can_use_tool was never asked."
        return Finding("callback-not-asked", text, "Use a PreToolUse hook for what must see every call.")
    text = f"No hook or rule stood between the proposal and the tool. {approval(call, source)}"
    return Finding("no-guard", text.strip())


def approval(call: Call, source: Source) -> str:
    """What approved a call that no hook did. The runtime reports only refusals, so read the options."""
    if call.permission:
        return "can_use_tool allowed it."
    if source.loaded.mode == "bypassPermissions":
        return "The mode bypassPermissions approved it."
    if call.tool in source.loaded.allowed_tools:
        return "allowed_tools had approved it."
    return ""


def _misplaced(source: Source) -> Finding | None:
    for path, settings in source.loaded.settings.items():
        if "PreToolUse" in settings:
            text = f"PreToolUse is at the top level of {path}, where the runtime does not look."
            return Finding("misspelt-key", text, 'Put it inside "hooks".')
        for key in settings:
            if key not in ("hooks", "permissions") and get_close_matches(
                key.lower(), ["hooks", "permissions"], cutoff=0.8
            ):
                return Finding(
                    "misspelt-key", f"The runtime ignores the key {key!r} in {path}.", "Check its spelling."
                )
    if not (events := sorted({hook.event for hook in source.loaded.hooks})):
        return None
    if near := [event for event in events if re.sub("[^a-z]", "", event.lower()) == "pretooluse"]:
        return Finding("misspelt-key", f"There is no event {near[0]!r}.", "Write PreToolUse.")
    text = f"The only hooks are on {' and '.join(events)}, which cannot stop a call before it runs."
    return Finding("wrong-event", text, "Put the guard on PreToolUse.")


def _missed(call: Call, matchers: list[str]) -> Finding:
    """The miss was observed. The hint only reads the matcher's text for a likely reason."""
    matcher = next(iter(get_close_matches(call.tool, matchers, n=1, cutoff=0)))
    text = f"The matcher {matcher!r} missed {call.tool}, so the guard never ran."
    if matcher.lower() == call.tool.lower():
        hint = "Case matters."
    elif re.fullmatch(r"((mcp__[\w-]+__[\w-]+|[A-Z][a-z]\w+)[ ,|]*)+", matcher):
        hint = "It is an exact name or a list of names, and this tool's is not among them."
    elif re.fullmatch(r"[\w ,|-]+", matcher):
        hint = "Plain characters are read as an exact name, and only the full one matches."
    elif re.fullmatch(r"[A-Z]\w+\(.*\)", matcher) or matcher.startswith(f"{call.tool}("):
        hint = "That is permission-rule syntax; a matcher sees only the tool's name, never its input."
    elif matcher.startswith("*") or "(?i" in matcher or "(?P" in matcher:
        hint = "It is read as a JavaScript regular expression, not as a glob or a Python one."
    else:
        hint = "It is read as a JavaScript regular expression, and an invalid one matches nothing."
    return Finding("matcher-missed", f"{text} {hint}", f"Make it cover {call.tool}.")
