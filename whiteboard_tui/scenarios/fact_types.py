"""The type and vocabulary of each fact that `facts()` gives."""

from dataclasses import dataclass
from typing import get_args

from whiteboard_tui.engine.events import Layer
from whiteboard_tui.explain.cause import Cause
from whiteboard_tui.explain.finding import Decider, Evidence
from whiteboard_tui.scenarios.support.visit import AUDIT_LOG

HOOK_EVENTS = (
    "PreToolUse",
    "PostToolUse",
    "PostToolUseFailure",
    "PostToolBatch",
    "PermissionRequest",
    "PermissionDenied",
    "UserPromptSubmit",
    "UserPromptExpansion",
    "SessionStart",
    "SessionEnd",
    "Setup",
    "Stop",
    "StopFailure",
    "SubagentStart",
    "SubagentStop",
    "PreCompact",
    "PostCompact",
    "Notification",
    "InstructionsLoaded",
    "ConfigChange",
    "CwdChanged",
    "FileChanged",
    "Elicitation",
    "ElicitationResult",
    "TaskCreated",
    "TaskCompleted",
    "TeammateIdle",
    "WorktreeCreate",
    "WorktreeRemove",
)
ENDINGS = (
    "completed",
    "hook_stopped",
    "stop_hook_prevented",
    "tool_deferred",
    "max_turns",
    "budget_exhausted",
    "aborted_tools",
    "aborted_streaming",
    "api_error",
    "model_error",
    "prompt_too_long",
    "structured_output_retry_exhausted",
)


@dataclass(frozen=True)
class Dollars:
    """Below zero after a negative refund."""


@dataclass(frozen=True)
class Count:
    of_customers: bool = False
    """It cannot exceed the size of the crowd."""


@dataclass(frozen=True)
class Name:
    noun: str
    vocabulary: tuple[str, ...]


@dataclass(frozen=True)
class Names:
    noun: str
    vocabulary: tuple[str, ...] = ()
    """Empty where each setup has names of its own."""
    requires: str = ""
    """The list is always empty in a setup that lacks this."""


@dataclass(frozen=True)
class Prose:
    requires: str = ""
    """The text is always empty in a setup that lacks this."""


Fact = float | str | list[str]
FactType = Dollars | Count | Name | Names | Prose

TOOL, HOOK_EVENT, FILE, TABLE = "tool", "hook event", "file", "table"

FACT_TYPES: dict[str, FactType] = {
    "refunded": Dollars(),
    "escalated": Count(),
    "violations": Count(of_customers=True),
    "wrongly_refused": Count(of_customers=True),
    "denials": Count(),
    "customers": Count(of_customers=True),
    "cause": Name("cause", tuple(cause.value for cause in Cause)),
    "evidence": Name("kind of evidence", get_args(Evidence)),
    "decided_by": Name("decider", get_args(Decider)),
    "layer": Name("layer", (*get_args(Layer), "none")),
    "ended": Name("ending", ENDINGS),
    "offered": Names(TOOL),
    "proposed": Names(TOOL),
    "ran": Names(TOOL),
    "failed": Names(TOOL),
    "stopped": Names(TOOL),
    "deferred": Names(TOOL),
    "hooked": Names(TOOL),
    "hooked_in_subagent": Names(TOOL, requires="Agent"),
    "hooked_in_lead_session": Names(TOOL, requires="Agent"),
    "asked": Names(TOOL, requires="can_use_tool"),
    "fired": Names(HOOK_EVENT, HOOK_EVENTS),
    "hooks_run": Count(),
    "changed": Names(FILE),
    "tables": Names(TABLE, ("orders",)),
    "audited": Names(TOOL, requires=AUDIT_LOG),
    "handoff_missing": Count(),
    "subagents": Count(),
    "subagents_read": Prose(requires="Agent"),
    "subagent_prompts": Prose(requires="Agent"),
    "lead_saw": Prose(),
    "input_ran": Prose(),
    "model_saw": Prose(),
    "reply": Prose(),
}
