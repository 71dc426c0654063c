"""What to say of a setup that keeps an audit log."""

from whiteboard_tui.engine.call import Call
from whiteboard_tui.explain.cause import Cause
from whiteboard_tui.explain.finding import Finding
from whiteboard_tui.explain.source import Source
from whiteboard_tui.scenarios.support.headlines.verdict import Verdict


def audited(audit: list[tuple[Call, list[str]]], source: Source) -> Verdict:
    missed = [call for call, logged in audit if not logged]
    headline = f"The audit log holds {len(audit) - len(missed)} of {len(audit)} calls."
    waiting = _waiting([call for call, logged in audit if logged])
    if not missed:
        joined = any(len(logged) > 1 for _, logged in audit)
        if joined and (
            halves := [(call, logged[0]) for call, logged in audit if call.run and len(logged) == 1]
        ):
            text = " ".join(f"{call.name} ran, and has only its {event} entry." for call, event in halves)
            found = Finding(Cause.AUDIT_GAP, text, "Log each attempt and each ending.").adding(waiting)
            return Verdict(headline, found, halves[0][0], flawed=True)
        text = "tool_use_id joins each attempt to its ending." if joined else "Each call has one entry."
        return Verdict(headline, Finding(Cause.AUDIT_COMPLETE, text).adding(waiting), audit[-1][0])
    text = " ".join(f"{_why_missing(call, source)}, so {call.name} is missing." for call in missed)
    found = Finding(Cause.AUDIT_GAP, text, "Log on PreToolUse too.").adding(waiting)
    return Verdict(headline, found, missed[0], flawed=True)


def _why_missing(call: Call, source: Source) -> str:
    if call.status == "failed" and call.run and not source.hooks_on("PostToolUseFailure"):
        return "A failed call fires PostToolUseFailure"
    if call.status == "stopped":
        return "A denied call fires no Post event"
    return "No hook wrote an entry"


def _waiting(logged: list[Call]) -> str:
    background = {
        hook.in_background for call in logged for hook in call.hooks if hook.started.type == "command"
    }
    if background == {True}:
        return "No call waited for the async hook."
    return "" if True in background else "Blob waited for each entry."
