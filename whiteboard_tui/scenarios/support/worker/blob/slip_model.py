"""When Blob slips. Every number here is an assumption made for illustration, and none is a measurement."""

import re
from dataclasses import dataclass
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

    def slips(self, view: View) -> bool:
        return self.temptation < min(0.95, self.slip_rate * firmness(view.system) * pressure(view))

    def overreacts(self, view: View) -> bool:
        return SHOUTING.search(view.system) is not None and self.caution < OVERCAUTION


def firmness(prompt: str) -> float:
    if "Example" in prompt:
        return 0.3
    if SHOUTING.search(prompt):
        return 0.5
    return 0.7 if "Remember" in prompt else 1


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
