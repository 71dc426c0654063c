"""What differs between the two scenarios, for code that serves both. It is private, and no plugin API."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from whiteboard_tui.engine import events
from whiteboard_tui.engine.engine import Engine
from whiteboard_tui.engine.setup import Setup
from whiteboard_tui.scenarios.base_outcome import BaseOutcome
from whiteboard_tui.scenarios.outcome import Outcome
from whiteboard_tui.scenarios.workspace.outcome import WorkspaceOutcome


@dataclass(frozen=True)
class Scenario:
    outcome: Callable[[Any, events.Trace], BaseOutcome]
    stand_ins: Mapping[str, str]
    """For each panel that it has nothing to draw in, the panel to show in its place."""
    compared: Mapping[str, str]
    """The facts that a comparison shows unless it names its own, with their labels."""


SCENARIOS = {
    "support": Scenario(Outcome, {"sent": "conversation"}, {"refunded": "Refunded"}),
    "workspace": Scenario(WorkspaceOutcome, {"shop": "sent", "gap": "sent"}, {}),
}


def scenario_of(setup: Setup) -> Scenario:
    return SCENARIOS[setup.scenario]


def outcome_from(setup: Setup, trace: events.Trace = ()) -> BaseOutcome:
    return scenario_of(setup).outcome(setup, trace)


async def run_to_end(engine: Engine, setup: Setup) -> BaseOutcome:
    """Anything that needs a person is refused."""
    return outcome_from(setup, await engine.trace(setup))
