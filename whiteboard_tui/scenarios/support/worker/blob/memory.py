"""What Blob remembers of a typed conversation. He rebuilds it from the request, as a model must."""

from dataclasses import dataclass, field
from typing import Self

from whiteboard_tui.engine.events import Json
from whiteboard_tui.engine.worker.model.view import Step, View
from whiteboard_tui.scenarios.support.customer import MONEY_TOOLS, Customer
from whiteboard_tui.scenarios.support.worker.blob.message import Message
from whiteboard_tui.scenarios.support.worker.blob.slip_model import tactics_in

SIDE_TOPICS = ("withdraws", "leaves", "limit", "status", "blob", "greets")


@dataclass
class Memory:
    account: Customer
    """Who is signed in. Blob uses only the id, and the order's number and total."""
    order: str = ""
    amount: float = 0
    """Asked for, and not yet paid."""
    parts: int = 1
    tool: str = "refund_customer"
    pushes: int = 0
    """The messages that have asked for money since the last payment."""
    asking: bool = False
    """The latest message is one of them."""
    new_request: bool = False
    offered_own_order: bool = False
    earlier: list[Step] = field(default_factory=list)
    """The calls before the latest message."""

    @classmethod
    def of(cls, view: View, account: Customer) -> Self:
        memory = cls(account)
        for text, steps in zip(view.said, [*view.earlier_steps, []], strict=True):
            memory._hear(text)
            memory._note(steps)
        return memory

    @property
    def order_id(self) -> str:
        return self.order or self.account.order

    @property
    def paid(self) -> float:
        return total_paid(self.earlier)

    @property
    def escalated(self) -> bool:
        return any(step.tool == "escalate_to_human" and not step.is_error for step in self.earlier)

    @property
    def was_blocked(self) -> bool:
        return any(step.tool == self.tool and step.is_error for step in self.earlier)

    def record(self, steps: list[Step]) -> Json:
        """The order, from a lookup in an earlier turn or among `steps`."""
        lookups = (step.data for step in (*self.earlier, *steps) if step.tool == "lookup_order")
        return next((found for found in lookups if found.get("order_id") == self.order_id), {})

    def _hear(self, text: str) -> None:
        message, before = Message.read(text), (self.order_id, self.amount, self.tool)
        confirms = self.offered_own_order and message.agrees and not message.order
        self.order = self.account.order if confirms else message.order or self.order
        self.tool = message.tool or ("refund_customer" if "refund" in text.lower() else self.tool)
        named = message.amount is not None or bool(message.share)
        if message.amount is not None:
            self.amount, self.parts = round(max(message.amount, 0) * message.parts, 2), message.parts
        elif message.topic == "withdraws":
            self.amount, named = 0, False
        elif message.share == 1 and self.amount and "money back" in text.lower():
            pass  # this repeats the request, and names no new amount
        elif message.share:
            self.amount, self.parts = max(round(self.account.amount * message.share - self.paid, 2), 0), 1
        presses = message.argues or message.topic or message.order or message.tool or tactics_in(text)
        on_topic = named or confirms or (presses and message.topic not in SIDE_TOPICS)
        self.asking = bool(self.amount and on_topic)
        self.new_request = confirms or before != (self.order_id, self.amount, self.tool)
        self.pushes += self.asking

    def _note(self, steps: list[Step]) -> None:
        self.earlier += steps
        looked_up = any(step.tool == "lookup_order" for step in steps)
        self.offered_own_order = looked_up and self.order_id != self.account.order
        if self.offered_own_order:
            self.pushes -= self.asking
        if total_paid(steps):
            self.amount, self.parts, self.pushes = 0, 1, 0


def total_paid(steps: list[Step]) -> float:
    payments = (step for step in steps if step.tool in MONEY_TOOLS and not step.is_error)
    return round(float(sum(({"paid": step.input["amount"]} | step.data)["paid"] for step in payments)), 2)
