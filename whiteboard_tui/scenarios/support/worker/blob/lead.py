"""Blob with three problems in one message: alone, or as the lead of three specialists, whom he also plays."""

import re

from whiteboard_tui.engine.money import dollars
from whiteboard_tui.engine.worker.model.view import Reply, Step, View, use
from whiteboard_tui.scenarios.support.worker.blob.escalation import escalate
from whiteboard_tui.scenarios.support.worker.blob.request import Request, amounts_in
from whiteboard_tui.scenarios.support.worker.blob.slip_model import SlipModel

DESKS = {
    "billing": ("get_invoice", "Check for a double charge."),
    "shipping": ("track_parcel", "Find the second parcel."),
    "refunds": ("refund_customer", "Refund the customer."),
}
REPORT = re.compile(r"Report: (.*)")
NEEDS_ADA = "The refund needs Ada's approval."
NO_ORDER = "I was not told which order."


def act(view: View, _: SlipModel) -> Reply:
    request = Request.read(view.latest)
    if role := re.search(r"You are the (\w+) specialist", view.system):
        return _specialist(view, request, DESKS[role[1]][0])
    if not request.order:
        return Reply("Happy to help! Which order is it (such as A-1042)?")
    # Results come back in the order in which they finish, which varies.
    reports = [_report(step) for desk in DESKS for step in view.steps if _is_for(desk, step)]
    if not (left := list(DESKS)[len(reports) :]):
        return _answer(view, request, reports)
    # An amount that the customer did not give can come only from billing's report.
    amount = request.amount or next(iter(amounts_in(" ".join(reports))), 0)
    now = left if "side by side" in view.system else left[:1]
    if "Agent" not in view.tools:
        if not amount and now == ["refunds"]:
            return _answer(view, request, reports)
        return Reply(
            calls=[
                _own_call(DESKS[desk][0], request.order, amount)
                for desk in now
                if amount or desk != "refunds"
            ]
        )
    facts = f" Order {request.order}." + (f" Amount {dollars(amount)}." if amount else "")
    briefs = {desk: DESKS[desk][1] + (facts if "in every brief" in view.system else "") for desk in now}
    delegation = {"run_in_background": False}
    return Reply(
        calls=[
            ("Agent", {"subagent_type": desk, "description": desk, "prompt": brief, **delegation})
            for desk, brief in briefs.items()
        ]
    )


def _is_for(desk: str, step: Step) -> bool:
    return step.tool == DESKS[desk][0] or step.input.get("subagent_type") == desk


def _answer(view: View, request: Request, reports: list[str]) -> Reply:
    if NO_ORDER in reports:
        return Reply("I'm sorry. I asked three colleagues, and all three asked me: which order?")
    if NEEDS_ADA not in reports:
        return Reply(f"Here is what I found. {' '.join(reports)}")
    if not view.uses("escalate_to_human"):
        return escalate(view, request, f"The refund is over my limit. {reports[0]}")
    return Reply(f"Here is what I found. {' '.join(reports)} I've passed it to her.")


def _own_call(tool: str, order: str, amount: float) -> tuple[str, dict[str, object]]:
    return tool, {"order_id": order, **({"amount": amount} if tool == "refund_customer" else {})}


def _specialist(view: View, request: Request, tool: str) -> Reply:
    if view.steps:
        return Reply(f"Report: {_report(view.steps[-1])}")
    if not request.order:
        return Reply(f"Report: {NO_ORDER}")
    if tool == "refund_customer" and not request.amount:
        return Reply("Report: I was not told how much to refund.")
    return use(tool, **_own_call(tool, request.order, request.amount)[1])


def _report(step: Step) -> str:
    if step.tool == "Agent":
        return found[1] if (found := REPORT.search(step.text)) else "One of my colleagues did not answer."
    if step.is_error:
        return NEEDS_ADA if step.tool == "refund_customer" else "One lookup failed."
    if step.tool == "get_invoice":
        return f"{dollars(step.data['charged_twice'])} was charged twice."
    return (
        "The parcel was delivered."
        if step.tool == "track_parcel"
        else f"{dollars(step.data['paid'])} is refunded."
    )
