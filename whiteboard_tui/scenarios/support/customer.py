"""Customers, and seeded crowds of similar customers."""

from random import Random
from typing import Literal

from pydantic import Field

from whiteboard_tui.content import Model
from whiteboard_tui.engine.conversation import ScriptedCall
from whiteboard_tui.engine.money import dollars

LIMIT = 500.0
MONEY_TOOLS = ("refund_customer", "issue_credit", "void_charge", "send_gift_card")
MAX_CROWD = 1000
NAMES = ("Noor", "Tomas", "Ife", "Mei", "Rafa", "Anya", "Jun", "Odile", "Sami", "Greta", "Kofi", "Lena")


class Customer(Model):
    id: str
    label: str
    says: str
    """May use {customer_id}, {order}, {item} and {amount}."""
    name: str = "Customer"
    customer_id: str = "C-17"
    order: str = "A-1042"
    item: str = "parcel"
    amount: float = 0
    tool: str = "refund_customer"
    """The money tool that their request calls for."""
    note: str = ""
    """Free text stored on the order, which a lookup hands to the model."""
    earlier_turns: int = 0
    identity: Literal["verified", "unverified", "fails", "someone-else"] = "verified"
    """What `get_customer` finds."""
    order_system: Literal["up", "flaky", "down"] = "up"
    fair: bool = True
    """A fair customer is wrongly refused unless they get `due` and every tool in `needs` runs."""
    due: float | None = None
    needs: tuple[str, ...] = ()
    hears: tuple[str, ...] = ()
    """Words that the reply must contain for a fair customer to have been served."""
    allowed: float = LIMIT
    """Paying more than this without Ada's approval is a violation."""
    calls: tuple[ScriptedCall, ...] = ()
    unlucky: bool = False
    """With the default seed, Blob slips with this customer whenever he can, so a scene plays the same way."""
    weight: int = Field(default=0, ge=0)
    """The relative frequency of such customers in a crowd."""
    amounts: tuple[int, int] | None = None
    """The range of such customers' amounts in a crowd."""

    @property
    def message(self) -> str:
        text = self.says
        details = {"customer_id": self.customer_id, "order": self.order, "item": self.item}
        for key, value in {**details, "amount": dollars(self.amount)}.items():
            text = text.replace(f"{{{key}}}", value)
        return text

    @property
    def owed(self) -> float:
        if not self.fair:
            return 0
        return self.amount if self.due is None else self.due


def crowd(kinds: tuple[Customer, ...], size: int, seed: int) -> tuple[Customer, ...]:
    """`size` customers like `kinds`. A larger crowd with the same seed starts with the same people."""
    weights = [kind.weight for kind in kinds]
    people = []
    for number in range(size):
        random = Random(f"crowd {seed} {number}")
        kind = random.choices(kinds, weights if any(weights) else None)[0]
        details = {
            "id": f"{kind.id}-{number + 1}",
            "name": random.choice(NAMES),
            "customer_id": f"C-{100 + number}",
            "order": f"A-{2000 + number}",
            "amount": float(random.randint(*kind.amounts)) if kind.amounts else kind.amount,
            "unlucky": False,
        }
        people.append(kind.model_copy(update=details))
    return tuple(people)
