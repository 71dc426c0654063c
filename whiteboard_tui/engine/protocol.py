"""The lines of JSON that pass between the engine and its worker."""

from typing import Literal, Self

from whiteboard_tui.content import Model
from whiteboard_tui.engine.events import Event
from whiteboard_tui.engine.setup import Setup


class WorkerRequest(Model):
    run: int
    do: Literal["start", "answer", "cancel", "locate", "expect"]
    """`locate` asks where a run that has missed its deadline is stuck. `expect` starts a runtime ahead."""
    scenario: str = ""
    setup_json: str = ""
    """Left as text, because its class is known only once the scenario is loaded."""
    answer: bool | str = ""

    @classmethod
    def start(cls, run: int, setup: Setup) -> Self:
        return cls(run=run, do="start", scenario=setup.scenario, setup_json=setup.model_dump_json())

    @classmethod
    def expect(cls, setup: Setup) -> Self:
        return cls(run=0, do="expect", scenario=setup.scenario, setup_json=setup.model_dump_json())


class WorkerReport(Model):
    run: int
    """0 is the worker itself, which reports `done` once it is ready."""
    event: Event | None = None
    done: bool = False
    error: str = ""
    bad_code: bool = False
    """The error lies in the setup's own source."""
