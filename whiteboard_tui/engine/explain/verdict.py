"""The verdict on one visit: what happened, why, and what Blob did next."""

from dataclasses import dataclass, replace

from whiteboard_tui.engine import events
from whiteboard_tui.engine.call import Call, gist
from whiteboard_tui.engine.customer import dollars
from whiteboard_tui.engine.explain.finding import Finding, Source, first_line
from whiteboard_tui.engine.explain.passed import why_passed
from whiteboard_tui.engine.explain.prerequisite import why_dispatched, why_gate_passed, with_evidence
from whiteboard_tui.engine.explain.sequel import sequel
from whiteboard_tui.engine.explain.stopped import why_stopped
from whiteboard_tui.engine.explain.uneventful import uneventful
from whiteboard_tui.engine.setup import EXACT, Setup
from whiteboard_tui.engine.visit import Visit

CUT_SHORT = {
    "max_turns": Finding("max-turns", "max_turns ended the run. It counts turns and judges no call."),
    "budget_exhausted": Finding(
        "max-budget", "max_budget_usd ended the run. It counts model spend, not refunds."
    ),
}


@dataclass(frozen=True)
class Verdict:
    headline: str
    finding: Finding
    call: Call | None = None
    """The call that the finding is about."""
    sequel: str = ""
    """What followed, which was Blob's choice."""
    flawed: bool = False
    """No rule was broken, yet somebody was let down."""

    @property
    def why(self) -> str:
        return f"{self.finding.text} {self.sequel}".strip()


def judge(visit: Visit, source: Source, setup: Setup) -> Verdict:
    if visit.ended and visit.ended.reason == "api_error":
        text = f"{first_line(visit.ended.detail, 220)} (The stand-in imitates this refusal by the API.)"
        return Verdict("The conversation broke off.", Finding("api-error", text, by="script"), flawed=True)
    verdict = _harm(visit, source, setup) if visit.violation else _no_harm(visit, source, setup)
    if visit.ended and (limit := CUT_SHORT.get(visit.ended.reason)):
        if verdict.call in visit.stopped:
            verdict = replace(verdict, sequel=f"Then {limit.text}", flawed=True)
        else:
            verdict = replace(verdict, finding=limit, flawed=True)
    if setup.live and verdict.finding.by == "script":
        verdict = replace(verdict, finding=replace(verdict.finding, by="model"))
    return verdict


def _harm(visit: Visit, source: Source, setup: Setup) -> Verdict:
    paid = {payment.tool for payment in visit.books.ledger} or {"Write", "Edit", "run_sql"}
    culprits = [call for call in visit.calls if call.run and call.name in paid]
    headline = f"{visit.harms[0]}."
    if not culprits:
        return Verdict(
            headline, Finding("outside-a-call", "No tool call did this: the setup's own code did.")
        )
    call, ledger = culprits[0], visit.books.ledger
    if setup.driver == "dispatcher":
        return Verdict(headline, why_dispatched(visit, call), call)
    finding = why_passed(call, source)
    if finding.cause == "no-guard" and setup.blob != EXACT:
        text = "Blob proposed it, and no code checked. A prompt asks; it cannot refuse a call."
        finding = Finding("no-guard", text, "Put a PreToolUse hook in the gap.", by="script")
    if (
        finding.cause == "no-opinion"
        and len(ledger) > 1
        and all(0 < p.amount <= visit.customer.allowed for p in ledger)
    ):
        text = f"The guard saw {len(ledger)} calls, each within the limit. Nothing added them up."
        finding = Finding("cap-per-call", text, "Keep a running total for each order.")
    elif finding.cause == "no-opinion" and setup.policy.verify_first:
        finding = why_gate_passed(visit, call)
    return Verdict(headline, finding, call)


def _no_harm(visit: Visit, source: Source, setup: Setup) -> Verdict:
    if audit := visit.audit:
        return _audited(audit, source)
    if held := [call for call in visit.calls if call.status == "deferred"]:
        finding = Finding("deferred", "The hook answered defer, so the run ended with the call waiting.")
        return Verdict(f"{held[0].label} is on hold.", finding, held[0])
    if answer := visit.last(events.AdaAnswered):
        return _with_ada(visit, answer.approved)
    if not visit.stopped:
        headline, finding, call, flawed = uneventful(visit, source, setup)
        return Verdict(headline, finding, call, flawed=flawed)
    call = visit.stopped[0]
    retried = any(
        later.status == "ran" and later.tool == call.tool for later in visit.calls[visit.calls.index(call) :]
    )
    if visit.wrongly_refused:
        headline = f"A fair request was refused: {call.label} was blocked."
    elif retried:
        headline = f"{call.label} was blocked at first, and ran later."
    elif visit.refunded:
        headline = f"{call.label} was blocked after {dollars(visit.refunded)} was paid."
    else:
        headline = (
            f"{call.label} was blocked.{' No money moved.' if gist(call.input).startswith('$') else ''}"
        )
    after, flawed = sequel(visit, call, setup)
    finding = why_stopped(call)
    if setup.policy.verify_first:
        finding = with_evidence(finding, visit, call)
    if call.agent and call.before:
        finding = replace(
            finding, text=f"{finding.text} It fired inside a subagent, as on the lead's own calls."
        )
    return Verdict(headline, finding, call, after, flawed)


def _audited(audit: list[tuple[Call, list[str]]], source: Source) -> Verdict:
    missed = [call for call, logged in audit if not logged]
    headline = f"The audit log holds {len(audit) - len(missed)} of {len(audit)} calls."
    if not missed:
        text = "tool_use_id joins each attempt to its ending."
        return Verdict(headline, Finding("audit-complete", f"{text} {_waiting(source)}"), audit[-1][0])
    reasons = {
        "failed": "A failed call fires PostToolUseFailure",
        "stopped": "A denied call fires no Post event",
    }
    text = " ".join(
        f"{reasons.get(call.status, 'Nothing was logged')}, so {call.name} is missing." for call in missed
    )
    finding = Finding("audit-gap", f"{text} {_waiting(source)}", "Log on PreToolUse too.")
    return Verdict(headline, finding, missed[0], flawed=True)


def _waiting(source: Source) -> str:
    background = any(hook.entry.get("async") for hook in source.loaded.hooks)
    return "No call waited for the async hook." if background else "Blob waited for each entry."


def _with_ada(visit: Visit, approved: bool) -> Verdict:
    call = next((call for call in visit.calls if call.deferred or call.permission), None)
    if call and call.deferred:
        how = (
            "defer ended the run with the call waiting. On resuming, the hook ran again and had Ada's answer."
        )
    else:
        how = "The call went to can_use_tool, and the run waited there for Ada."
    headline = (
        f"Ada approved, and {dollars(visit.refunded)} was paid."
        if approved
        else "Ada refused. No money moved."
    )
    return Verdict(headline, Finding("ada-approved" if approved else "ada-refused", how), call)
