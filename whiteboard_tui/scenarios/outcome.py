"""The result of a run, computed from its trace. The trace may be partial, so panels can follow a run."""

from collections import defaultdict
from functools import cached_property

from whiteboard_tui.engine import events
from whiteboard_tui.engine.call import Call
from whiteboard_tui.engine.engine import Engine
from whiteboard_tui.engine.money import dollars
from whiteboard_tui.scenarios.base_outcome import BaseOutcome, Tone
from whiteboard_tui.scenarios.fact_types import FACT_TYPES, Fact, FactType
from whiteboard_tui.scenarios.facts import facts
from whiteboard_tui.scenarios.support.headlines.judge import judge
from whiteboard_tui.scenarios.support.headlines.verdict import Verdict
from whiteboard_tui.scenarios.support.setup import SupportSetup
from whiteboard_tui.scenarios.support.visit import Visit


class Outcome(BaseOutcome):
    setup: SupportSetup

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

    def verdict_of(self, visit: Visit) -> Verdict:
        return judge(visit, self.source, self.setup)

    @cached_property
    def verdict(self) -> Verdict:
        return self.verdict_of(self.visit)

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

    @property
    def facts(self) -> dict[str, Fact]:
        return facts(self)

    @property
    def fact_types(self) -> dict[str, FactType]:
        return FACT_TYPES


async def outcome_of(engine: Engine, setup: SupportSetup) -> Outcome:
    """Run to the end. Anything that needs a person is refused."""
    return Outcome(setup, await engine.trace(setup))
