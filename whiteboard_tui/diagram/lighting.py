"""Lights a diagram from real runs. Nothing here reads a setup's toggles or source."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from whiteboard_tui.diagram.call_lights import CALL_LIGHTS, NOT_CALLED
from whiteboard_tui.diagram.facts import ordinal, split
from whiteboard_tui.diagram.light import Light, Lighting
from whiteboard_tui.diagram.model import Diagram, Edge, Part
from whiteboard_tui.diagram.run_lights import RUN_LIGHTS
from whiteboard_tui.diagram.workspace_lights import ABSENT, workspace_light
from whiteboard_tui.engine import events
from whiteboard_tui.engine.call import Call, short_name
from whiteboard_tui.scenarios.base_outcome import BaseOutcome
from whiteboard_tui.scenarios.outcome import Outcome
from whiteboard_tui.scenarios.workspace.outcome import WorkspaceOutcome

TRAVELED, UNTRAVELED = Light("reached"), Light("skipped")


def light(
    diagram: Diagram, outcomes: Sequence[BaseOutcome | None], matched: Collection[str] | None = None
) -> Lighting:
    """`matched` holds the tools that the matcher fired on when the runtime was asked about every tool."""

    def observed(part: Part) -> Light | None:
        outcome = outcomes[part.run - 1] if part.run <= len(outcomes) else None
        if not (part.fact and outcome and outcome.finished):
            return None
        if isinstance(outcome, WorkspaceOutcome):
            return workspace_light(part.fact, outcome)
        return (
            _observe(part.fact, outcome, matched, _only_tool(diagram))
            if isinstance(outcome, Outcome)
            else None
        )

    nodes = {node.id: observed(node) for node in diagram.drawn}
    main_line = [nodes[node.id] for node in diagram.main_line if node.id in nodes]
    arrows = list(_along(main_line))
    for edge in diagram.arrows[len(arrows) :]:
        inferred = None if diagram.layout == "sequence" else _between(nodes[edge.source], nodes[edge.target])
        arrows.append(observed(edge) if edge.fact else inferred)
    if diagram.layout == "flow":
        _join_up(diagram.arrows, arrows, nodes)
        _cut_off(diagram.arrows, arrows, nodes)
    return Lighting(tuple(nodes.values()), tuple(arrows))


def matcher_to_try(diagram: Diagram, outcome: BaseOutcome) -> str | None:
    """The run's one matcher, if the diagram shows it against tools that the run may not have called."""
    matchers = {entry.matcher or "" for entry in outcome.source.entries if entry}
    wanted = any(split(part.fact)[0] == "matches" for part in diagram.drawn)
    return matchers.pop() if wanted and len(matchers) == 1 else None


def _only_tool(diagram: Diagram) -> str:
    """A drawing with one tool in it is about that tool's call, whatever else the model called."""
    facts = (split(part.fact) for part in diagram.parts)
    tools = {subject for name, subject in facts if name in ("tool", "call") and subject}
    return tools.pop() if len(tools) == 1 else ""


def _observe(fact: str, outcome: Outcome, matched: Collection[str] | None, tool: str) -> Light | None:
    name, subject = split(fact)
    if name in RUN_LIGHTS:
        return RUN_LIGHTS[name](outcome, subject)
    if name != "matches" and name not in CALL_LIGHTS:
        return None
    call = _call(outcome, subject or tool, ordinal(fact))
    if name == "model" and call is None:
        call = _call(outcome, "", None)
    if name == "matches":
        return _matches(subject, call, outcome, matched)
    if call is None:
        return Light("reached", "no call") if name == "model" else NOT_CALLED
    found = CALL_LIGHTS[name](call, outcome)
    return replace(found, position=_position(name, call, outcome)) if found and _active(found) else found


def _call(outcome: Outcome, tool: str, number: int | None) -> Call | None:
    """Unless one is picked by number, the call that the verdict is about, or else the last."""
    calls = [call for call in outcome.calls if tool in ("", call.name)]
    if number:
        return calls[number - 1] if number <= len(calls) else None
    return next((call for call in calls if call is outcome.verdict.call), calls[-1] if calls else None)


def _matches(tool: str, call: Call | None, outcome: Outcome, matched: Collection[str] | None) -> Light | None:
    if call is None:
        if matched is None:
            return None
        hit = tool in map(short_name, matched)
        return Light("reached", "match") if hit else Light("skipped", "no match")
    ending = CALL_LIGHTS["call"](call, outcome) or NOT_CALLED
    state = ending.state if call.before or ending.state == "harm" else "skipped"
    return Light(state, f"{'match' if call.before else 'no match'}, {ending.note}")


def _position(name: str, call: Call, outcome: Outcome) -> int | None:
    kinds = {"model": (events.Proposed,), "result": (events.Returned,), "denial": (events.Returned,)}
    wanted = kinds.get(name, (events.ToolRan, events.PermissionDecided, events.Returned))
    trace = enumerate(outcome.visit.trace)
    return next((n for n, e in trace if isinstance(e, wanted) and getattr(e, "call", "") == call.id), None)


def _active(light: Light | None) -> bool:
    return light is not None and light.state != "skipped"


def _along(lights: list[Light | None]) -> Iterator[Light | None]:
    """On the main line, a call passes by a check that was skipped, and ends at one that stopped it."""
    stopped = False
    for index, (source, target) in enumerate(pairwise(lights), 1):
        if _active(source):
            stopped = source is not None and source.state == "stopped"
        if (_active(target) and (_active(source) or not stopped)) or (
            not stopped and any(map(_active, lights[index:]))
        ):
            yield TRAVELED
        else:
            yield target and UNTRAVELED


def _join_up(edges: Sequence[Edge], arrows: list[Light | None], nodes: dict[str, Light | None]) -> None:
    """A box with no fact was on the way if the call came out of it, so the arrows into it light too."""
    passed = {edge.source for edge, arrow in zip(edges, arrows, strict=True) if arrow == TRAVELED}
    for index, edge in enumerate(edges):
        if arrows[index] is None and edge.target in passed and _active(nodes[edge.source]):
            arrows[index] = TRAVELED


def _cut_off(edges: Sequence[Edge], arrows: list[Light | None], nodes: dict[str, Light | None]) -> None:
    """Text that was not sent or loaded went nowhere, so no solid arrow may leave its box."""
    for index, edge in enumerate(edges):
        if arrows[index] is None and nodes.get(edge.source) in ABSENT:
            arrows[index] = UNTRAVELED


def _between(source: Light | None, target: Light | None) -> Light | None:
    if target is None:
        return None
    missed = target.note.startswith("no match")
    return TRAVELED if _active(target) and not missed and (source is None or _active(source)) else UNTRAVELED
