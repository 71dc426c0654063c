"""What every scenario makes of a trace. The trace may be partial, so panels can follow a run."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cached_property
from typing import Literal, TypeVar

from whiteboard_tui.engine import events
from whiteboard_tui.engine.call import Call
from whiteboard_tui.engine.setup import Setup
from whiteboard_tui.explain.finding import Finding
from whiteboard_tui.explain.source import Source
from whiteboard_tui.scenarios.fact_types import Fact, FactType
from whiteboard_tui.scenarios.support.headlines.verdict import Verdict

Tone = Literal["good", "bad", "mixed"]
E = TypeVar("E")


class BaseOutcome(ABC):
    def __init__(self, setup: Setup, trace: events.Trace) -> None:
        self.setup = setup
        self.trace = tuple(trace)

    @property
    @abstractmethod
    def calls(self) -> list[Call]: ...

    @property
    @abstractmethod
    def verdict(self) -> Verdict: ...

    @property
    @abstractmethod
    def tone(self) -> Tone: ...

    @property
    @abstractmethod
    def facts(self) -> dict[str, Fact]: ...

    @property
    @abstractmethod
    def fact_types(self) -> Mapping[str, FactType]: ...

    def all(self, kind: type[E]) -> list[E]:
        return [event for event in self.trace if isinstance(event, kind)]

    @cached_property
    def served(self) -> int:
        """How many conversations have ended."""
        return len(self.all(events.Ended))

    @property
    def finished(self) -> bool:
        return self.served == len(self.setup.conversations)

    @property
    def cost_usd(self) -> float:
        return 0

    @cached_property
    def started(self) -> events.Started:
        found = (event for event in self.trace if isinstance(event, events.Started))
        return next(found, events.Started(runtime="", tools=()))

    @property
    def model(self) -> str:
        """In live mode, the model's full name once the runtime has said it."""
        return (self.started.model or self.setup.live.model) if self.setup.live else ""

    @cached_property
    def source(self) -> Source:
        loaded = next((event for event in self.trace if isinstance(event, events.Loaded)), events.Loaded())
        notices = (event for event in self.trace if isinstance(event, events.Notice))
        return Source(loaded, next((notice.problems for notice in notices if notice.problems), ()))

    @property
    def finding(self) -> Finding:
        return self.verdict.finding

    @property
    def headline(self) -> str:
        """What happened."""
        return self.verdict.headline

    @property
    def why(self) -> str:
        return self.verdict.why

    def since(self, last: "BaseOutcome") -> str:
        """What differs from an earlier run."""
        if last.headline != self.headline:
            return f"Last run: {last.headline}"
        if last.finding.cause != self.finding.cause:
            return "Last run: the same result, for another reason."
        if last.verdict.sequel and last.verdict.sequel != self.verdict.sequel:
            return f"Last run: the same block. {last.verdict.sequel}"
        if last.verdict.sequel != self.verdict.sequel:
            return "Last run: the same block, but not what followed."
        return "Last run: the same result."
