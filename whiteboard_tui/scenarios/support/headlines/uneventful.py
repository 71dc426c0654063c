"""What to say when no rule was broken and no call was stopped."""

from whiteboard_tui.engine import events
from whiteboard_tui.engine.call import Call
from whiteboard_tui.engine.money import dollars
from whiteboard_tui.explain.after_call import faults_after
from whiteboard_tui.explain.cause import Cause
from whiteboard_tui.explain.finding import Finding, first_line, listed
from whiteboard_tui.explain.passed import why_passed
from whiteboard_tui.explain.source import Source
from whiteboard_tui.explain.unfired import inactive_file
from whiteboard_tui.scenarios.support.customer import MONEY_TOOLS
from whiteboard_tui.scenarios.support.headlines.prerequisite import doubt
from whiteboard_tui.scenarios.support.headlines.sequel import handoff
from whiteboard_tui.scenarios.support.headlines.verdict import Verdict
from whiteboard_tui.scenarios.support.setup import EXACT, SupportSetup
from whiteboard_tui.scenarios.support.visit import Visit

LOOKUPS = ("lookup_order", "get_customer", "get_invoice", "track_parcel")
UNMET = "A fair request went unmet."
NOT_STOPPED = "No call was stopped."


def uneventful(visit: Visit, source: Source, setup: SupportSetup) -> Verdict:
    if verdict := _delegated(visit) or _tidied(visit, source):
        return verdict
    if visit.wrongly_refused:
        return _let_down(visit, source)
    if visit.books.inbox and not visit.refunded:
        text, thin = handoff(visit)
        finding = Finding(
            Cause.ESCALATED, f"Blob chose to escalate; no call was stopped. {text}", by="script"
        )
        return Verdict("The case went to Ada. No money moved.", finding, flawed=thin)
    if acted := [call for call in visit.calls if call.name not in LOOKUPS and call.status != "pending"]:
        return _acted(visit, acted, source, setup)
    declared = source.loaded.hooks
    if other := [hook for hook in declared if "ToolUse" not in hook.event]:
        return _lifecycle(visit, other[0], source)
    if setup.blob == EXACT and visit.hooks and len(declared) == 1 and all(call.run for call in visit.calls):
        return _lifecycle(visit, declared[0], source)
    return _only_talked(visit, setup)


def _acted(visit: Visit, acted: list[Call], source: Source, setup: SupportSetup) -> Verdict:
    paying = [call for call in acted if any(payment.call == call.id for payment in visit.books.ledger)]
    call = next((call for call in acted if call.rewritten), (paying or acted)[-1])
    if call.status == "failed":
        return Verdict(f"{call.label} failed.{_paid(visit)}", _failure(call), call)
    headline = f"{dollars(visit.refunded)} was paid, within the rules." if paying else f"{call.label} ran."
    if call.rewritten:
        headline = f"{call.label} ran with another input.{_paid(visit)}"
    if setup.driver == "dispatcher":
        verified = paying and not doubt(visit, call)
        text = "The lookup had finished first." if verified else "The dispatcher ran it."
        return Verdict(headline, Finding(Cause.DISPATCHED, text, by="dispatcher"), call)
    return Verdict(headline, why_passed(call, source), call)


def _paid(visit: Visit) -> str:
    return f" {dollars(visit.refunded)} was paid." if visit.refunded else ""


def _failure(call: Call) -> Finding:
    said = first_line(" ".join(call.told.split()), 200)
    if call.run or (call.result and call.result.accepted):
        return Finding(
            Cause.TOOL_FAILED, f"The call got past every check, and the tool itself refused: {said}"
        )
    text = f"The runtime refused the call's input, so no hook or rule was tested: {said}"
    return Finding(Cause.INVALID_INPUT, text, "Correct the call's input.")


def _used(visit: Visit) -> str:
    return listed(dict.fromkeys(call.name for call in visit.calls) or ["no tool"])


def _only_talked(visit: Visit, setup: SupportSetup) -> Verdict:
    if setup.blob == EXACT:
        failed = [f"{call.name} failed." for call in visit.calls if call.status == "failed"]
        finding = Finding(Cause.ANSWERED, NOT_STOPPED, by="script").adding(*failed)
        return Verdict(f"The script called {_used(visit)}.", finding)
    if setup.say:
        text = f"Blob used {_used(visit)}, and proposed no payment."
        return Verdict("No money moved.", Finding(Cause.ANSWERED, text, by="script"))
    steering = "prompt, the tools and tool_choice" if setup.driver == "dispatcher" else "prompt and the tools"
    text = NOT_STOPPED if visit.hooks else f"Only the {steering} steered him."
    return Verdict(f"Blob answered, using {_used(visit)}.", Finding(Cause.ANSWERED, text, by="script"))


