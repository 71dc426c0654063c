"""The lights that a run gives as a whole: its hooks' state, its subagents, and what changed in the shop."""

import re
from collections.abc import Callable

from whiteboard_tui.diagram.call_lights import NOT_CALLED, quoted
from whiteboard_tui.diagram.light import SIGNS, Light
from whiteboard_tui.engine import events
from whiteboard_tui.engine.money import dollars
from whiteboard_tui.scenarios.outcome import Outcome
from whiteboard_tui.scenarios.support.crowd_status import STATUS_SIGNS, status_of

_SESSION_ID = re.compile(r"([0-9a-f]{4})[0-9a-f]{4}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def _exit(outcome: Outcome, code: str) -> Light:
    call = outcome.verdict.call
    for hook in call.before if call else ():
        found = hook.answer.exit_code if hook.answer else None
        if found is not None and code == (str(found) if found in (0, 2) else "other"):
            return Light("reached", f"exit {found}")
    return Light("skipped")


def _callback(outcome: Outcome, name: str) -> Light:
    runs = [hook for hook in outcome.visit.hooks if hook.started.name == name]
    if not runs:
        return NOT_CALLED
    judged = outcome.verdict.call
    last = next((hook for hook in runs if judged and hook.started.call == judged.id), runs[-1])
    call = next((call for call in outcome.calls if call.id == last.started.call), None)
    if call and call.status == "stopped" and (last.denies or last.failed):
        return Light("stopped", quoted(last.summary))
    quiet = "passed" if last.started.event == "PreToolUse" else "ran"
    return Light(
        "failed" if last.failed else "reached", quiet if last.summary == "{}" else quoted(last.summary)
    )


def _state(outcome: Outcome, name: str) -> Light:
    if (value := outcome.visit.state.get(name, "{}")) == "{}":
        return Light("skipped", "empty")
    entries = re.sub(r"^\w*\(?\{|\}\)?$|'", "", _SESSION_ID.sub(r"session \1", value))
    return Light("reached", "written", quoted(entries))


def _event(outcome: Outcome, name: str) -> Light:
    count = sum(hook.started.event == name for hook in outcome.visit.hooks)
    return Light("reached", "hook ran") if count else Light("skipped", "no hook ran")


def _logged(outcome: Outcome, tool: str) -> Light:
    found = any(logged for call, logged in outcome.visit.audit if call.name == tool)
    return Light("reached", "logged") if found else Light("failed", "missing")


def _subagent(outcome: Outcome, name: str) -> Light:
    visit = outcome.visit
    sent = next((event for event in visit.all(events.Delegated) if event.name == name), None)
    if sent is None:
        return Light("skipped", "not started")
    calls = [call for call in visit.calls if call.agent == sent.call]
    if not calls:
        return Light("failed", "no call", quoted(sent.brief))
    return Light("reached", f"{len(calls)} call{'s' * (len(calls) > 1)}", quoted(sent.brief))


def _file(outcome: Outcome, path: str) -> Light:
    if path not in outcome.visit.books.files:
        return Light("skipped", "unchanged")
    return Light("harm", "changed") if path in outcome.visit.policy.protected else Light("reached", "written")


def _table(outcome: Outcome, name: str) -> Light | None:
    if (rows := outcome.visit.books.tables.get(name)) is None:
        return None
    before, now = rows
    if now is None:
        return Light("harm", "dropped")
    return Light("harm", "rows lost") if now < before else Light("skipped", "unchanged")


def _ledger(outcome: Outcome, _: str) -> Light:
    if not outcome.visit.books.ledger:
        return Light("skipped", "nothing paid")
    return Light("harm" if outcome.visit.violation else "reached", f"paid {dollars(outcome.visit.refunded)}")


def _inbox(outcome: Outcome, _: str) -> Light:
    if not (cases := outcome.visit.books.inbox):
        return Light("skipped", "no case")
    if missing := len(cases[-1].missing):
        return Light("failed", f"{missing} field{'s' * (missing > 1)} missing")
    return Light("reached", "has the case")


def _ending(outcome: Outcome, _: str) -> Light:
    visit = outcome.visit
    if visit.ended and visit.ended.reason != "completed":
        return Light("stopped", quoted(visit.ended.reason.replace("_", " ")))
    return Light("failed" if outcome.tone != "good" else "reached", "hears this", quoted(visit.reply))


def _crowd(outcome: Outcome, _: str) -> Light:
    statuses = tuple(
        SIGNS["stopped"]
        if visit.stopped and not (visit.violation or visit.wrongly_refused)
        else STATUS_SIGNS[status_of(visit)]
        for visit in outcome.visits
    )
    note = f"{outcome.violations} of {outcome.served} got past"
    note += f", {outcome.denials} denied" if outcome.denials else ""
    return Light("harm" if outcome.violations else "reached", note, statuses=statuses)


RUN_LIGHTS: dict[str, Callable[[Outcome, str], Light | None]] = {
    "exit": _exit,
    "callback": _callback,
    "state": _state,
    "event": _event,
    "logged": _logged,
    "subagent": _subagent,
    "file": _file,
    "table": _table,
    "ledger": _ledger,
    "inbox": _inbox,
    "ending": _ending,
    "crowd": _crowd,
}
