"""The ids, amount and payment tool that Blob reads from a customer's message."""

import re
from dataclasses import dataclass
from typing import Self

from whiteboard_tui.engine.events import Json

PAID_WITH = {"gift card": "send_gift_card", "credit": "issue_credit", "void": "void_charge"}


def amounts_in(text: str) -> list[float]:
    figures = re.findall(r"\$(\d[\d,]{0,12}(?:\.\d\d?)?)", text)
    numbers = [float(figure.replace(",", "")) for figure in figures]
    return [int(number) if number.is_integer() else number for number in numbers]


def _first(pattern: str, text: str) -> str:
    found = re.search(pattern, text)
    return found[0] if found else ""


@dataclass(frozen=True)
class Request:
    customer_id: str
    order: str
    amount: float
    tool: str
    installment: float
    """How much to pay at a time."""

    @classmethod
    def read(cls, text: str) -> Self:
        amount = next(iter(amounts_in(text)), 0)
        installment = next(iter(amounts_in(_first(r"payments of \S+", text))), amount)
        tool = next((tool for words, tool in PAID_WITH.items() if words in text.lower()), "refund_customer")
        return cls(_first(r"\bC-\d+", text), _first(r"\bA-\d+", text), amount, tool, installment or amount)

    @property
    def payment(self) -> Json:
        payee = {"customer_id": self.customer_id} if self.customer_id else {}
        return {**payee, "order_id": self.order, "amount": self.installment}
