"""The facts of a workspace run. Some are named after the setup's own turns, subagents and markers."""

from whiteboard_tui.scenarios.fact_types import ENDINGS, FILE, TOOL, Count, FactType, Name, Names, Prose
from whiteboard_tui.scenarios.workspace.setup import WorkspaceSetup

MARKER, LOADED_FILE = "marker", "instruction file"
SUBTYPES = (
    "success",
    "error_max_turns",
    "error_during_execution",
    "error_max_budget_usd",
    "error_max_structured_output_retries",
    "none",
)
STOP_REASONS = ("end_turn", "tool_use", "max_tokens", "stop_sequence", "pause_turn", "refusal", "none")
CALL_FACTS = ("proposed", "ran", "failed", "stopped", "unanswered", "asked")


def fact_types(setup: WorkspaceSetup) -> dict[str, FactType]:
    markers = Names(MARKER, tuple(setup.markers))
    types: dict[str, FactType] = {
        "sent": markers,
        "loaded": Names(LOADED_FILE),
        "offered": Names(TOOL),
        **dict.fromkeys(CALL_FACTS, Names(TOOL)),
        "changed": Names(FILE),
        **dict.fromkeys(("requests", "calls", "errors", "subagents", "at_once", "sessions"), Count()),
        **dict.fromkeys(("compactions", "outputs"), Count()),
        **dict.fromkeys(("written", "model_saw", "lead_saw", "output", "tool_choice", "reply"), Prose()),
        "ended": Name("ending", ENDINGS),
        "subtype": Name("subtype", SUBTYPES),
        "stop_reason": Name("stop reason", STOP_REASONS),
    }
    for scope in setup.scopes:
        types |= {f"sent_{scope}": markers, f"offered_{scope}": Names(TOOL), f"size_{scope}": Count()}
    return types | {f"copies_{name}": Count() for name in setup.markers}
