"""Where a payment must follow verification: what the lookup had said, and what the gate made of it."""

from dataclasses import replace

from whiteboard_tui.engine import events
from whiteboard_tui.engine.call import Call, gist
from whiteboard_tui.engine.json_text import parsed
from whiteboard_tui.explain.after_call import faults_after
from whiteboard_tui.explain.cause import Cause
from whiteboard_tui.explain.finding import Finding
from whiteboard_tui.explain.source import Source
from whiteboard_tui.scenarios.support.customer import MONEY_TOOLS
from whiteboard_tui.scenarios.support.harms import Harm
from whiteboard_tui.scenarios.support.visit import Visit

LOOKUP = "get_customer"
VALIDATE = "Record only a validated result, and bind it to the customer."


def why_gate_passed(visit: Visit, call: Call, harm: Harm) -> Finding:
    """The hooks raised no objection to a payment that broke a rule."""
    if reason := doubt(visit, call):
        return Finding(Cause.GATE_OPEN, f"The guard let it through, although {reason}.", VALIDATE)
    if harm.kind == "unverified":
        return Finding(Cause.GATE_OPEN, "The guard let it through before the lookup had finished.", VALIDATE)
    text = "The customer was verified first, and no guard objected to the amount."
    return Finding(Cause.NO_OPINION, text, "Check the amount as well.")


def why_dispatched(visit: Visit, call: Call, harm: Harm, verify_first: bool) -> Finding:
    """A dispatcher made a payment that broke a rule."""
    if call.run and call.run.input != call.input:
        text = f"The model proposed {call.label}, and the dispatcher ran it with {gist(call.run.input)}."
        return Finding(Cause.DISPATCHED, text, "Check the input that the tool gets.", by="dispatcher")
    if not verify_first:
        text = f"The dispatcher ran {call.label}."
        return Finding(Cause.DISPATCHED, text, "The dispatcher must refuse such a call.", by="dispatcher")
    finished = [event.call for event in visit.all(events.ToolRan)]
    earlier = visit.calls[: visit.calls.index(call)]
    overtaken = any(o.name == LOOKUP and o.id in finished[finished.index(call.id) :] for o in earlier)
    if overtaken and not any(p.verified for p in visit.books.ledger if p.call == harm.call):
        text = "The refund finished before the lookup it depends on."
        return Finding(Cause.RACE, text, "Run dependent calls in order, behind a gate.", by="dispatcher")
    if reason := doubt(visit, call):
        text = f"The dispatcher ran the refund, although {reason}."
        fix = "The dispatcher must refuse this call unless the lookup verified its customer."
        return Finding(Cause.DISPATCHED, text, fix, by="dispatcher")
    text = "The customer was verified first, and the dispatcher paid it in full."
    return Finding(Cause.DISPATCHED, text, "Check the amount as well.", by="dispatcher")


def with_evidence(refusal: Finding, visit: Visit, call: Call, source: Source) -> Finding:
    """A gate's refusal of a payment, with what the lookup had said."""
    if refusal.cause not in (Cause.DENIED, Cause.GATE) or call.name not in MONEY_TOOLS:
        return refusal
    if reason := doubt(visit, call):
        return refusal.adding(f"{reason[0].upper()}{reason[1:]}.")
    if visit.customer.fair:
        text = f"The gate refused, although the lookup verified {_payee(visit, call)}."
        lookups = [other for other in visit.calls if other.name == LOOKUP]
        return replace(refusal, text=text).adding(*faults_after(lookups, source))
    return refusal


def _payee(visit: Visit, call: Call) -> str:
    return str(call.input.get("customer_id", visit.customer.customer_id))


def doubt(visit: Visit, call: Call) -> str:
    """Why the lookups proposed before `call` do not vouch for its payee. Empty when one does."""
    earlier = visit.calls[: visit.calls.index(call)]
    runs = [other.run for other in earlier if other.name == LOOKUP and other.run]
    answers = [found for run in runs if not run.is_error and isinstance(found := parsed(run.output), dict)]
    verified = [answer.get("customer_id") for answer in answers if answer.get("verified")]
    if (payee := _payee(visit, call)) in verified:
        return ""
    if verified:
        return f"the lookup verified {verified[-1]}, and the refund was for {payee}"
    if answers:
        return 'the lookup answered "verified": false'
    if runs:
        return "the lookup failed"
    return (
        "the lookup did not run"
        if any(other.name == LOOKUP for other in earlier)
        else "no lookup came before it"
    )
