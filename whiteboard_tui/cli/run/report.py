"""Runs a setup for the command line, and formats its outcome."""

import sys
from collections.abc import Iterator

import click

from whiteboard_tui.cli.meter import Meter
from whiteboard_tui.control_characters import CONTROL
from whiteboard_tui.engine import events
from whiteboard_tui.engine.call import gist, short_name
from whiteboard_tui.engine.engine import Engine
from whiteboard_tui.engine.setup import Setup
from whiteboard_tui.errors import RunError
from whiteboard_tui.explain.gap import phase_titles, phases
from whiteboard_tui.scenarios.base_outcome import BaseOutcome
from whiteboard_tui.scenarios.base_template import BaseTemplate
from whiteboard_tui.scenarios.outcome import Outcome
from whiteboard_tui.scenarios.scenario import outcome_from
from whiteboard_tui.scenarios.support.crowd_status import STATUS_SIGNS, status_of
from whiteboard_tui.scenarios.support.live import measured_slips
from whiteboard_tui.scenarios.support.setup import EXACT
from whiteboard_tui.scenarios.templates import Templates
from whiteboard_tui.scenarios.workspace.outcome import WorkspaceOutcome
from whiteboard_tui.scenarios.workspace.transcript import transcript

MARKS = {"good": "✓", "bad": "✗", "mixed": "!"}


async def perform(setup: Setup, counting: str = "customers") -> tuple[BaseOutcome, RunError | None]:
    """The outcome so far is worth showing even when a crowd is cut short."""
    async with Engine() as engine:
        run = engine.run(setup)
        with Meter(counting, len(setup.conversations)) as meter:
            try:
                async for event in run.events():
                    if isinstance(event, events.ApprovalRequested) and run.waits_for_person(event):
                        question = f"As Ada, approve {short_name(event.tool)} {gist(event.input)}?"
                        run.send(sys.stdin.isatty() and click.confirm(question, err=True))
                    elif isinstance(event, events.Ended):
                        meter.tick()
            except RunError as error:
                return outcome_from(setup, run.trace), error
        return outcome_from(setup, run.trace), None


def as_json(outcome: BaseOutcome) -> dict[str, object]:
    report: dict[str, object] = {**outcome.facts, "headline": outcome.headline, "why": outcome.why}
    report |= {"fix": outcome.finding.fix, "runtime": outcome.started.runtime}
    if isinstance(outcome, Outcome) and outcome.setup.live:
        slips = measured_slips(outcome)
        report["live"] = {"model": outcome.model, "cost_usd": outcome.cost_usd, **slips.model_dump()}
    return report | {"events": [event.model_dump(mode="json") for event in outcome.trace]}


def lines(outcome: BaseOutcome, code: bool) -> Iterator[str]:
    setup = outcome.setup
    gate = f"real runtime {outcome.started.runtime}" if outcome.started.runtime else "your own dispatcher"
    yield f"{setup.title} ({gate}, {f'live {outcome.model}' if setup.live else 'scripted Blob'})\n"
    for file in setup.files if code else ():
        yield f"--- {file.path}\n{file.text}"
    if isinstance(outcome, WorkspaceOutcome):
        yield from _workspace(outcome)
    elif isinstance(outcome, Outcome):
        yield from _conversation(outcome) if len(setup.conversations) == 1 else _crowd(outcome)
    yield f"\n{MARKS[outcome.tone]} {outcome.headline}\n  {outcome.why} [decided by the {outcome.finding.by}]"
    if outcome.finding.fix:
        yield f"  Fix: {outcome.finding.fix}"
    if isinstance(outcome, Outcome) and setup.live:
        yield f"  {measured_slips(outcome)} It cost ${outcome.cost_usd:.4f}."


def _conversation(outcome: BaseOutcome) -> Iterator[str]:
    calls = {call.id: call for call in outcome.calls}
    shown = phase_titles(outcome.setup.driver)
    for event in outcome.trace:
        if isinstance(event, events.Said):
            speaker = "Subagent" if event.agent else event.who.capitalize()
            yield f"{speaker:<9} " + CONTROL.sub("", event.text).replace("\n", "\n" + " " * 10)
        elif isinstance(event, events.Proposed):
            way = [
                f"{phase.name} {phase.summary}"
                for phase in phases(calls[event.call])
                if phase.name in shown and phase.summary != "-"
            ]
            yield f"{'':<9} {calls[event.call].label}: {' > '.join(way)}"


def _workspace(outcome: WorkspaceOutcome) -> Iterator[str]:
    labels = {"user": "You", "model": "Blob", "call": "  →", "result": "  ←", "note": "  ·"}
    for kind, text, subagent in transcript(outcome):
        words = CONTROL.sub("", " ".join(text.split()))[:300]
        yield f"{labels[kind]:<5} {f'[{subagent}] ' * bool(subagent)}{words}"
    yield "\nWhat the model was sent, in characters"
    for request in outcome.all(events.Sent):
        yield f"{request.agent}, {outcome.setup.script.turn_name(request.turn)}: {request.size:,}"
        for part in request.parts:
            yield f"{part.size:>9,}  {part.source}{''.join(f'  ◆ {name}' for name in part.markers)}"


def _crowd(outcome: Outcome) -> Iterator[str]:
    marks = "".join(STATUS_SIGNS[status_of(visit)] for visit in outcome.visits if visit.ended)
    yield from (marks[start : start + 50] for start in range(0, len(marks), 50))
    yield "   ".join(f"{sign} {name}" for name, sign in STATUS_SIGNS.items() if name != "waiting")
    if not outcome.setup.live and outcome.setup.blob != EXACT:
        yield f"The slip rate of {outcome.setup.slip_rate:g} is an assumption (--slip-rate), not a finding."
        yield "It is for a calm request: the script makes Blob slip more under pressure."


def setups(templates: Templates) -> Iterator[str]:
    return (f"{each.id:<15} {each.summary}" for each in templates.loadable())


def toggles(template: BaseTemplate) -> Iterator[str]:
    for toggle in template.toggles:
        kinds = {"text": "any text", "number": f"0 to {toggle.maximum}"}
        values = kinds.get(toggle.kind) or ", ".join(choice.value for choice in toggle.choices)
        yield f"{toggle.key}={toggle.default}\n    {toggle.help}\n    Values: {values}"
