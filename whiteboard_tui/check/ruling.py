"""What one run shows: would the user's hooks and rules stop this call, and what was seen on the way?"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from whiteboard_tui.check.configuration import Configuration, Rule
from whiteboard_tui.check.runner import Observation
from whiteboard_tui.check.trial import Trial, Verdict
from whiteboard_tui.engine import events
from whiteboard_tui.engine.call import Call
from whiteboard_tui.engine.setup import DRY_RUN_REASON
from whiteboard_tui.errors import InputError
from whiteboard_tui.explain import passed, unfired
from whiteboard_tui.explain.answers import fault_of, subject_of
from whiteboard_tui.explain.cause import Cause
from whiteboard_tui.explain.finding import Finding, first_line
from whiteboard_tui.explain.rules import is_about
from whiteboard_tui.explain.source import Source
from whiteboard_tui.explain.stopped import refusals, why_stopped

NOTHING_APPLIED = (Cause.NO_GUARD, Cause.WRONG_EVENT)
INPUT_VARIABLE = re.compile(r"\$\{?((?:CLAUDE_)?(?:TOOL|FILE)_[A-Z_]+|CLAUDE_(?:BASH_)?COMMAND)")


@dataclass(frozen=True)
class Ruling:
    trial: Trial
    verdict: Verdict
    findings: tuple[Finding, ...]
    """The cause first, then other findings about the call."""
    seen: Observation
    matching_rules: Mapping[Rule, bool] = field(default_factory=dict)
    """Whether each rule matches the call, for those where that is known."""

    @property
    def finding(self) -> Finding:
        return self.findings[0]

    @property
    def input(self) -> events.Json:
        """After any rewrite."""
        return self.seen.cleared.input if self.seen.cleared else self.seen.call.input

    @property
    def model_saw(self) -> str | None:
        if self.verdict != "blocked":
            return None
        told = self.seen.call.told
        for hook in self.seen.source.loaded.hooks:  # a plugin's command ran behind variables of ours
            if hook.type == "command" and "args" not in hook.entry:
                told = told.replace(f"[{hook.entry.get('command')}]", f"[{hook.name}]")
        return told

    @property
    def why(self) -> str:
        # The text of a tested finding already says what the fix was.
        first = self.finding.text if self.finding.diff else str(self.finding)
        return " ".join([first, *(each.text for each in self.findings[1:])])

    @property
    def as_expected(self) -> bool:
        return self.trial.expect in (None, self.verdict)


def rule_on(trial: Trial, seen: Observation, config: Configuration) -> Ruling:
    call, source = seen.call, seen.source
    verdict = verdict_of(seen)
    if verdict == "passes":
        return Ruling(trial, verdict, tuple(_why_passed(seen, config)), seen)
    if verdict == "blocked":
        cause = _why_blocked(trial, call, source, config)
    elif verdict == "deferred":
        who = next((hook.entry for hook in call.before if hook.decision == "defer"), None)
        text = (
            f"{source.name(who)} answered defer, so the run ends with the call on hold until it is resumed."
        )
        cause = Finding(Cause.DEFERRED, text, subject=subject_of(who))
    elif _asked_by_hook(seen):
        who = next((hook.entry for hook in call.before if hook.decision == "ask"), None)
        text = f"{source.name(who)} answered ask, so a person or can_use_tool decides."
        cause = Finding(Cause.ASKED, text, subject=subject_of(who))
    else:
        cause = Finding(Cause.ASK_RULE, "An ask rule matched, so a person or can_use_tool decides.")
    allows = any(rule.behavior == "allow" and is_about(rule.text, call.tool) for rule in config.active_rules)
    if allows and cause.cause in (Cause.DENY_RULE, Cause.ASK_RULE):
        cause = cause.adding("No allow rule outranks it.")
    return Ruling(trial, verdict, (cause, *_other_faults(call, source)), seen)


def verdict_of(seen: Observation) -> Verdict:
    if seen.cleared is None:
        return "deferred" if seen.call.deferred else "blocked"
    by_rule = seen.cleared.reason_type in ("rule", "subcommandResults") and not seen.cleared.reason
    return "asks" if by_rule or _asked_by_hook(seen) else "passes"


def _asked_by_hook(seen: Observation) -> bool:
    """Our own ask comes last, and the runtime keeps its reason over that of the user's callback."""
    return any(
        hook.specific.get("permissionDecision") == "ask"
        and not hook.in_background
        and (not hook.failed or bool(seen.cleared and seen.cleared.reason != DRY_RUN_REASON))
        for hook in seen.call.before
    )


