"""Says what a run showed about one part of its goal. Every sentence comes from a fact, never a toggle."""

from collections.abc import Mapping

from whiteboard_tui.engine import events
from whiteboard_tui.explain.finding import first_line, listed
from whiteboard_tui.scenarios.expectation import Expectation
from whiteboard_tui.scenarios.fact_types import Fact, Prose
from whiteboard_tui.scenarios.workspace.setup import WorkspaceSetup

LISTS = {
    "loaded": ("was loaded", "was not loaded"),
    "offered": ("was offered", "was not offered"),
    "proposed": ("was called", "was not called"),
    "ran": ("ran", "did not run"),
    "failed": ("gave an error", "gave no error"),
    "stopped": ("was stopped", "was not stopped"),
    "unanswered": ("never got its result", "got its result"),
    "asked": ("went to can_use_tool", "did not go to can_use_tool"),
    "changed": ("changed", "did not change"),
}
EMPTY = {
    "loaded": "No instruction file was loaded",
    "offered": "No tool was offered",
    "proposed": "No tool was called",
    "ran": "No tool ran",
    "failed": "No call gave an error",
    "stopped": "No call was stopped",
    "unanswered": "No call was left without a result",
    "asked": "No call went to can_use_tool",
    "changed": "No file changed",
}
SUBJECTS = {
    "written": "The changed files",
    "model_saw": "The tool results",
    "lead_saw": "The lead's tool results",
    "output": "The structured output",
    "tool_choice": "tool_choice",
    "reply": "The scripted reply",
}
VALUES = {
    "requests": "Requests to the model: {}.",
    "calls": "Tool calls: {}.",
    "errors": "Results flagged as errors: {}.",
    "subagents": "Subagents started: {}.",
    "at_once": "Most calls running at once: {}.",
    "sessions": "Separate sessions: {}.",
    "compactions": "Compactions: {}.",
    "outputs": "Structured outputs returned: {}.",
    "ended": "The run ended with {}.",
    "subtype": "The result's subtype was {}.",
    "stop_reason": "The last stop_reason was {}.",
}


def sentence(
    wanted: Expectation, facts: Mapping[str, Fact], setup: WorkspaceSetup, requests: Mapping[str, events.Sent]
) -> str:
    found, name = facts[wanted.fact], wanted.text
    family, _, scope = wanted.fact.partition("_")
    if wanted.fact in VALUES:
        return VALUES[wanted.fact].format(found)
    if isinstance(wanted.type, Prose):
        if wanted.fact == "written" and not facts["changed"]:
            return f"{EMPTY['changed']}."
        if wanted.fact == "tool_choice" and set(str(found).split()) == {"none"}:
            return "No request set tool_choice."
        alone = wanted.fact == "lead_saw" and not facts["subagents"]
        holds = "contained" if name in str(found) else "did not contain"
        return f"{SUBJECTS['model_saw' if alone else wanted.fact]} {holds} “{first_line(name, 60)}”."
    if family == "copies":
        return f"Copies of {setup.markers[scope].label} in the last request: {found}."
    if scope and scope not in requests:
        return _capital(f"{setup.scopes[scope]} was never made.")
    if not isinstance(found, list):
        return _capital(f"{setup.scopes[scope]} held {found:,} characters.")
    if family == "sent":
        labels = [setup.markers[each].label for each in ([name] if name else found)] or ["any marked text"]
        held = name in found if name else bool(found)
        if not scope:
            return f"The model was {'sent' if held else 'never sent'} {listed(labels)}."
        sources = dict.fromkeys(part.source for part in requests[scope].parts if name in part.markers)
        origin = f", from {listed(sources)}" if sources else ""
        return _capital(
            f"{setup.scopes[scope]} {'held' if held else 'did not hold'} {listed(labels)}{origin}."
        )
    yes, no = LISTS[family]
    where = f" in {setup.scopes[scope]}" if scope else ""
    if name:
        return f"{name} {yes if name in found else no}{where}."
    return f"{found[0]} {yes}{where}." if found else f"{EMPTY[family]}{where}."


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
