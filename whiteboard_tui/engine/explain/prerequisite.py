"""Where a payment must follow verification: what the lookup had said, and what the gate made of it."""

from dataclasses import replace

from whiteboard_tui.engine import events
from whiteboard_tui.engine.call import Call, parsed
from whiteboard_tui.engine.explain.finding import Finding
from whiteboard_tui.engine.visit import Visit

LOOKUP = "get_customer"
VALIDATE = "Record only a validated result, and bind it to the customer."


def why_gate_passed(visit: Visit, call: Call) -> Finding:
    """The hooks raised no objection to a payment that broke a rule."""
    if doubt := _doubt(visit, call):
        return Finding("gate-open", f"The guard let it through, although {doubt}.", VALIDATE)
    text = "The customer was verified first, and no guard objected to the amount. Order is not authority."
    return Finding("no-opinion", text, "Check the amount as well.")


def why_dispatched(visit: Visit, call: Call) -> Finding:
    """A dispatcher made a payment that broke a rule."""
    finished = [event.call for event in visit.all(events.ToolRan)]
    if any(other.name == LOOKUP and other.id in finished[finished.index(call.id) :] for other in visit.calls):
        text = "The refund finished before the lookup it depends on."
        return Finding("race", text, "Run dependent calls in order, behind a gate.", by="dispatcher")
    if doubt := _doubt(visit, call):
        text = f"The dispatcher ran the refund, although {doubt}."
        return Finding("dispatched", text, "Check before running it.", by="dispatcher")
    text = "The customer was verified first, and nothing objected to the amount. Order is not authority."
    return Finding("dispatched", text, "Check the amount as well.", by="dispatcher")


def with_evidence(refusal: Finding, visit: Visit, call: Call) -> Finding:
    """A gate's refusal, with what the lookup had said."""
    if refusal.cause not in ("denied", "gate"):
        return refusal
    if doubt := _doubt(visit, call):
        return replace(refusal, text=f"{refusal.text} {doubt[0].upper()}{doubt[1:]}.")
    if visit.customer.fair:
        text = f"The gate refused, although the lookup verified {_payee(visit, call)}."
        return replace(refusal, text=text)
    return refusal


def _payee(visit: Visit, call: Call) -> str:
    return str(call.input.get("customer_id", visit.customer.customer_id))


def _doubt(visit: Visit, call: Call) -> str:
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
    return "the lookup failed" if runs else "no lookup came before it"