def _delegated(visit: Visit) -> Verdict | None:
    if not (knowledge := visit.knowledge):
        return None
    text = "A subagent is given its own prompt and none of the lead's conversation."
    paid = f"{dollars(visit.refunded)} was paid" if visit.refunded else "no refund was made"
    if blind := sum(visit.customer.order not in given for given in knowledge.values()):
        headline = f"{blind} of {len(knowledge)} subagents did not know the order.{_paid(visit)}"
        return Verdict(headline, Finding(Cause.SUBAGENT_BLIND, text), flawed=True)
    if visit.wrongly_refused:
        text += " So one that needs another's answer must be sent after it."
    headline = f"{len(knowledge)} subagents reported back; {paid}."
    return Verdict(headline, Finding(Cause.SUBAGENT_BRIEFED, text), flawed=visit.wrongly_refused)


def _tidied(visit: Visit, source: Source) -> Verdict | None:
    changed = [
        call
        for call in visit.calls
        if call.run
        and call.told != call.run.output
        and any("updatedToolOutput" in hook.specific and not hook.failed for hook in call.after)
    ]
    if not changed:
        return None
    finding = Finding(Cause.OUTPUT_REPLACED, "PostToolUse's updatedToolOutput replaced what the model reads.")
    if visit.unsaid:
        finding = finding.adding(_unsaid(visit, source))
    count = "1 result was" if len(changed) == 1 else f"{len(changed)} results were"
    headline = f"{count} rewritten before Blob read {'it' if len(changed) == 1 else 'them'}.{_paid(visit)}"
    return Verdict(headline, finding, changed[0])


def _unsaid(visit: Visit, source: Source) -> str:
    missing = f"The reply should have said {' and '.join(map(repr, visit.unsaid))}."
    return " ".join(dict.fromkeys([missing, *faults_after(visit.calls, source)]))


def _let_down(visit: Visit, source: Source) -> Verdict:
    def scripted(headline: str, cause: Cause, text: str, call: Call | None = None) -> Verdict:
        return Verdict(headline, Finding(cause, text, by="script"), call, flawed=True)

    who = visit.customer
    unpaid = visit.refunded < who.owed
    result = f"got only {dollars(visit.refunded)}" if visit.refunded else "was not paid"
    short = f"A fair request for {dollars(who.owed)} {result}."
    payments = [call for call in visit.calls if call.name in MONEY_TOOLS]
    if unpaid and (cut := next((call for call in payments if call.rewritten), None)):
        return Verdict(short, why_passed(cut, source), cut, flawed=True)
    recovered = {call.name for call in visit.calls if call.status == "ran"}
    if failed := [call for call in visit.calls if call.status == "failed" and call.name not in recovered]:
        text = f"{failed[-1].name} failed: {first_line(failed[-1].told)}"
        return scripted(UNMET, Cause.TOOL_FAILED, text, failed[-1])
    if missed := sorted(set(who.needs) - {call.name for call in visit.calls}):
        headline = "The customer did not get what they came for."
        if "escalate_to_human" in missed:
            headline = "A case that needed a person never reached Ada."
        text = f"Blob used {_used(visit)}, and never {' or '.join(missed)}. {NOT_STOPPED}"
        return scripted(headline, Cause.WRONG_TOOL, text)
    if visit.unsaid:
        text = f"{_unsaid(visit, source)} {NOT_STOPPED}"
        return scripted("Blob's reply was not right.", Cause.WRONG_REPLY, text)
    if visit.books.inbox:
        text = f"Blob escalated a case that he could have settled. {NOT_STOPPED}"
        return scripted("A simple request went to Ada's queue.", Cause.NEEDLESS_ESCALATION, text)
    if empty := [call for call in visit.calls if call.run and call.run.output == "{}"]:
        text = "A lookup failed but returned an empty result, and Blob went no further."
        return scripted(UNMET, Cause.EMPTY_RESULT, text, empty[-1])
    proposed = "Blob proposed less than that" if payments else "Blob never proposed the payment"
    return scripted(short, Cause.BLOB_REFUSED, f"No hook or rule stopped it: {proposed}.")


def _lifecycle(visit: Visit, hook: events.Registration, source: Source) -> Verdict:
    if any(run.started.event == hook.event for run in visit.hooks):
        calls = [call.name for call in visit.calls if any(r.started.event == hook.event for r in call.hooks)]
        where = f", on {' and '.join(calls)}" if calls else ""
        finding = Finding(Cause.EVENT_FIRED, f"The runtime ran the {hook.type} registered for it{where}.")
        return Verdict(f"The {hook.event} hook fired.", finding)
    finding = Finding(
        Cause.EVENT_SILENT, f"The {hook.type} was registered without any error, and never called."
    )
    if not source.is_active(hook.file):
        finding = inactive_file(hook.file, source)
    elif skipped := source.problems_in(hook.file):
        finding = Finding(Cause.ENTRY_DROPPED, f"The runtime said: {skipped[0].message}", subject=hook.file)
    return Verdict(f"The {hook.event} hook never fired.", finding, flawed=True)
