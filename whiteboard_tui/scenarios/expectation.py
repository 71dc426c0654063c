"""One thing that a claim expects of one fact, read according to the fact's type."""

import math
import operator
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from pydantic import StrictBool

from whiteboard_tui.content import pick, unknown
from whiteboard_tui.errors import InputError
from whiteboard_tui.scenarios.fact_types import FACT_TYPES, Count, Dollars, Fact, FactType, Name, Names, Prose

# No fact is a boolean. Without StrictBool, pydantic would turn `true` into 1 before it could be refused.
Expected = StrictBool | float | str | tuple[str, ...]

COMPARISONS = {">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le}
BOUND = re.compile(r"([<>]=?) *(-?\d+(?:\.\d+)?)")
RELATIVE = re.compile(r"([<>]=?) *([a-z]\w*)")
"""A bound that is another count of the same run."""


@dataclass(frozen=True)
class Expectation:
    fact: str
    written: Expected
    """One value, or the empty list."""
    types: Mapping[str, FactType] = field(default_factory=lambda: FACT_TYPES, compare=False)

    def __str__(self) -> str:
        if isinstance(self.written, str):
            return f"{self.fact} = {self.written!r}"
        if isinstance(self.written, bool):
            return f"{self.fact} = {str(self.written).lower()}"
        return f"{self.fact} = {'[]' if isinstance(self.written, tuple) else format(self.written, 'g')}"

    @property
    def type(self) -> FactType:
        return pick("fact", self.fact, self.types)

    @property
    def negated(self) -> bool:
        return isinstance(self.written, str) and self.written.startswith("!")

    @property
    def text(self) -> str:
        """Without its `!`. Empty for anything but a string."""
        return self.written.removeprefix("!") if isinstance(self.written, str) else ""

    def met_by(self, facts: Mapping[str, Fact]) -> bool:
        if other := RELATIVE.fullmatch(self.text) if isinstance(self.type, Count) else None:
            bound = f"{'!' * self.negated}{other[1]}{facts[other[2]]}"
            return replace(self, written=bound).holds(facts[self.fact])
        return self.holds(facts[self.fact])

    def holds(self, found: Fact) -> bool:
        if isinstance(self.written, tuple):
            return found == []
        if not isinstance(self.written, str):
            return found == self.written
        if isinstance(found, list | str):
            matches = self.text == found if isinstance(self.type, Name) else self.text in found
            return matches != self.negated
        bound = BOUND.fullmatch(self.text)
        return bound is not None and COMPARISONS[bound[1]](found, float(bound[2])) != self.negated

    def check(self, customers: int) -> None:
        """Raises InputError for what is wrong whatever the run shows."""
        kind = self.type
        if isinstance(kind, Dollars | Count):
            self._check_number(kind, customers)
        elif not (self.written == () and isinstance(kind, Names)):
            self._check_text(kind)

    def _check_number(self, kind: Dollars | Count, customers: int) -> None:
        if isinstance(self.written, float) and math.isfinite(self.written):
            return
        if (
            (other := RELATIVE.fullmatch(self.text))
            and isinstance(kind, Count)
            and other[2] != self.fact
            and isinstance(self.types.get(other[2]), Count)
        ):
            return
        if not BOUND.fullmatch(self.text):
            raise InputError('This fact is a number. Write one without quotes, or a bound such as ">0".')
        if isinstance(kind, Count):
            most = customers if kind.of_customers else math.inf
            if self.holds(0) and self.holds(most):
                span = f"0 to {customers}" if kind.of_customers else "0 or more"
                raise InputError(f"It cannot fail, because the count is {span}. Tighten the bound.")

    def _check_text(self, kind: Name | Names | Prose) -> None:
        if not self.text.strip() or self.text.startswith("!"):
            wanted = "some words" if isinstance(kind, Prose) else f"the name of the {kind.noun}"
            empty = " For none at all, write []." if isinstance(kind, Names) else ""
            raise InputError(f'Write {wanted} in quotes, with one "!" in front to negate.{empty}')
        if not isinstance(kind, Prose) and kind.vocabulary and self.text not in kind.vocabulary:
            raise unknown(kind.noun, self.text, kind.vocabulary)


def expectations(expect: Mapping[str, Expected], types: Mapping[str, FactType]) -> list[Expectation]:
    return [
        Expectation(fact, each, types)
        for fact, expected in expect.items()
        for each in (expected if isinstance(expected, tuple) and expected else [expected])
    ]
