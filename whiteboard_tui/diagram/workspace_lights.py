"""The lights that a workspace run gives: what was sent, what a call did, and which files changed."""

from whiteboard_tui.diagram.call_lights import NOT_CALLED, quoted
from whiteboard_tui.diagram.facts import ordinal, split
from whiteboard_tui.diagram.light import Light
from whiteboard_tui.scenarios.workspace.outcome import WorkspaceOutcome

WORKSPACE_FACTS = ("sent", "loaded", "goal", "file", "subagent", "ending", "call", "tool", "result")
NOT_SENT, NOT_LOADED = "not sent", "not loaded"
ABSENT = Light("skipped", NOT_SENT), Light("skipped", NOT_LOADED)
CALLS = {
    "ran": Light("reached", "ran"),
    "failed": Light("failed", "error"),
    "stopped": Light("stopped", "denied"),
}


def workspace_light(fact: str, outcome: WorkspaceOutcome) -> Light | None:
    name, subject = split(fact)

    def lit(happened: bool, yes: str, no: str) -> Light:
        return Light("reached", yes) if happened else Light("skipped", no)

    def listed(key: str, item: str) -> bool:
        return isinstance(found := outcome.facts.get(key), list) and item in found

    match name:
        case "sent":
            marker, _, scope = subject.partition("@")
            return lit(listed(f"sent_{scope}" if scope else "sent", marker), "sent", NOT_SENT)
        case "loaded":
            return lit(listed("loaded", subject), "loaded", NOT_LOADED)
        case "file":
            return lit(subject in outcome.changed, "written", "unchanged")
        case "subagent":
            return lit(subject in outcome.requests, "ran", "not started")
        case "goal":
            return Light("failed", "goal missed") if outcome.unmet else Light("reached", "goal met")
        case "ending":
            ended = str(outcome.facts["ended"])
            return Light("reached" if ended == "completed" else "stopped", quoted(ended, 24))
        case "call" | "tool" | "result":
            return _call(outcome, subject, ordinal(fact), with_result=name == "result")
    return None


def _call(outcome: WorkspaceOutcome, tool: str, number: int | None, with_result: bool) -> Light:
    calls = [call for call in outcome.calls if tool in ("", call.name)]
    if len(calls) < (number or 1):
        return NOT_CALLED
    call = calls[number - 1 if number else -1]
    light = CALLS.get(call.status, Light("failed", "no result"))
    if call.layer == "tool list":
        light = Light("stopped", "not offered")
    return Light(light.state, light.note, quoted(call.told)) if with_result else light