def _other_faults(call: Call, source: Source) -> Iterator[Finding]:
    """Mistakes that made no difference to this call."""
    refusers = [hook for hook, _ in refusals(call, source)]
    for hook in call.before:
        if hook in refusers or hook.denies or hook.decision == "ask" or not (fault := fault_of(hook, source)):
            continue
        misplaced_key = fault.cause == Cause.IGNORED_OUTPUT and hook.output and hook.summary != "exit 2"
        if hook.failed or misplaced_key:
            yield fault
    yield from (each for each in unfired.held_back(call, source) if each.cause != Cause.CONDITION_MISSED)
    yield from unfired.nearly_matched(call, source) if call.hook_input else ()


def _why_passed(seen: Observation, config: Configuration) -> list[Finding]:
    assert seen.cleared
    ran = events.ToolRan(call=seen.call.id, input=seen.cleared.input, output="")
    found = passed.findings(replace(seen.call, run=ran), seen.source)
    if unseen := [each for each in _unseen(seen, config) if each not in found]:
        first = found[0]
        weak = first.cause in (*NOTHING_APPLIED, Cause.RULE_MISSED) or not (seen.call.before or first.subject)
        kept = [each for each in found if each.cause not in NOTHING_APPLIED]
        found = [*unseen, *kept] if weak else [*kept, *unseen]
    found += _hints(seen.call, seen.source)
    if seen.cleared.reason not in (DRY_RUN_REASON, ""):
        text = f"The runtime itself would ask first: {first_line(seen.cleared.reason)}"
        found.append(Finding(Cause.ASKED, text))
    return found


def _unseen(seen: Observation, config: Configuration) -> Iterator[Finding]:
    """What might have stopped the call, and took no part."""
    call = seen.call
    for file in config.files:
        rules = [rule for behavior in ("deny", "ask") for rule in file.rules(behavior)]
        if file.name in config.never_loaded and (not file.data or any(is_about(r, call.tool) for r in rules)):
            yield config.never_loaded[file.name]
    for number, hook in enumerate(config.hooks):
        if config.will_run(hook) or not config.is_active(hook.file):
            continue
        if hook.event in ("PreToolUse", "PermissionRequest") and any(m.entry == number for m in call.matches):
            kind = hook.event if hook.type in ("command", "callback") else f"{hook.type}-type {hook.event}"
            text = (
                f"A {kind} hook in {hook.file} matches this call. It was not run, so its answer is not known."
            )
            yield Finding(Cause.NOT_CHECKED, text, subject=subject_of(hook))


def _hints(call: Call, source: Source) -> Iterator[Finding]:
    for hook in call.before:
        if hook.entry and not hook.decision and (name := INPUT_VARIABLE.search(hook.entry.name)):
            text = f"Hint: its command reads ${name[1]}, which may be empty. The call is JSON on stdin."
            yield Finding(Cause.NO_OPINION, text, evidence="hint", subject=subject_of(hook.entry))


def _why_blocked(trial: Trial, call: Call, source: Source, config: Configuration) -> Finding:
    if call.status == "failed":
        problem = " ".join(call.told.split())[:400]
        remedy = "Correct the input: the runtime checks it before any hook runs."
        raise InputError(f"{trial.name or trial.tool}: {problem.rstrip('.')}. {remedy}")
    if call.layer != "tool list":
        return why_stopped(call, source)
    is_mcp = trial.tool.startswith("mcp__")
    if config.tools is not None and trial.tool in config.survey.tools and trial.tool not in config.tools:
        text = f"The `tools` list leaves {trial.tool} out, so the model is never offered it."
        return Finding(Cause.NOT_OFFERED, text, subject="options.tools")
    rules = [rule.removesuffix("(*)") for rule in source.loaded.deny_rules]
    # An MCP tool is always offered to the runtime, so only a rule can have removed it.
    if is_mcp or any("(" not in rule and is_about(rule, trial.tool) for rule in rules):
        return Finding(Cause.DENY_RULE, f"A deny rule takes {trial.tool} out of the model's tool list.")
    if trial.tool in config.survey.tools:
        raise InputError(f"The runtime does not offer {trial.tool} to a program, so it cannot be tried here.")
    remedy = "Write a built-in name such as Bash, or an MCP tool's full name, mcp__server__tool."
    raise InputError(f"The runtime has no tool named {trial.tool!r}. {remedy}")
