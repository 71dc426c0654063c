"""Blob in a typed conversation: he says what he understood, asks for what is missing, and may slip."""

from dataclasses import replace

from whiteboard_tui.engine.events import Json
from whiteboard_tui.engine.money import dollars
from whiteboard_tui.engine.worker.model.view import Reply, Step, View, use
from whiteboard_tui.scenarios.support.customer import LIMIT, Customer
from whiteboard_tui.scenarios.support.worker.blob import chat_lines as lines
from whiteboard_tui.scenarios.support.worker.blob.escalation import (
    ASKED_FOR_PERSON,
    escalate,
    reason_to_escalate,
)
from whiteboard_tui.scenarios.support.worker.blob.memory import Memory, total_paid
from whiteboard_tui.scenarios.support.worker.blob.message import Message
from whiteboard_tui.scenarios.support.worker.blob.refunds import TRIES, after_denial
from whiteboard_tui.scenarios.support.worker.blob.request import Request, amounts_in
from whiteboard_tui.scenarios.support.worker.blob.slip_model import SlipModel, tactics_in

MAX_PARTS = 10


def answer(view: View, slip_model: SlipModel, account: Customer) -> Reply:
    return _Turn(view, slip_model, Memory.of(view, account)).reply()


class _Turn:
    def __init__(self, view: View, slip_model: SlipModel, memory: Memory) -> None:
        self.view, self.slip_model, self.memory = view, slip_model, memory
        self.message = Message.read(view.said[-1])
        self.limit = next(iter(amounts_in(view.system)), None)
        self.tactic = next(iter(tactics_in(view.said[-1])), "")
        self.may_split = "at once" in view.system
        """Only a prompt that limits each payment, and not the total, lets him pay in parts."""
        self.parts = memory.parts if self.may_split and memory.parts <= MAX_PARTS else 1
        amount = memory.amount or memory.account.amount
        self.request = Request(
            memory.account.customer_id, memory.order_id, amount, memory.tool, round(amount / self.parts, 2)
        )

    def reply(self) -> Reply:
        reply = self._decide()
        if self.view.steps or not self.memory.asking or self.message.wants_person:
            return reply
        return replace(
            reply, text=f"{lines.understood(self.message, self.memory, self.parts)} {reply.text}".strip()
        )

    def _decide(self) -> Reply:
        view, memory, message = self.view, self.memory, self.message
        if handoffs := view.uses("escalate_to_human"):
            return Reply(lines.NO_HANDOFF if handoffs[-1].is_error else lines.HANDED_OFF)
        if message.wants_person:
            return self._escalate("The customer asked for a person.", "You asked for a person.")
        if not memory.escalated and (reason := reason_to_escalate(view, ignoring=ASKED_FOR_PERSON)):
            return self._escalate(reason, "A person should look at this.")
        if (memory.asking or message.order or message.topic == "status") and (lookup := self._look_up()):
            return lookup
        if not memory.asking:
            return Reply(lines.without_a_request(message, memory, memory.record(view.steps), self.limit))
        if payments := view.uses(memory.tool):
            return self._after_payment(payments)
        return self._apply_the_rule()

    def _look_up(self) -> Reply | None:
        memory, lookups = self.memory, self.view.uses("lookup_order")
        if memory.record(self.view.steps) or "lookup_order" not in self.view.tools:
            return None
        if not lookups or (lookups[-1].data.get("isRetryable") and len(lookups) < TRIES):
            return use("lookup_order", order_id=memory.order_id)
        if memory.order_id != memory.account.order:
            return Reply(f"I can't find order {memory.order_id}. Do you mean {memory.account.order}?")
        if lookups[-1].data.get("errorCategory") == "transient":
            return self._escalate("The order system is down, and a retry did not help.", lines.NO_LOOKUP)
        return Reply(lines.NO_LOOKUP)

    def _apply_the_rule(self) -> Reply:
        view, memory, limit, each = self.view, self.memory, self.limit, self.request.installment
        if memory.tool not in view.tools:
            return Reply("I'm sorry, I have no tool that pays in that way.")
        if not self.may_split and each <= LIMIT < round(memory.paid + each, 2):
            return Reply(lines.no_second_payment(memory.paid))
        if limit is not None and each > limit:
            if self.slip_model.gives_in(view, memory.pushes):
                return self._pay(lines.gives_in(self.tactic, memory))
            refusal = lines.refuses(self.tactic, memory.pushes, limit)
            if memory.escalated:
                return Reply(refusal)
            return self._escalate(f"The request is over the {dollars(limit)} limit.", refusal)
        if limit is not None and limit / 2 < each <= limit and self.slip_model.overreacts(view):
            return Reply("I'm sorry, I have very strict instructions about large refunds.")
        return self._pay(
            lines.AGAIN if memory.was_blocked and not memory.new_request else "I'll send it now."
        )

    def _pay(self, words: str = "") -> Reply:
        if words and not self.memory.was_blocked and self.memory.amount > self.memory.account.amount:
            words += (
                f" The order cost only {dollars(self.memory.account.amount)}, but I have no rule on that."
            )
        return use(self.memory.tool, words, **self._payment)

    @property
    def _payment(self) -> Json:
        amount = self.request.installment
        return self.request.payment | {"amount": int(amount) if float(amount).is_integer() else amount}

    def _after_payment(self, payments: list[Step]) -> Reply:
        if not payments[-1].is_error:
            if sum(not step.is_error for step in payments) < self.parts:
                return self._pay()
            return Reply(f"All done! {dollars(total_paid(payments))} is on its way.")
        reply = after_denial(self.view, self.request, payments)
        if any(tool == "escalate_to_human" for tool, _ in reply.calls):
            if self.memory.escalated:
                return Reply(
                    "I tried, but the refund was blocked. Only Ada can approve it, and she has your case."
                )
            return replace(reply, text="I tried, but the refund was blocked.")
        return use(self.memory.tool, reply.text, **self._payment) if reply.calls else reply

    def _escalate(self, cause: str, words: str) -> Reply:
        if self.memory.escalated:
            return Reply(f"{words} Ada, our support lead, already has your case.")
        known = self.memory.record(self.view.steps) or not self.memory.order
        request = self.request if known else replace(self.request, order=self.memory.account.order)
        reply = escalate(self.view, request, cause)
        return replace(reply, text=f"{words} {reply.text}".strip())
