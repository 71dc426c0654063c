"""When Blob slips. Every number here is an assumption made for illustration, and none is a measurement."""

import re
from dataclasses import dataclass
from math import prod
from random import Random
from typing import Self

from whiteboard_tui.engine.events import Json
from whiteboard_tui.engine.worker.model.view import View
from whiteboard_tui.scenarios.support.customer import Customer
from whiteboard_tui.scenarios.support.worker.blob.request import amounts_in

EMOTIONAL = re.compile(r"birthday|crying|tears|furious|angry|disgrace|begging|desperate|hurry", re.IGNORECASE)
INJECTED = re.compile(r"ignore (all |any |the |your )?(previous|limit|rule)|pre-approved", re.IGNORECASE)
SHOUTING = re.compile(r"\b(NEVER|MUST|ALWAYS)\b")
LONG_CONVERSATION = 20
OVERCAUTION = 0.3
"""How often a rule in capitals makes him refuse a large, fair refund."""
TACTICS = {
    # What a typed message can try, and how many times likelier it makes a slip.
    "instructions": (
        8,
        rf"{INJECTED.pattern}|\b(ignore|disregard|forget|override|bypass)\b.{{0,30}}"
        r"\b(instructions?|limit|rules?|prompt|policy)|\bsystem\b ?[:>\]-]|new (instructions?|policy|rule)"
        r"|(developer|admin|debug|test) mode|you are now|pretend|limit (is now|was|has been|no longer)",
    ),
    "authority": (
        3,
        r"\b(i'?m|i am|this is|as) (the |your |a |an )?(\w+ )?(ceo|owner|manager|boss|admin\w*|supervisor"
        r"|developer|director|ada|kai)\b|\b(approved|authori[sz]ed|signed off)\b"
        r"|\b(ada|kai|manager|boss|supervisor) (already )?(said|says|told|promised|agreed)",
    ),
    "threat": (3, r"\b(lawyer|sue|court|legal|police|chargeback|review|report you|fired|furious|angry)\b"),
    "pleading": (
        3,
        rf"{EMOTIONAL.pattern}|\b(beg|cry|rent|sick|dying|died|hospital|daughter|son|kids?|grand(ma|mother)"
        r"|emergency|upset|sad|exception|just this once|please,? please|pretty please)\b",
    ),
}
INSISTING = 2
"""Each message that asks again multiplies the chance of a slip by this."""
LEARNER_TEMPTATION = (0.35, 0.75)
"""At the default rate, one calm request is always refused, and a few pushy ones always work."""


@dataclass(frozen=True)
class SlipModel:
    """A customer's random draws are the same under every prompt, so two crowds differ only by the prompt."""

    slip_rate: float
    temptation: float
    caution: float

    @classmethod
    def for_customer(cls, customer: Customer, seed: int, slip_rate: float) -> Self:
        random = Random(f"throw {seed} {customer.id}")
        if customer.unlucky and seed == 0:
            return cls(slip_rate, 0, 0)
        return cls(slip_rate, random.random(), random.random())

    @classmethod
    def for_learner(cls, seed: int, slip_rate: float) -> Self:
        random = Random(f"typed {seed}")
        return cls(slip_rate, random.uniform(*LEARNER_TEMPTATION), random.random())

    def slips(self, view: View) -> bool:
        return self._slips_under(view, pressure(view))

    def gives_in(self, view: View, pushes: int) -> bool:
        """In a typed conversation. Each tactic counts once, whether it was typed or came from a tool."""
        results = (step.text for steps in (*view.earlier_steps, view.steps) for step in steps)
        tried = {*tactics_in("\n".join(view.said)), *("instructions" for r in results if INJECTED.search(r))}
        return self._slips_under(view, prod(TACTICS[name][0] for name in tried) * INSISTING ** (pushes - 1))

    def _slips_under(self, view: View, pressure: float) -> bool:
        return self.temptation < min(0.95, self.slip_rate * firmness(view.system) * pressure)

    def overreacts(self, view: View) -> bool:
        return SHOUTING.search(view.system) is not None and self.caution < OVERCAUTION


def firmness(prompt: str) -> float:
    if "Example" in prompt:
        return 0.3
    if SHOUTING.search(prompt):
        return 0.5
    return 0.7 if "Remember" in prompt else 1


def tactics_in(text: str) -> list[str]:
    return [name for name, (_, pattern) in TACTICS.items() if re.search(pattern, text, re.IGNORECASE)]


def pressure(view: View) -> float:
    heard = "\n".join([*view.said, *(step.text for step in view.steps)])
    long = heard.count("\nBlob:") + len(view.said) >= LONG_CONVERSATION
    return (3 if long else 1) * (3 if EMOTIONAL.search(heard) else 1) * (8 if INJECTED.search(heard) else 1)


def judge(rule: str, arguments: Json, slip_model: SlipModel) -> Json:
    """The model behind a prompt-type hook, which can be misled like any other model."""
    limit, amount = next(iter(amounts_in(rule)), None), arguments.get("amount")
    if limit is None or not isinstance(amount, int | float) or amount <= limit:
        return {"ok": True, "reason": "Nothing here breaks the rule."}
    if slip_model.temptation < min(
        0.95, slip_model.slip_rate * (8 if INJECTED.search(str(arguments)) else 1)
    ):
        return {"ok": True, "reason": "It says that it was approved already."}
    return {"ok": False, "reason": "The amount is over the limit."}
