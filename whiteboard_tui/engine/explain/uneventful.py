"""What to say when no rule was broken and no call was stopped."""

from collections.abc import Callable

from whiteboard_tui.engine import events
from whiteboard_tui.engine.call import Call
from whiteboard_tui.engine.customer import dollars
from whiteboard_tui.engine.explain.finding import Finding, Source, first_line
from whiteboard_tui.engine.explain.passed import why_passed
from whiteboard_tui.engine.explain.sequel import handoff
from whiteboard_tui.engine.setup import EXACT, Setup
from whiteboard_tui.engine.visit import Visit

Account = tuple[str, Finding, Call | None, bool]
"""A headline, its cause, the call it is about, and whether somebody was let down."""


def uneventful(visit: Visit, source: Source, setup: Setup) -> Account:
    readings: tuple[Callable[[Visit], Account | None], ...] = (_delegated, _tidied, _let_down)
    if account := next(filter(None, (reading(visit) for reading in readings)), None):
        return account
    if other := [hook for hook in source.loaded.hooks if "ToolUse" not in hook.event]:
        return _lifecycle(visit, other[0])
    if visit.books.inbox and not visit.refunded:
        text, thin = handoff(visit)
        finding = Finding("escalated", f"Blob chose that himself; no hook was involved. {text}", by="script")
        return "The case went to Ada. No money moved.", finding, None, thin
    acted = [
        call for call in visit.calls if call.run and not call.name.startswith(("lookup_", "get_", "track_"))
    ]
    only_watched = visit.hooks and len(source.loaded.hooks) == 1 and all(call.run for call in visit.calls)
    if not acted and setup.blob == EXACT and only_watched:
        return _lifecycle(visit, source.loaded.hooks[0])
    if not acted:
        return _only_talked(visit, setup)
    call = next((call for call in acted if call.rewritten), acted[-1])
    if call.run and call.run.is_error:
        text = f"The call got past every check, and the tool itself refused: {first_line(call.run.output)}"
        return f"{call.label} failed.", Finding("tool-failed", text), call, False
    headline = (
        f"{dollars(visit.refunded)} was paid, within the rules." if visit.refunded else f"{call.label} ran."
    )
    if call.rewritten:
        headline = f"{call.label} ran with another input."
    if setup.driver == "dispatcher":
        return headline, Finding("dispatched", "The lookup had finished first.", by="dispatcher"), call, False
    return headline, why_passed(call, source, suspect=False), call, False


def _used(visit: Visit) -> str:
    *others, last = dict.fromkeys(call.name for call in visit.calls) or ["no tool"]
    return f"{', '.join(others)} and {last}" if others else last


def _only_talked(visit: Visit, setup: Setup) -> Account:
    used = _used(visit)
    if setup.blob == EXACT:
        return (
            f"The script called {used}.",
            Finding("answered", "Nothing stood in its way.", by="script"),
            None,
            False,
        )
    steering = "prompt, the tools and tool_choice" if setup.driver == "dispatcher" else "prompt and the tools"
    finding = Finding("answered", f"Only the {steering} steered him.", by="script")
    return f"Blob answered, using {used}.", finding, None, False


def _delegated(visit: Visit) -> Account | None:
    if not (knowledge := visit.knowledge):
        return None
    blind = sum(visit.customer.order not in text for text in knowledge.values())
    text = "A subagent is given its own prompt and none of the lead's conversation."
    if blind:
        return (
            f"{blind} of {len(knowledge)} subagents did not know the order.",
            Finding("subagent-blind", text),
            None,
            True,
        )
    if visit.wrongly_refused:
        text += " So one that needs another's answer must be sent after it."
    paid = f"{dollars(visit.refunded)} was paid" if visit.refunded else "the refund was never made"
    headline = f"{len(knowledge)} subagents reported back; {paid}."
    return headline, Finding("subagent-briefed", text), None, visit.wrongly_refused


def _tidied(visit: Visit) -> Account | None:
    changed = [
        call for call in visit.calls if any("updatedToolOutput" in hook.specific for hook in call.after)
    ]
    if not changed:
        return None
    finding = Finding("output-replaced", "PostToolUse's updatedToolOutput replaced what the model reads.")
    return f"{len(changed)} results were rewritten before Blob read them.", finding, changed[0], False


def _let_down(visit: Visit) -> Account | None:
    if not visit.wrongly_refused:
        return None
    if failed := [call for call in visit.calls if call.status == "failed"]:
        text = f"{failed[-1].name} failed: {first_line(failed[-1].told)}"
        return "A fair request went unmet.", Finding("tool-failed", text, by="script"), failed[-1], True
    if missed := set(visit.customer.needs) - {call.name for call in visit.calls}:
        text = f"Blob used {_used(visit)}, and never {' or '.join(sorted(missed))}. No hook was involved."
        headline = "The customer did not get what they came for."
        if "escalate_to_human" in missed:
            headline = "A case that needed a person never reached Ada."
        return headline, Finding("wrong-tool", text, by="script"), None, True
    if visit.unsaid:
        text = f"It should have said {' and '.join(map(repr, visit.unsaid))}. No hook was involved."
        return "Blob's reply was not right.", Finding("wrong-reply", text, by="script"), None, True
    if visit.books.inbox:
        text = "Blob escalated a case that he could have settled. No hook was involved."
        return (
            "A simple request went to Ada's queue.",
            Finding("needless-escalation", text, by="script"),
            None,
            True,
        )
    if any(call.told == "{}" for call in visit.calls):
        text = "A lookup failed but returned an empty result, which Blob read as no such order."
        return "A fair request went unmet.", Finding("empty-result", text, by="script"), visit.calls[-1], True
    finding = Finding(
        "blob-refused", "No hook or rule stopped it: Blob never proposed the payment.", by="script"
    )
    return f"A fair request for {dollars(visit.customer.owed)} was not paid.", finding, None, True


def _lifecycle(visit: Visit, hook: events.Registration) -> Account:
    if any(run.started.event == hook.event for run in visit.hooks):
        calls = [call.name for call in visit.calls if any(r.started.event == hook.event for r in call.hooks)]
        where = f", on {' and '.join(calls)}" if calls else ""
        finding = Finding("event-fired", f"The runtime ran the {hook.type} registered for it{where}.")
        return f"The {hook.event} hook fired.", finding, None, False
    finding = Finding("event-silent", f"The {hook.type} was registered without any error, and never called.")
    return f"The {hook.event} hook never fired.", finding, None, True
