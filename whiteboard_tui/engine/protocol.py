"""The lines of JSON that pass between the engine and its worker."""

from typing import Literal

from whiteboard_tui.content import Model
from whiteboard_tui.engine.events import Event
from whiteboard_tui.engine.setup import Setup


class Order(Model):
    run: int
    do: Literal["start", "answer", "cancel", "locate"]
    """`locate` asks where a run that has missed its deadline is stuck."""
    setup: Setup | None = None
    answer: bool | str = ""


class Report(Model):
    run: int
    """0 is the worker itself, which reports `done` once it is ready."""
    event: Event | None = None
    done: bool = False
    error: str = ""
    bad_code: bool = False
    """The error lies in the setup's own source."""
