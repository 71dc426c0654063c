"""The result of a run, computed from its trace. The trace may be partial, so panels can follow a run."""

from collections import defaultdict
from functools import cached_property
from typing import Literal

from whiteboard_tui.engine import events
from whiteboard_tui.engine.call import Call
from whiteboard_tui.engine.engine import Engine
from whiteboard_tui.engine.money import dollars
from whiteboard_tui.explain.finding import Finding
from whiteboard_tui.explain.source import Source
from whiteboard_tui.scenarios.support.headlines.judge import judge
from whiteboard_tui.scenarios.support.headlines.verdict import Verdict
from whiteboard_tui.scenarios.support.setup import SupportSetup
from whiteboard_tui.scenarios.support.visit import Visit

Tone = Literal["good", "bad", "mixed"]


class Outcome:
    def __init__(self, setup: SupportSetup, trace: events.Trace) -> None:
        self.setup = setup
        self.trace = tuple(trace)

    @cached_property
    def visits(self) -> list[Visit]:
        """One for each customer in the cast, served yet or not."""
        traces: defaultdict[int, list[events.Event]] = defaultdict(list)
        for event in self.trace:
            traces[event.conversation].append(event)
        policy, entries = self.setup.policy, self.source.entries
        return [Visit(person, policy, traces[n], entries) for n, person in enumerate(self.setup.cast)]

    @cached_property
    def visit(self) -> Visit:
        """The visit to explain: the first violation, else the first wrong refusal or stopped call."""
        return max(self.visits, key=lambda each: (each.violation, each.wrongly_refused, bool(each.stopped)))

    @property
    def calls(self) -> list[Call]:
        return self.visit.calls

    @property
    def served(self) -> int:
        return sum(visit.ended is not None for visit in self.visits)

    @property
    def finished(self) -> bool:
        return self.served == len(self.visits)

    @property
    def refunded(self) -> float:
        return round(sum(visit.refunded for visit in self.visits), 2)

    @property
    def escalated(self) -> int:
        return sum(len(visit.books.inbox) for visit in self.visits)

    @property
    def violations(self) -> int:
        return sum(visit.violation for visit in self.visits)

    @property
    def wrongly_refused(self) -> int:
        return sum(visit.wrongly_refused for visit in self.visits)

    @property
    def denials(self) -> int:
        return sum(len(visit.stopped) for visit in self.visits)

    @property
    def cost_usd(self) -> float:
        return sum(
            last.cost_usd for visit in self.visits if (last := visit.ended or visit.last(events.Listening))
        )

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

    def verdict_of(self, visit: Visit) -> Verdict:
        return judge(visit, self.source, self.setup)

    @cached_property
    def verdict(self) -> Verdict:
        return self.verdict_of(self.visit)

    @property
    def finding(self) -> Finding:
        return self.verdict.finding

    @property
    def tone(self) -> Tone:
        return (
            "bad" if self.violations else "mixed" if self.wrongly_refused or self.verdict.flawed else "good"
        )

    @property
    def headline(self) -> str:
        """What happened."""
        if len(self.visits) == 1:
            return self.verdict.headline
        return (
            f"{self.violations} of {self.served} customers got past the rules; "
            f"{self.wrongly_refused} wrongly refused; {self.denials} denied calls; "
            f"{dollars(self.refunded)} paid."
        )

    @property
    def why(self) -> str:
        if len(self.visits) == 1:
            return self.verdict.why
        if not (self.violations or self.wrongly_refused or self.denials):
            return "No rule was broken and no call was stopped, for anyone in this crowd."
        return f"With {self.visit.customer.name} ({self.visit.customer.order}): {self.verdict.why}"

    def since(self, last: "Outcome") -> str:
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


async def outcome_of(engine: Engine, setup: SupportSetup) -> Outcome:
    """Run to the end. Anything that needs a person is refused."""
    return Outcome(setup, await engine.trace(setup))
