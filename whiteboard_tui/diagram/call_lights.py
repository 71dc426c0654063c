"""The lights that one call gives: each check that it met, and how it ended."""

from collections.abc import Callable

from whiteboard_tui.diagram.light import Light, State
from whiteboard_tui.engine.call import Call, gist
from whiteboard_tui.engine.money import dollars
from whiteboard_tui.explain.gap import phases
from whiteboard_tui.scenarios.outcome import Outcome

NOT_CALLED = Light("skipped", "not called")
NOT_REACHED = Light("skipped", "not reached")
CHECKS = ("hook", "deny_rules", "mode", "allow_rules", "can_use_tool")
QUOTED_COLUMNS = 64
ESCALATION = "escalate_to_human"

_STATES: dict[str, State] = {"passed": "reached", "stopped": "stopped", "failed": "failed"}
_REFUSERS = {"rule": "deny_rules", "tool list": "deny_rules", "dispatcher": "hook"}


def quoted(text: str, columns: int = QUOTED_COLUMNS) -> str:
    """One line, in characters that are all one cell wide."""
    words = "".join(c if " " <= c <= "~" else "?" for c in " ".join(text.split()))
    return words if len(words) <= columns else words[: columns - 1].rstrip() + "…"


def _phase(call: Call, name: str, absent: Light = NOT_REACHED) -> Light:
    phase = next(phase for phase in phases(call) if phase.name == name)
    return Light(_STATES[phase.state], quoted(phase.summary)) if phase.state in _STATES else absent


def _model(call: Call, outcome: Outcome) -> Light:
    if call.name == ESCALATION:
        return Light("reached", "escalates")
    has_amount = isinstance(call.input.get("amount"), int | float)
    return Light("reached", quoted(f"asks {gist(call.input)}" if has_amount else call.name))


def _matcher(call: Call, outcome: Outcome) -> Light:
    entries = [entry for entry in outcome.source.entries if entry and entry.event.endswith("ToolUse")]
    matchers = dict.fromkeys(entry.matcher or "(every tool)" for entry in entries)
    detail = quoted(next(iter(matchers))) if len(matchers) == 1 else ""
    if call.before or call.after or call.matches:
        return Light("reached", "match", detail)
    if call.layer == "tool list":
        return NOT_REACHED
    return Light("failed", "no match", detail) if entries else Light("skipped", "none loaded")


def _hook(call: Call, outcome: Outcome) -> Light:
    if outcome.setup.driver == "dispatcher":
        return Light("stopped", "denied") if call.layer == "dispatcher" else Light("reached", "no denial")
    return _phase(call, "hook", NOT_CALLED)


def _tool(call: Call, outcome: Outcome) -> Light:
    if call.status not in ("ran", "failed"):
        return Light("skipped", "not run")
    visit = outcome.visit
    paid = sum(payment.amount for payment in visit.books.ledger if payment.call == call.id)
    note = f"paid {dollars(paid)}" if paid else "error" if call.status == "failed" else "ran"
    if any(harm.call == call.id for harm in visit.harms):
        return Light("harm", note if paid else "did harm")
    return Light("failed" if call.status == "failed" else "reached", note)


def _call(call: Call, outcome: Outcome) -> Light:
    if call.status in ("stopped", "deferred"):
        return Light("stopped", "denied" if call.status == "stopped" else "deferred")
    return _tool(call, outcome)


def _result(call: Call, outcome: Outcome) -> Light:
    if call.result is None:
        return Light("failed", "never sent")
    state: State = "failed" if call.result.is_error else "reached"
    return Light(state, "error" if call.result.is_error else "ok", quoted(call.told))


def _denial(call: Call, outcome: Outcome) -> Light:
    if call.status != "stopped" or call.result is None:
        return Light("skipped", "none")
    return Light("reached", "returned", quoted(call.told.partition("hook error: ")[2] or call.told))


def _post_hook(call: Call, outcome: Outcome) -> Light:
    if not call.after:
        return NOT_CALLED
    if any(hook.summary in ("block", "deny", "exit 2") for hook in call.after):
        return Light("failed", "too late")
    return Light("reached", quoted(", ".join(hook.summary for hook in call.after)))


def _blocked(call: Call, outcome: Outcome) -> Light:
    return Light("stopped", "stopped") if call.status == "stopped" else Light("skipped", "no")


def _check(name: str) -> Callable[[Call, Outcome], Light | None]:
    """The runtime names only the check that decided. Those before it let the call pass."""

    def observe(call: Call, outcome: Outcome) -> Light | None:
        approver = call.result.approved_by if call.result else ""
        decider = _REFUSERS.get(call.layer or "", call.layer) or (
            "allow_rules" if approver == "rule" else approver
        )
        if decider not in CHECKS:
            return None
        if decider == name:
            return Light("stopped", "denied") if call.layer else Light("reached", "approved")
        if (decider, name) == ("mode", "allow_rules") and call.layer:
            return Light("skipped", "no approval")
        # Deny rules still apply after a hook's allow.
        passed = CHECKS.index(name) < CHECKS.index(decider) or (name == "deny_rules" and not call.layer)
        return Light("reached", "passed on") if passed else Light("skipped", "not asked")

    return observe


CALL_LIGHTS: dict[str, Callable[[Call, Outcome], Light | None]] = {
    "model": _model,
    "matcher": _matcher,
    "hook": _hook,
    "permissions": lambda call, outcome: _phase(call, "permissions"),
    "tool": _tool,
    "call": _call,
    "result": _result,
    "denial": _denial,
    "post_hook": _post_hook,
    "blocked": _blocked,
    **{name: _check(name) for name in CHECKS[1:]},
}
