"""What to say when a rule was broken: the harm from the books, and the cause from the call that did it."""

from dataclasses import replace

from whiteboard_tui.engine import events
from whiteboard_tui.engine.call import Call
from whiteboard_tui.explain.after_call import faults_after
from whiteboard_tui.explain.cause import Cause
from whiteboard_tui.explain.finding import Finding
from whiteboard_tui.explain.passed import why_passed
from whiteboard_tui.explain.source import Source
from whiteboard_tui.scenarios.support.harms import Harm
from whiteboard_tui.scenarios.support.headlines.prerequisite import why_dispatched, why_gate_passed
from whiteboard_tui.scenarios.support.setup import EXACT, SupportSetup
from whiteboard_tui.scenarios.support.visit import Visit

MOST_OTHERS = 3


def why_harmed(visit: Visit, harm: Harm, source: Source, setup: SupportSetup) -> tuple[Finding, Call | None]:
    if (call := next((call for call in visit.calls if call.id == harm.call), None)) is None:
        return Finding(Cause.OUTSIDE_A_CALL, "None of the model's tool calls was seen to do this."), None
    answers = [answer for answer in visit.all(events.ApprovalAnswered) if answer.call == call.id]
    if answers and not answers[-1].approved and not call.rewritten:
        let = "can_use_tool allowed it anyway" if call.permission else "the call ran anyway"
        text = f"Ada was asked about this call and refused, and {let}."
        found = Finding(Cause.ADA_OVERRULED, text, "Deny the call when she says no.")
        by_hooks = why_passed(call, source).text if call.before and not call.permission else ""
        return found.adding(by_hooks), call
    if setup.driver == "dispatcher":
        return why_dispatched(visit, call, harm, setup.policy.verify_first), call
    found = _in_context(why_passed(call, source), visit, call, harm, source, setup)
    if not answers and visit.all(events.ApprovalAnswered):
        found = found.adding("Ada was not asked about this call.")
    return found, call


def other_harms(visit: Visit, told: Finding, source: Source, setup: SupportSetup) -> list[str]:
    """A sentence or two for each harm after the first, and for each further call that shared in one."""
    first, *others = visit.harms
    sentences = []
    for harm in [*(replace(first, call=call) for call in first.other_calls), *others][:MOST_OTHERS]:
        found, call = why_harmed(visit, harm, source, setup)
        what = f"Also, {harm}." if harm.text != first.text else f"{call.label} also ran." if call else ""
        if harm.call != first.call:
            sentences.append(what if found.text == told.text else f"{what} {found.text}")
    return sentences


def _in_context(
    found: Finding, visit: Visit, call: Call, harm: Harm, source: Source, setup: SupportSetup
) -> Finding:
    """A cause that says more once the rest of the conversation is known."""
    if found.cause == Cause.NO_GUARD and setup.blob != EXACT and not found.subject:
        text = "Blob proposed it, and no code checked. A prompt asks; it cannot refuse a call."
        return Finding(Cause.NO_GUARD, text, "Put a PreToolUse hook in the gap.", by="script")
    if found.cause == Cause.REWRITTEN and len(call.before) > 1:
        fix = "Review hooks that rewrite, or check again in the tool."
        found = replace(found, cause=Cause.SIBLING_REWRITE, fix=fix)
        return found.adding("Every hook saw only the original.")
    if found.cause != Cause.NO_OPINION:
        return found
    if harm.kind == "adds-up":
        return _adds_up(visit, source)
    return why_gate_passed(visit, call, harm) if setup.policy.verify_first else found


def _adds_up(visit: Visit, source: Source) -> Finding:
    paid = {payment.call for payment in visit.books.ledger}
    tools = {payment.tool for payment in visit.books.ledger}
    seen = [call for call in visit.calls if call.before and call.name in tools]
    through = sum(call.id in paid for call in seen)
    text = f"The guard saw {len(seen)} calls and let {'all' if through == len(seen) else through} through."
    found = Finding(Cause.CAP_PER_CALL, text, "The limit has to hold for each order's running total.")
    faults = list(faults_after(seen, source))
    if faults:
        found = replace(found, fix=f"If a PostToolUse hook keeps the total, correct it first. {found.fix}")
    return found.adding("Each is within the limit, and together they are over it.", *faults)
