"""What a dry run shows: would the user's hooks stop this call, and if not, why not?"""

from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

from whiteboard_tui.engine import events
from whiteboard_tui.engine.call import Call
from whiteboard_tui.engine.dry_run import DRY_RUN
from whiteboard_tui.engine.explain.finding import Finding, Source, first_line
from whiteboard_tui.engine.explain.passed import why_broken, why_passed
from whiteboard_tui.engine.explain.stopped import why_stopped
from whiteboard_tui.engine.explain.unguarded import dropped_settings, silent_guards
from whiteboard_tui.engine.outcome import Outcome
from whiteboard_tui.engine.trial import Trial, Verdict
from whiteboard_tui.engine.visit import Visit
from whiteboard_tui.errors import InputError, RunError


@dataclass(frozen=True)
class Ruling:
    trial: Trial
    verdict: Verdict
    finding: Finding
    input: events.Json
    """After any rewrite."""
    model_saw: str | None = None
    remarks: tuple[str, ...] = ()

    @property
    def why(self) -> str:
        return " ".join([str(self.finding), *self.remarks])

    @property
    def as_expected(self) -> bool:
        return self.trial.expect in (None, self.verdict)


def rulings(outcome: Outcome, trials: list[Trial]) -> list[Ruling]:
    return [_rule(trial, visit, outcome.source) for trial, visit in zip(trials, outcome.visits, strict=True)]


def _rule(trial: Trial, visit: Visit, source: Source) -> Ruling:
    if not visit.calls:
        raise RunError(f"The runtime never took up the call to {trial.tool}. Try `whiteboard doctor`.")
    call = visit.calls[0]
    if call.hook_input:  # matchers see a renamed tool under its new name
        call = replace(call, tool=call.hook_input["tool_name"])
    if cleared := visit.last(events.Cleared):
        return _cleared(trial, call, cleared, source)
    if call.deferred:
        text = "The guard answered defer, so the run ends with the call on hold until it is resumed."
        return Ruling(trial, "deferred", Finding("deferred", text), call.input)
    finding = why_stopped(call) if call.hook_input else _before_any_hook(trial, call, source)
    return Ruling(trial, "blocked", finding, call.input, model_saw=call.told)


def _cleared(trial: Trial, call: Call, cleared: events.Cleared, source: Source) -> Ruling:
    """The call reached the permission prompt. The runtime's reason says whose question that was."""
    for hook in call.before:
        own_reason = hook.specific.get("permissionDecisionReason") == cleared.reason
        if hook.decision == "ask" and (own_reason or not why_broken(hook, call, source)):
            text = "The guard answered ask, so a person or can_use_tool decides."
            return Ruling(trial, "asks", Finding("asked", text), cleared.input)
    if not cleared.reason:
        text = "An ask rule matched, so a person or can_use_tool decides."
        return Ruling(trial, "asks", Finding("ask-rule", text), cleared.input)

    would_run = replace(call, run=events.ToolRan(call=call.id, input=cleared.input, output=""))
    finding = why_passed(would_run, source)
    remarks = [silent_guards(call, source)] if finding.cause in ("no-opinion", "hook-allowed") else []
    if (dropped := dropped_settings(source)) and dropped != finding:
        remarks.append(str(dropped))
    if cleared.reason != DRY_RUN:
        remarks.append(f"The runtime itself would ask first: {first_line(cleared.reason)}")
    return Ruling(trial, "passes", finding, cleared.input, remarks=tuple(filter(None, remarks)))


def _before_any_hook(trial: Trial, call: Call, source: Source) -> Finding:
    """A deny rule can act this early. Anything else means that the call itself is no good."""
    finding = why_stopped(call)
    if finding.cause == "deny-rule":
        return finding
    if finding.cause != "not-offered":
        problem = " ".join(call.told.split())[:400]
        remedy = "Correct the input: the runtime checks it before any hook runs."
        raise InputError(f"{trial.name or trial.tool}: {problem.rstrip('.')}. {remedy}")
    # An MCP tool is always offered to the runtime, so only a rule can have removed it.
    rules = [rule.removesuffix("(*)") for rule in source.loaded.deny_rules]
    if trial.tool.startswith("mcp__") or any(fnmatchcase(trial.tool, rule) for rule in rules):
        return Finding("deny-rule", f"A deny rule takes {trial.tool} out of the model's tool list.")
    remedy = "Write a built-in name such as Bash, or an MCP tool's full name, mcp__server__tool."
    raise InputError(f"The runtime has no tool named {trial.tool!r}. {remedy}")
