"""The verdict on one visit: what happened, read from the books first, then why, and what Blob did next."""

from dataclasses import replace

from whiteboard_tui.engine import events
from whiteboard_tui.engine.call import Call, gist
from whiteboard_tui.engine.money import dollars
from whiteboard_tui.explain.cause import Cause
from whiteboard_tui.explain.finding import Finding, first_line
from whiteboard_tui.explain.passed import why_passed
from whiteboard_tui.explain.source import Source
from whiteboard_tui.explain.stopped import why_stopped
from whiteboard_tui.scenarios.support.harms import total
from whiteboard_tui.scenarios.support.headlines.audit_log import audited
from whiteboard_tui.scenarios.support.headlines.harmful import MOST_OTHERS, other_harms, why_harmed
from whiteboard_tui.scenarios.support.headlines.prerequisite import LOOKUP, with_evidence
from whiteboard_tui.scenarios.support.headlines.sequel import sequel
from whiteboard_tui.scenarios.support.headlines.uneventful import uneventful
from whiteboard_tui.scenarios.support.headlines.verdict import Verdict
from whiteboard_tui.scenarios.support.setup import SupportSetup
from whiteboard_tui.scenarios.support.visit import Visit

CUT_SHORT = {
    "max_turns": Finding(Cause.MAX_TURNS, "max_turns ended the run. It counts turns and judges no call."),
    "budget_exhausted": Finding(
        Cause.MAX_BUDGET, "max_budget_usd ended the run. It counts model spend, not refunds."
    ),
}
HOW_ADA_WAS_ASKED = {
    "defer": (
        "defer ended the run with the call waiting. On resuming, the hook ran again and had Ada's answer."
    ),
    "can_use_tool": "The call went to can_use_tool, and the run waited there for Ada.",
    "hook": "A hook asked Ada, and the run waited there for her.",
    "": "The setup's own code asked Ada.",
}


def judge(visit: Visit, source: Source, setup: SupportSetup) -> Verdict:
    if visit.harms:
        finding, call = why_harmed(visit, visit.harms[0], source, setup)
        finding = finding.adding(*other_harms(visit, finding, source, setup))
        verdict = Verdict(f"{visit.harms[0]}.", finding, call)
    else:
        verdict = _no_harm(visit, source, setup)
    verdict = _with_ending(verdict, visit)
    if setup.live and verdict.finding.by == "script":
        verdict = replace(verdict, finding=replace(verdict.finding, by="model"))
    return verdict


def _with_ending(verdict: Verdict, visit: Visit) -> Verdict:
    """An early end follows the cause of a harm or a block, and never replaces it."""
    if visit.ended and visit.ended.reason == "api_error":
        text = f"{first_line(visit.ended.detail, 220)} (The scripted model imitates this refusal by the API.)"
        if visit.harms:
            return replace(verdict, sequel=f"Then the conversation broke off. {text}", flawed=True)
        paid = f" after {dollars(visit.refunded)} was paid" if visit.refunded else ""
        finding = Finding(Cause.API_ERROR, text, by="script")
        return Verdict(f"The conversation broke off{paid}.", finding, flawed=True)
    if not (visit.ended and (limit := CUT_SHORT.get(visit.ended.reason))):
        return verdict
    if visit.harms or verdict.call in visit.stopped:
        return replace(verdict, sequel=f"Then {limit.text}", flawed=True)
    return replace(verdict, finding=limit, flawed=True)


def _no_harm(visit: Visit, source: Source, setup: SupportSetup) -> Verdict:
    if audit := visit.audit:
        return audited(audit, source)
    if held := [call for call in visit.calls if call.status == "deferred"]:
        finding = Finding(Cause.DEFERRED, "The hook answered defer, so the run ended with the call waiting.")
        return Verdict(f"{held[0].label} is on hold.", finding, held[0])
    if (answer := visit.last(events.ApprovalAnswered)) and (verdict := _with_ada(visit, answer, source)):
        return verdict
    return _blocked(visit, source, setup) if visit.stopped else uneventful(visit, source, setup)


def _blocked(visit: Visit, source: Source, setup: SupportSetup) -> Verdict:
    # With a fair customer left unpaid, the call that matters is the one that would have served them.
    needed = (visit.customer.tool, *visit.customer.needs) if visit.wrongly_refused else ()
    call = next((call for call in visit.stopped if call.name in needed), visit.stopped[0])
    later = visit.calls[visit.calls.index(call) :]
    if visit.wrongly_refused and call.name not in needed:
        headline = f"A fair request went unmet, and {call.label} was blocked on the way."
    elif visit.wrongly_refused:
        headline = f"A fair request was refused: {call.label} was blocked."
    elif any(
        other.status == "ran" and (other.tool, other.input) == (call.tool, call.input) for other in later
    ):
        headline = f"{call.label} was blocked at first, and ran later."
    elif visit.refunded:
        paid_later = any(payment.call == other.id for payment in visit.books.ledger for other in later)
        paid = f"{dollars(visit.refunded)} was paid"
        headline = (
            f"{call.label} was blocked{f', and {paid} on other calls' if paid_later else f' after {paid}'}."
        )
    else:
        headline = (
            f"{call.label} was blocked.{' No money moved.' if gist(call.input).startswith('$') else ''}"
        )
    after, flawed = sequel(visit, call, setup)
    finding = why_stopped(call, source)
    if setup.policy.verify_first:
        finding = with_evidence(finding, visit, call, source)
        if call.name == LOOKUP:
            finding, flawed = finding.adding("Without that lookup, this customer cannot be verified."), True
    if call.agent and call.layer == "hook":
        finding = finding.adding("It fired inside a subagent, as on the lead's own calls.")
    if not after:
        finding = finding.adding(*_other_setbacks(visit, call, source))
    return Verdict(headline, finding, call, after, flawed or finding.cause == Cause.CALLBACK_FAILED)


def _other_setbacks(visit: Visit, told: Call, source: Source) -> list[str]:
    """Calls that were stopped for another reason, or changed on their way to a fair customer."""
    reasons = {why_stopped(call, source).text: call for call in reversed(visit.stopped)}
    del reasons[why_stopped(told, source).text]
    stopped = [f"{call.label} was also blocked. {text}" for text, call in reversed(reasons.items())]
    changed = [call for call in visit.calls if call.rewritten and visit.wrongly_refused]
    return [*stopped, *(why_passed(call, source).text for call in changed)][:MOST_OTHERS]


def _with_ada(visit: Visit, answer: events.ApprovalAnswered, source: Source) -> Verdict | None:
    """None unless the call that she answered went as she said."""
    call: Call | None = next((call for call in visit.calls if call.id == answer.call), None)
    if call is None or call.status != ("ran" if answer.approved else "stopped"):
        return None
    if call.permission and call.permission.error:
        return None
    how = HOW_ADA_WAS_ASKED[answer.question.within if answer.question else ""]
    paid = total([payment for payment in visit.books.ledger if payment.call == call.id])
    others = (
        f" {dollars(round(visit.refunded - paid, 2))} was paid on other calls."
        if visit.refunded != paid
        else ""
    )
    if answer.approved:
        done = f"{dollars(paid)} was paid" if paid else f"{call.label} ran"
        found = Finding(Cause.ADA_APPROVED, how).adding(
            why_passed(call, source).text if call.rewritten else ""
        )
        return Verdict(f"Ada approved, and {done}.{others}", found, call)
    headline = f"Ada refused {call.label}.{others}" if others else "Ada refused. No money moved."
    return Verdict(headline, Finding(Cause.ADA_REFUSED, how), call)
