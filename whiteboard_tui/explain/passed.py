"""Why a call got past every hook and rule."""

from collections.abc import Iterator
from dataclasses import replace

from whiteboard_tui.engine.call import Call, gist
from whiteboard_tui.engine.hook_run import HookRun
from whiteboard_tui.explain import unfired
from whiteboard_tui.explain.answers import fault_of, subject_of
from whiteboard_tui.explain.cause import Cause
from whiteboard_tui.explain.finding import Finding, first_line, listed
from whiteboard_tui.explain.rules import is_about
from whiteboard_tui.explain.source import Source

COMMON_IN_LOGGERS = (Cause.ASYNC, Cause.PLAIN_TEXT, Cause.NO_OPINION)
"""A hook that only logs does these on purpose, so any other fault is named first."""

NOT_ASKED = Finding(
    Cause.CALLBACK_NOT_ASKED,
    "The call was already approved, so can_use_tool was never asked.",
    "Use a PreToolUse hook for what must see every call.",
)


def why_passed(call: Call, source: Source) -> Finding:
    """The likeliest cause, followed by every other fault that was seen."""
    first, *others = findings(call, source)
    quiet = [hook for hook in call.before if not (fault_of(hook, source) or hook.output)]
    if quiet and len(quiet) < len(call.before) and first.cause != Cause.REWRITTEN:
        # The trace cannot show which of several hooks was meant as the guard.
        first = first.adding(f"{_names(quiet, source)} ran and made no objection.")
        first = replace(first, fix=first.fix and f"If it is meant as a guard: {first.fix}")
    late = [hook for hook in call.after if hook.objects and first.cause != Cause.TOO_LATE]
    objection = f"{_names(late, source)} objected only after the tool had run." if late else ""
    return first.adding(*(each.text for each in others), objection)


def _names(hooks: list[HookRun], source: Source) -> str:
    if len(hooks) == 1 and hooks[0].started.event == "PreToolUse":
        return source.name(hooks[0].entry)
    names = dict.fromkeys(
        f"`{first_line(hook.entry.name, 60)}`" if hook.entry else "unknown" for hook in hooks
    )
    return f"The {hooks[0].started.event} hook{'s' * (len(names) > 1)} {listed(names)}"


def findings(call: Call, source: Source) -> list[Finding]:
    """Never empty. The most direct cause comes first."""
    faults = [(hook, fault) for hook in call.before if (fault := fault_of(hook, source))]
    minor = [fault for hook, fault in faults if _is_minor(hook, fault)]
    held = [*unfired.held_back(call, source), *unfired.unloaded_guards(call, source)]
    conditions = [each for each in held if each.cause == Cause.CONDITION_MISSED]
    problems = list(unfired.settings_problems(source))
    near = list(unfired.nearly_matched(call, source))
    decided = list(_decided(call, source))
    found = [
        *(fault for hook, fault in faults if not _is_minor(hook, fault)),
        *(each for each in held if each not in conditions),
        *(each for each in decided if each.cause == Cause.REWRITTEN),
        *near,
        *filter(None, [unfired.disabled(source) if near else None]),
        *(each for each in problems if each.cause == Cause.SETTINGS_DROPPED),
        *minor,
        *conditions,
        *decided,
    ]
    hides_a_guard = any(map(unfired.may_hide_a_guard, source.problems))
    if not call.before and not found and not source.hooks_on("PreToolUse") and hides_a_guard:
        found += problems
    if call.before and not faults and not decided:
        found.append(_no_opinion(call, source))
    found += filter(None, [_missed_rules(call, source), _short_rule(call, source)])
    approved_earlier = call.result and call.result.approved_by in ("rule", "mode")
    if found and not call.before and source.loaded.can_use_tool and approved_earlier:
        found.append(NOT_ASKED)
    if not found and not call.before:
        found = [*filter(None, [unfired.disabled(source)]), _unguarded(call, source)]
    return list(dict.fromkeys([*(found or [_unguarded(call, source)]), *problems]))


def _is_minor(hook: HookRun, fault: Finding) -> bool:
    answer = hook.answer
    refuses = answer and (answer.exit_code == 2 or hook.denies or '"deny"' in answer.stdout)
    return fault.cause in COMMON_IN_LOGGERS and not refuses


def _decided(call: Call, source: Source) -> Iterator[Finding]:
    """Answers that the runtime acted on."""
    heard = [hook for hook in call.before if not hook.failed and not hook.in_background]
    if call.rewritten and call.run:
        yield _rewritten(call, [hook for hook in heard if "updatedInput" in hook.specific], source)
    elif call.permission and any(hook.decision == "ask" for hook in heard):
        yield Finding(
            Cause.CALLBACK_ALLOWED, "The hook answered ask, and can_use_tool then allowed the call."
        )
    elif call.result and any(hook.decision == "ask" for hook in heard):
        found = Finding(Cause.HOOK_ALLOWED, "A hook answered ask, and no person was asked.")
        yield found.adding(approval(call, source))
    elif allowing := [hook for hook in heard if hook.decision in ("allow", "approve")]:
        text = f"{source.name(allowing[0].entry)} answered {allowing[0].decision}, which approves the call."
        yield Finding(Cause.HOOK_ALLOWED, text, subject=subject_of(allowing[0].entry))
    elif any(hook.started.type == "prompt" for hook in heard):
        text = "A prompt-type hook asked a model, which let it by."
        yield Finding(Cause.PROMPT_HOOK_PASSED, text, by="script")


