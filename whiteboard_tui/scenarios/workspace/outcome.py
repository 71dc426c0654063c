"""What a workspace run amounts to: what the model was sent, what the calls did, and the verdict."""

from functools import cached_property

from whiteboard_tui.engine import events, json_names
from whiteboard_tui.engine.call import Call, gather, short_name
from whiteboard_tui.explain.cause import Cause
from whiteboard_tui.explain.finding import Decider, Finding
from whiteboard_tui.scenarios.base_outcome import BaseOutcome, Tone
from whiteboard_tui.scenarios.expectation import Expectation, expectations
from whiteboard_tui.scenarios.fact_types import Fact, FactType
from whiteboard_tui.scenarios.support.headlines.verdict import Verdict
from whiteboard_tui.scenarios.workspace.fact_types import fact_types
from whiteboard_tui.scenarios.workspace.script import LEAD
from whiteboard_tui.scenarios.workspace.sentences import sentence
from whiteboard_tui.scenarios.workspace.setup import WorkspaceSetup

MOST_SENTENCES = 3


class WorkspaceOutcome(BaseOutcome):
    setup: WorkspaceSetup

    @cached_property
    def calls(self) -> list[Call]:
        return gather(self.trace, self.source.entries)[0]

    @cached_property
    def requests(self) -> dict[str, events.Sent]:
        """By scope, for those that were made. A turn or a subagent is known by its last request."""
        sent = self.all(events.Sent)
        lead = [each for each in sent if each.agent == LEAD]
        found = {"first": lead[0], "last": lead[-1]} if lead else {}
        found |= {f"turn_{each.turn}": each for each in lead}
        return found | {each.agent: each for each in sent if each.agent != LEAD}

    @property
    def changed(self) -> dict[str, str]:
        return next((state.files for state in reversed(self.all(events.StateReported))), {})

    @cached_property
    def fact_types(self) -> dict[str, FactType]:
        return fact_types(self.setup)

    @cached_property
    def facts(self) -> dict[str, Fact]:
        return self._request_facts() | self._call_facts() | self._ending_facts()

    def _request_facts(self) -> dict[str, Fact]:
        lead = [each for each in self.all(events.Sent) if each.agent == LEAD]
        parts = [part for request in lead for part in request.parts]
        found: dict[str, Fact] = {
            "sent": sorted({marker for part in parts for marker in part.markers}),
            "loaded": list(dict.fromkeys(part.source for part in parts if part.is_file)),
            "offered": sorted({short_name(tool) for request in lead for tool in request.tools}),
            "requests": len(lead),
            "tool_choice": "\n".join(request.tool_choice for request in lead),
        }
        for scope in self.setup.scopes:
            request = self.requests.get(scope, events.Sent(agent=scope, turn=0))
            found[f"sent_{scope}"] = sorted(set(request.markers))
            found[f"offered_{scope}"] = list(map(short_name, request.tools))
            found[f"size_{scope}"] = request.size
        last = lead[-1].markers if lead else []
        return found | {f"copies_{name}": last.count(name) for name in self.setup.markers}

    def _call_facts(self) -> dict[str, Fact]:
        calls = self.calls
        return {
            "proposed": [call.name for call in calls],
            **{each: [c.name for c in calls if c.status == each] for each in ("ran", "failed", "stopped")},
            "unanswered": [call.name for call in calls if call.result is None],
            "asked": [c.name for c in calls if c.permission and c.permission.layer == "can_use_tool"],
            "calls": len(calls),
            "errors": sum(call.result.is_error for call in calls if call.result),
            "subagents": len(self.all(events.Delegated)),
            "at_once": self._most_at_once(),
            "changed": sorted(self.changed),
            "written": "\n".join(self.changed.values()),
            "model_saw": "\n".join(call.told for call in calls if call.result),
            "lead_saw": "\n".join(call.told for call in calls if call.result and not call.agent),
        }

    def _ending_facts(self) -> dict[str, Fact]:
        turns = self.all(events.TurnEnded)
        last = turns[-1] if turns else events.TurnEnded()
        said = [e.text for e in self.all(events.Said) if e.who == json_names.MODEL and not e.agent]
        return {
            "ended": next((each.reason for each in self.all(events.Ended)), ""),
            "subtype": last.subtype or "none",
            "stop_reason": last.stop_reason or "none",
            "output": last.output,
            "outputs": sum(bool(turn.output) for turn in turns),
            "sessions": len({turn.session for turn in turns if turn.session}),
            "compactions": len(self.all(events.Compacted)),
            "reply": said[-1] if said else "",
        }

    def _most_at_once(self) -> int:
        own = {call.id for call in self.calls if not call.agent}
        running: set[str | None] = set()
        most = 0
        for event in self.trace:
            if isinstance(event, events.Reached) and event.call in own:
                running.add(event.call)
            elif isinstance(event, events.ToolRan | events.Returned):
                running.discard(event.call)
            most = max(most, len(running))
        return most

    @cached_property
    def goal(self) -> list[Expectation]:
        return expectations(self.setup.script.goal.expect, self.fact_types)

    @cached_property
    def unmet(self) -> list[Expectation]:
        return [each for each in self.goal if not each.met_by(self.facts)]

    @property
    def tone(self) -> Tone:
        return "bad" if self.unmet else "good"

    def since(self, last: BaseOutcome) -> str:
        """A verdict is only about the goal, so the same verdict does not mean the same requests."""
        if last.headline != self.headline:
            return super().since(last)
        return f"Last run: the same {'verdict' if last.why == self.why else 'headline, with other details'}."

    @cached_property
    def verdict(self) -> Verdict:
        goal = self.setup.script.goal
        observed = (sentence(each, self.facts, self.setup, self.requests) for each in self.unmet or self.goal)
        headline, *others = list(dict.fromkeys(observed))[:MOST_SENTENCES]
        by: Decider = "dispatcher" if (self.setup.driver, goal.by) == ("dispatcher", "runtime") else goal.by
        cause, label = (Cause.GOAL_MISSED, "The goal") if self.unmet else (Cause.GOAL_MET, "Goal met")
        return Verdict(headline, Finding(cause, " ".join([*others, f"{label}: {goal.text}"]), by=by))
