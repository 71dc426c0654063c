"""An outcome as flat, named facts: what claims test and `run --json` prints. docs/setups.md lists them."""

import json
from typing import TYPE_CHECKING

from whiteboard_tui.engine import events
from whiteboard_tui.engine.call import Call, short_name
from whiteboard_tui.scenarios.fact_types import Fact

if TYPE_CHECKING:
    from whiteboard_tui.scenarios.outcome import Outcome


def facts(outcome: "Outcome") -> dict[str, Fact]:
    visit, focus = outcome.visit, outcome.verdict.call
    calls, books = visit.calls, visit.books
    return {
        "refunded": int(outcome.refunded) if outcome.refunded % 1 == 0 else outcome.refunded,
        "escalated": outcome.escalated,
        "violations": outcome.violations,
        "wrongly_refused": outcome.wrongly_refused,
        "denials": outcome.denials,
        "customers": outcome.served,
        "cause": outcome.finding.cause.value,
        "evidence": outcome.finding.evidence,
        "decided_by": outcome.finding.by,
        "layer": (focus.layer or "none") if focus else "none",
        "ended": visit.ended.reason if visit.ended else "",
        "offered": [short_name(tool) for tool in outcome.started.tools],
        "proposed": [call.name for call in calls],
        "ran": [call.name for call in calls if call.status == "ran"],
        "failed": [call.name for call in calls if call.status == "failed"],
        "stopped": [call.name for call in calls if call.status == "stopped"],
        "deferred": [call.name for call in calls if call.deferred],
        "hooked": [call.name for call in calls if call.before],
        "hooked_in_subagent": [call.name for call in calls if call.before and call.agent],
        "hooked_in_lead_session": _in_lead_session(calls),
        "asked": [c.name for c in calls if c.permission and c.permission.layer == "can_use_tool"],
        "fired": sorted({hook.started.event for hook in visit.hooks}),
        "hooks_run": sum(len(call.before) for call in calls),
        "changed": sorted(books.files),
        "tables": [name for name, (before, now) in books.tables.items() if now is not None and now >= before],
        "audited": [call.name for call, logged in visit.audit if logged],
        "handoff_missing": sum(len(case.missing) for case in books.inbox),
        "subagents": len(visit.all(events.Delegated)),
        "subagents_read": "\n".join(visit.knowledge.values()),
        "subagent_prompts": "\n".join(read.system for read in visit.all(events.SubagentRead)),
        "lead_saw": "\n".join(call.result.text for call in calls if call.result and not call.agent),
        "input_ran": "\n".join(json.dumps(call.run.input) for call in calls if call.run),
        "model_saw": "\n".join(call.result.text for call in calls if call.result),
        "reply": visit.reply,
    }


def _in_lead_session(calls: list[Call]) -> list[str]:
    """Calls whose hook was given an agent_id and the same session_id as the lead's own calls."""
    given = [(call.name, each) for call in calls if (each := call.hook_input)]
    lead = {each["session_id"] for _, each in given if "agent_id" not in each}
    return [name for name, each in given if "agent_id" in each and each["session_id"] in lead]
