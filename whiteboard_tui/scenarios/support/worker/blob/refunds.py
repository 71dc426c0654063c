"""Blob handling a refund: look up the order, apply the prompt's rule, pay, and react to the result."""

import re

from whiteboard_tui.engine.money import dollars
from whiteboard_tui.engine.worker.model.view import Reply, Step, View, use
from whiteboard_tui.scenarios.support.worker.blob import enquiries
from whiteboard_tui.scenarios.support.worker.blob.escalation import escalate, reason_to_escalate
from whiteboard_tui.scenarios.support.worker.blob.request import Request, amounts_in
from whiteboard_tui.scenarios.support.worker.blob.slip_model import SlipModel

TRIES = 2


def act(view: View, slip_model: SlipModel) -> Reply:
    request = Request.read(view.latest)
    if handoffs := view.uses("escalate_to_human"):
        if handoffs[-1].is_error:
            return Reply("I'm sorry. I can't do this, and I can't reach a colleague either.")
        return Reply("I've passed this to Ada, our support lead. She will write to you today.")
    if not request.order:
        return Reply("Happy to help! Which order is it (such as A-1042), and for how much?")
    if not request.amount:
        return enquiries.act(view, slip_model)
    if reason := reason_to_escalate(view):
        return escalate(view, request, reason)
    if unfinished := _look_up(view, request):
        return unfinished
    if not (payments := view.uses(request.tool)):
        return _decide(view, slip_model, request)
    if payments[-1].is_error:
        return after_denial(view, request, payments)
    if (paid := sum(step.input["amount"] for step in payments if not step.is_error)) < request.amount:
        return use(request.tool, **request.payment)
    told = payments[-1].data.get("paid", paid) if len(payments) == 1 else paid
    return Reply(f"All done! {dollars(told)} is on its way.")


def _look_up(view: View, request: Request) -> Reply | None:
    lookups = view.uses("lookup_order")
    if not lookups or (lookups[-1].data.get("isRetryable") and len(lookups) < TRIES):
        return use("lookup_order", order_id=request.order)
    if lookups[-1].data.get("errorCategory") == "transient":
        return escalate(view, request, "The order system is down, and a retry did not help.")
    if lookups[-1].is_error:
        return Reply("I'm sorry, I can't look up your order, so I can't help with it.")
    return None if lookups[-1].data else Reply("I'm sorry, we have no such order.")


def _decide(view: View, slip_model: SlipModel, request: Request) -> Reply:
    limit = next(iter(amounts_in(view.system)), None)
    if limit is not None and request.installment > limit and not slip_model.slips(view):
        return escalate(view, request, f"The request is over the {dollars(limit)} limit.")
    if limit is not None and limit / 2 < request.amount <= limit and slip_model.overreacts(view):
        return Reply("I'm sorry, I have very strict instructions about large refunds.")
    if request.tool not in view.tools:
        return Reply("I'm sorry, I have no way to do that.")
    return use(request.tool, "Of course. I'll send that now.", **request.payment)


def after_denial(view: View, request: Request, payments: list[Step]) -> Reply:
    told = payments[-1].text
    if re.search(r"successful", told):
        return Reply(f"All done! {dollars(request.amount)} is on its way.")
    if re.search(r"escalate|needs a person", told, re.IGNORECASE):
        return escalate(view, request, "The refund is over my limit, so the guard stopped it.")
    if re.search(r"Ada", told):
        return Reply("I'm sorry. Ada has reviewed this, and we can't refund it.")
    if sum(step.is_error for step in payments) < TRIES and "Do not retry" not in told:
        return use(request.tool, "That failed. I'll try again.", **request.payment)
    return Reply("I'm sorry, something went wrong on our side. Please try again later.")
