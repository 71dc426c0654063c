"""A workspace run as lines of conversation, for the panel and the command line."""

import json
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from whiteboard_tui.engine import events, json_names
from whiteboard_tui.engine.call import Call
from whiteboard_tui.scenarios.workspace.outcome import WorkspaceOutcome

SESSIONS = {
    "resume": "The session is resumed.",
    "fork": "The session is forked.",
    "fresh": "A new session starts.",
}
LOCAL_ADDRESS = re.compile(r"(?<=inference gateway \()[^)]+")

LINE_NUMBER = re.compile(r"^ *\d+(\t|$)", re.MULTILINE)


class TranscriptLine(NamedTuple):
    kind: Literal["user", "model", "call", "result", "note"]
    text: str
    subagent: str = ""


def transcript(outcome: WorkspaceOutcome) -> Iterator[TranscriptLine]:
    calls = {call.id: call for call in outcome.calls}
    names = {event.call: event.name for event in outcome.all(events.Delegated)}

    def name(agent: str | None) -> str:
        return names.get(agent, "subagent") if agent else ""

    for event in _with_stop_reasons_after_replies(outcome.trace):
        match event:
            case events.Said():
                yield TranscriptLine(
                    "user" if event.who == json_names.USER else "model",
                    _masked(event.text),
                    name(event.agent),
                )
            case events.Proposed():
                call = calls[event.call]
                status = "no result" if call.status == "pending" and outcome.finished else call.status
                yield TranscriptLine("call", f"{_label(call)}: {status}", name(call.agent))
            case events.Returned() if event.call in calls:
                call = calls[event.call]
                yield TranscriptLine("result", "is_error: " * event.is_error + _told(call), name(call.agent))
            case _:
                yield from (TranscriptLine("note", text) for text in _notes(event))


def _with_stop_reasons_after_replies(trace: events.Trace) -> Iterator[events.Event]:
    """In a handwritten loop, a stop reason is recorded when the request arrives, ahead of its reply."""
    held: list[events.Event] = []
    for event in trace:
        if isinstance(event, events.TurnEnded | events.StateReported | events.Ended):
            yield from held
            held = []
        if isinstance(event, events.TurnEnded) and not event.subtype:
            held.append(event)
        else:
            yield event
    yield from held


def _label(call: Call) -> str:
    if call.name == "StructuredOutput":
        return f"{call.name} {json.dumps(call.input, ensure_ascii=False)}"
    return call.label


def _told(call: Call) -> str:
    # The runtime puts a long notice in front of a subagent's report.
    told = call.told.rpartition("The report follows:")[2].partition("\nagentId:")[0]
    if call.name == "Read":
        told = LINE_NUMBER.sub("", told)
    elif call.name in ("Grep", "Glob"):
        told = " | ".join(told.splitlines())
    if told.strip():
        return _masked(told)
    return "(references to the tools found, with no text)" if call.name == "ToolSearch" else "(no text)"


def _masked(text: str) -> str:
    """The runtime's message about an API error names the scripted model's address and port."""
    return LOCAL_ADDRESS.sub("<local address>", text)


def _notes(event: events.Event) -> Iterator[str]:
    match event:
        case events.TurnStarted():
            yield from (f"Someone changes {path}." for path in event.written)
            yield from [SESSIONS[event.session]] if event.session in SESSIONS else ()
            yield from [f"The mode is now {event.mode}."] if event.mode else ()
        case events.Compacted():
            yield "The runtime compacts the conversation. We wrote the summary."
        case events.TurnEnded(subtype=""):
            yield f"stop_reason: {event.stop_reason}"
        case events.TurnEnded() if event.output or event.subtype != "success":
            yield f"Result: {event.subtype}. {event.output}".strip()
        case events.StateReported():
            yield from (f"Changed on disk: {path}" for path in event.files)
        case events.Ended() if event.reason != "completed":
            yield f"The run ended here: {event.reason}."
