"""A claim: a setup, the outcome we say it has, and who decides that outcome."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Literal

from pydantic import Field

from whiteboard_tui.claims.reach import Reach
from whiteboard_tui.content import Model
from whiteboard_tui.engine.setup import Setup
from whiteboard_tui.errors import InputError
from whiteboard_tui.scenarios.base_outcome import BaseOutcome
from whiteboard_tui.scenarios.expectation import Expectation, expectations
from whiteboard_tui.scenarios.expectation import Expected as Expected
from whiteboard_tui.scenarios.fact_types import FACT_TYPES, FactType
from whiteboard_tui.scenarios.support.setup import with_customers
from whiteboard_tui.scenarios.support.typed import with_typed
from whiteboard_tui.scenarios.template import DEFAULT
from whiteboard_tui.scenarios.templates import Templates
from whiteboard_tui.scenarios.workspace.reach import WorkspaceReach

AnyReach = Reach | WorkspaceReach
REACHES: dict[str, Callable[..., AnyReach]] = {"support": Reach, "workspace": WorkspaceReach}


class Claim(Model):
    setup: str = DEFAULT
    set: dict[str, str | bool | int] = {}
    say: tuple[str, ...] = ()
    """The customer's messages, one turn each, in place of the scripted ones."""
    customers: int = Field(default=1, ge=1)
    seed: int = 0
    slip_rate: float | None = Field(default=None, ge=0, le=1)
    by: Literal["runtime", "dispatcher", "script"] = "runtime"
    expect: dict[str, Expected] = Field(min_length=1)

    def to_setup(self, templates: Templates, exact: bool = False) -> Setup:
        """The setup as a learner sees it. `exact` scripts the calls, so Blob cannot hide a broken hook."""
        template = templates.get(self.setup)
        # Typed messages need a Blob who reads them, so they are never run in exact mode.
        setup = template.render(self.set, self.customers, self.seed, self.slip_rate, exact and not self.say)
        return with_typed(with_customers(setup), self.say) if self.say else setup

    def faults(
        self, reach: AnyReach | None = None, types: Mapping[str, FactType] = FACT_TYPES
    ) -> dict[Expectation, str]:
        """Expectations that are malformed or cannot fail. Some show only with the `reach` of a run."""
        found = {}
        for expectation in expectations(self.expect, types):
            try:
                expectation.check(self.customers)
                if reach:
                    reach.check(expectation)
            except InputError as error:
                found[expectation] = f"{expectation}: {error}"
        return found

    def mismatches(self, outcome: BaseOutcome) -> list[str]:
        """Each way in which `outcome` differs from what is claimed. A malformed expectation never holds."""
        return self._unmet(outcome, self.faults(types=outcome.fact_types))

    def problems(self, outcome: BaseOutcome, templates: Templates) -> list[str]:
        """All that an author must correct, given the claim's own run."""
        reach = REACHES[outcome.setup.scenario](templates.get(self.setup), self.set, outcome)
        return self._unmet(outcome, self.faults(reach, outcome.fact_types)) + self.misattributed(outcome)

    def _unmet(self, outcome: BaseOutcome, faults: dict[Expectation, str]) -> list[str]:
        found = outcome.facts
        return [
            faults.get(each) or f"{each.fact} is {found[each.fact]!r}, not {each.written!r}"
            for each in expectations(self.expect, outcome.fact_types)
            if each in faults or not each.met_by(found)
        ]

    def misattributed(self, outcome: BaseOutcome) -> list[str]:
        """Scripted behavior is never offered as the runtime's."""
        if self.by == "runtime" and outcome.setup.driver == "dispatcher":
            return ['no runtime takes part in this setup: write by = "dispatcher"']
        if self.by == "runtime" and "reply" in self.expect:
            return ['the reply is scripted: write by = "script"']
        return []


def renderable(claims: Iterable[Claim], templates: Templates) -> Iterator[Setup]:
    """The setups to run ahead. One with a mistake is reported when it is shown, not before."""
    for claim in claims:
        with suppress(InputError):
            yield claim.to_setup(templates)