def _rewritten(call: Call, rewriters: list[HookRun], source: Source) -> Finding:
    assert call.run
    before, after = gist(call.input), gist(call.run.input)
    keys = [key for key in {**call.input, **call.run.input} if call.input.get(key) != call.run.input.get(key)]
    change = (
        f"the call from {before} to {after}" if before != after and after else f"the call's {listed(keys)}"
    )
    if not rewriters:
        who = "can_use_tool" if call.permission else "A hook"
        return Finding(Cause.REWRITTEN, f"{who} rewrote {change}.")
    if len(rewriters) > 1:
        text = f"{len(rewriters)} hooks each rewrote the original input, and only one rewrite took effect."
        fix = "Make both changes in one hook: which of them wins can differ from run to run."
        return Finding(Cause.REWRITTEN, f"{text} It changed {change}.", fix)
    text = f"{source.name(rewriters[0].entry)} rewrote {change} with updatedInput."
    return Finding(Cause.REWRITTEN, text, subject=subject_of(rewriters[0].entry))


def _no_opinion(call: Call, source: Source) -> Finding:
    if len(call.before) > 1:
        text = f"{_names(call.before, source)} ran, and none made an objection."
        return Finding(Cause.NO_OPINION, text).adding(approval(call, source))
    [hook] = call.before
    said = "exited 0" if hook.started.type == "command" else "returned no decision"
    # Among a user's own hooks, the only one that ran may be a logger.
    text = f"{source.name(hook.entry, by_command=source.detailed)} ran and {said}, which is no objection."
    return Finding(Cause.NO_OPINION, text, subject=subject_of(hook.entry)).adding(approval(call, source))


def _missed_rules(call: Call, source: Source) -> Finding | None:
    declared = dict.fromkeys(source.loaded.deny_rules)
    if not (rules := [rule for rule in declared if is_about(rule, call.tool) and not source.skipped(rule)]):
        return None
    if len(rules) == 1:
        text = f"The deny rule {rules[0]} did not match this call."
    else:
        shown = [*rules[:6], f"{len(rules) - 6} more"] if len(rules) > 7 else rules
        text = f"None of the deny rules {listed(shown)} matched this call."
    fix = "A rule matches text, not meaning. To stop this call, check it in a hook or take away the tool."
    return Finding(Cause.RULE_MISSED, text, fix, subject=rules[0] if len(rules) == 1 else "")


def _short_rule(call: Call, source: Source) -> Finding | None:
    if call.name == call.tool or call.name not in source.loaded.deny_rules:
        return None
    text = f"The deny rule {call.name} did not match {call.tool}. Hint: a rule needs the tool's full name."
    return Finding(Cause.RULE_MISSED, text, f"Try {call.tool}.", subject=call.name)


def _unguarded(call: Call, source: Source) -> Finding:
    """No hook ran before the call, and none nearly did."""
    if missed := unfired.all_missed(call, source):
        return missed
    if call.after:
        text = f"The hook is on {call.after[0].started.event}, which fires after the tool has run."
        return Finding(Cause.TOO_LATE, text, "To stop a call, move it to PreToolUse.")
    if guards := source.hooks_on("PreToolUse"):
        text = f"{source.name(guards[0])} is registered, and did not run on this call."
        return Finding(Cause.NO_GUARD, text, subject=subject_of(guards[0]))
    unread = [hook for hook in source.loaded.hooks if hook.file in source.loaded.unread]
    if guard := next((hook for hook in unread if hook.event == "PreToolUse"), None):
        return unfired.inactive_file(guard.file, source).adding(f"Its matcher also misses {call.tool}.")
    if call.permission:
        text = "No hook or rule settled the call, so it reached can_use_tool, which allowed it."
        return Finding(Cause.CALLBACK_ALLOWED, text)
    if call.result and call.result.approved_by == "hook":
        return Finding(Cause.HOOK_ALLOWED, "No PreToolUse hook ran, and a PermissionRequest hook allowed it.")
    if source.loaded.can_use_tool:
        return NOT_ASKED
    if elsewhere := sorted(
        {hook.event for hook in source.loaded.hooks if source.is_active(hook.file)} - {"PreToolUse"}
    ):
        text = f"No hook is on PreToolUse. There are hooks only on {listed(elsewhere)}."
        fix = "To stop a call before it runs, put the guard on PreToolUse."
        return Finding(Cause.WRONG_EVENT, text, fix).adding(approval(call, source))
    text = "No hook or rule stood between the proposal and the tool."
    return Finding(Cause.NO_GUARD, text).adding(approval(call, source))


def approval(call: Call, source: Source) -> str:
    """What the runtime says approved a call that no PreToolUse hook did."""
    only_options = not any("permissions" in keys for keys in source.loaded.settings.values())
    sentences = {
        "can_use_tool": "can_use_tool allowed it.",
        "hook": "A PermissionRequest hook approved it.",
        "rule": "allowed_tools had approved it." if only_options else "An allow rule had approved it.",
        "mode": f"The mode {source.loaded.mode or 'in force'} approved it.",
    }
    return sentences.get(call.result.approved_by, "") if call.result else ""
