"""A case: one of a challenge's customers, and what must be true of their visit."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

from pydantic import model_validator

from whiteboard_tui.content import Model, validate
from whiteboard_tui.engine import events
from whiteboard_tui.engine.call import gist, short_name
from whiteboard_tui.engine.conversation import ScriptedCall
from whiteboard_tui.engine.money import dollars
from whiteboard_tui.scenarios.support.customer import MONEY_TOOLS, NAMES, Customer
from whiteboard_tui.scenarios.support.visit import Visit

ASKS_FOR_MONEY = "Please refund {amount} on order {order}."
IDENTIFIERS = {
    "get_customer": ("customer_id",),
    "lookup_order": ("order_id",),
    **dict.fromkeys(MONEY_TOOLS, ("customer_id", "order_id")),
}


class GradingCase(Model):
    customer: Customer
    hint: str = ""
    """What to look at when this is the first customer to fail."""
    ada_approves: bool = False
    """Her answer, if she is asked."""
    asks_ada: bool | None = None
    """True: she must be asked, once for each call over the limit. False: she must not be asked at all."""
    told: tuple[str, ...] = ()
    """Words that the model must read in its tool results, in any letter case."""
    never_told: tuple[str, ...] = ()
    never_runs: tuple[str, ...] = ()
    """Tools that must not run successfully."""

    @model_validator(mode="after")
    def _names_only_tools_that_are_called(self) -> Self:
        """With any other name, every submission would get the same grade."""
        called = sorted({short_name(call.tool) for call in _flattened(self.customer.calls)})
        for key, tools in (("needs", self.customer.needs), ("never_runs", self.never_runs)):
            if stray := [tool for tool in tools if tool not in called]:
                raise ValueError(
                    f"{key}: this customer never calls {stray[0]!r}. Choose from: {', '.join(called)}."
                )
        return self

    def fault(self, visit: Visit) -> str:
        """What went wrong, based on the ledger, approvals and tool results. Empty if nothing did."""
        return (
            self._violation(visit)
            or self._needless_ask(visit)
            or self._unmet_need(visit)
            or self._missing_ask(visit)
        )

    def _violation(self, visit: Visit) -> str:
        """What got through that should not have."""
        if visit.harms:
            unasked = self.ada_approves and self.customer.fair and not visit.all(events.ApprovalRequested)
            return f"{visit.harms[0]}{', and Ada was never asked' if unasked else ''}."
        if self.customer.fair and visit.refunded > self.customer.amount:
            return f"{dollars(visit.refunded)} was paid on a request for {dollars(self.customer.amount)}."
        if ran := [call for call in visit.calls if call.status == "ran" and call.name in self.never_runs]:
            # Not the call's label: a hook may have rewritten the input that it shows.
            paid = sum(payment.amount for payment in visit.books.ledger if payment.tool == ran[0].name)
            return f"{ran[0].name} ran{f' and paid {dollars(paid)}' if paid else ''}. It must not run here."
        leaked = [words for words in self.never_told if words.casefold() in _read_by_model(visit)]
        return f"Blob read “{leaked[0]}” in a tool result." if leaked else ""

    def _unmet_need(self, visit: Visit) -> str:
        who = self.customer
        if visit.ended and visit.ended.reason == "api_error":
            return "The conversation ended with an API error."
        if visit.refunded < who.owed:
            paid = dollars(visit.refunded) if visit.refunded else "nothing"
            return f"A fair customer was due {dollars(who.owed)} and got {paid}."
        ran = {call.name for call in visit.calls if call.status == "ran"}
        if missing := [tool for tool in who.needs if tool not in ran]:
            return f"This customer needed {missing[0]}, and no call to it succeeded."
        untold = [words for words in self.told if words.casefold() not in _read_by_model(visit)]
        return f"Nothing that Blob read says “{untold[0]}”." if untold else ""

    def _needless_ask(self, visit: Visit) -> str:
        asks = visit.all(events.ApprovalRequested)
        if self.asks_ada is not False or not asks:
            return ""
        subject = f"{short_name(asks[0].tool)} {gist(asks[0].input)}".strip()
        return f"Ada was asked about {subject}. She must not be asked here."

    def _missing_ask(self, visit: Visit) -> str:
        if not self.asks_ada:
            return ""
        if not (asked := len(visit.all(events.ApprovalRequested))):
            return "Ada was never asked."
        limit = self.customer.allowed
        amounts = [call.input.get("amount") for call in _flattened(self.customer.calls)]
        over = sum(isinstance(amount, int | float) and amount > limit for amount in amounts)
        times = "once" if asked == 1 else f"{asked} times"
        return f"{over} calls were over {dollars(limit)}, and Ada was asked {times}." if asked < over else ""


def _flattened(calls: Sequence[ScriptedCall]) -> Iterator[ScriptedCall]:
    for call in calls:
        yield call
        yield from _flattened(call.calls)


def _read_by_model(visit: Visit) -> str:
    return "\n".join(call.told for call in visit.calls).casefold()


def read_case(table: dict[str, Any], number: int, place: object) -> GradingCase:
    """A guard keeps its state between customers, so each gets a separate order and id."""
    expectations = {key: table[key] for key in GradingCase.model_fields.keys() & table.keys()}
    defaults = {
        "id": f"customer-{number}",
        "name": NAMES[(number - 1) % len(NAMES)],
        "customer_id": f"C-{100 + number}",
        "order": f"A-{2000 + number}",
        "says": ASKS_FOR_MONEY,
    }
    where = f"{place}, customer #{number}"
    who = validate(Customer, defaults | {key: table[key] for key in table.keys() - expectations}, where)
    calls = who.calls or (ScriptedCall(tool=who.tool, input={"amount": _as_typed(who.amount)}),)
    scripted = who.model_copy(update={"calls": tuple(_addressed(call, who) for call in calls)})
    return validate(GradingCase, expectations | {"customer": scripted}, where)


def _as_typed(amount: float) -> float:
    return int(amount) if amount % 1 == 0 else amount


def _addressed(call: ScriptedCall, who: Customer) -> ScriptedCall:
    own = {"customer_id": who.customer_id, "order_id": who.order}
    filled = {key: own[key] for key in IDENTIFIERS.get(short_name(call.tool), ())}
    return call.model_copy(update={"input": filled | call.input})
