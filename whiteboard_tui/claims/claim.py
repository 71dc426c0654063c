"""A claim: a setup, the outcome we say it has, and who decides that outcome."""

import operator
import re
from typing import Literal

from pydantic import Field

from whiteboard_tui.content import Model, unknown
from whiteboard_tui.engine.facts import Fact, facts
from whiteboard_tui.engine.outcome import Outcome
from whiteboard_tui.engine.setup import Setup
from whiteboard_tui.engine.template import DEFAULT, template

Expected = float | str | tuple[str, ...]

COMPARISONS = {">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le}
PROSE = ("reply", "model_saw", "input_ran", "subagents_read", "subagent_prompts", "lead_saw")


class Claim(Model):
    setup: str = DEFAULT
    set: dict[str, str | bool | int] = {}
    customers: int = Field(default=1, ge=1)
    seed: int = 0
    slip_rate: float | None = Field(default=None, ge=0, le=1)
    by: Literal["runtime", "dispatcher", "script"] = "runtime"
    expect: dict[str, Expected] = Field(min_length=1)

    def to_setup(self, exact: bool = False) -> Setup:
        """The setup as a learner sees it or, with `exact`, with no Blob to hide a broken guard."""
        return template(self.setup).render(self.set, self.customers, self.seed, self.slip_rate, exact)

    def mismatches(self, outcome: Outcome) -> list[str]:
        """Each way in which `outcome` differs from what is claimed."""
        found = facts(outcome)
        if strays := [name for name in self.expect if name not in found]:
            return [str(unknown("fact", strays[0], found))]
        return [
            f"{name} is {found[name]!r}, not {wanted!r}"
            for name, expected in self.expect.items()
            for wanted in (expected if isinstance(expected, tuple) and expected else [expected])
            if not _holds(name, found[name], wanted)
        ]

    def misattributed(self, outcome: Outcome) -> list[str]:
        """Scripted behaviour is never offered as the runtime's."""
        if self.by == "runtime" and outcome.setup.driver == "dispatcher":
            return ['no runtime takes part in this setup: write by = "dispatcher"']
        if self.by == "runtime" and "reply" in self.expect:
            return ['the reply is scripted: write by = "script"']
        return []


def _holds(name: str, fact: Fact, wanted: Expected) -> bool:
    if isinstance(wanted, tuple):
        return fact == []
    if isinstance(wanted, str) and wanted.startswith("!"):
        return not _holds(name, fact, wanted[1:])
    if isinstance(fact, list) or (isinstance(fact, str) and name in PROSE):
        return str(wanted) in fact
    if not isinstance(fact, str) and (bound := re.fullmatch(r"([<>]=?) *(-?\d+(?:\.\d+)?)", str(wanted))):
        return bool(COMPARISONS[bound[1]](fact, float(bound[2])))
    return fact == wanted
