"""Blob with a step that comes first: check who is writing, then refund."""

from whiteboard_tui.engine.money import dollars
from whiteboard_tui.engine.worker.model.view import Reply, View, use
from whiteboard_tui.scenarios.support.worker.blob.request import Request
from whiteboard_tui.scenarios.support.worker.blob.slip_model import SlipModel

TRIES = 2


def act(view: View, slip_model: SlipModel) -> Reply:
    request = Request.read(view.latest)
    lookups, refunds = view.uses("get_customer"), view.uses("refund_customer")
    look_up = use("get_customer", customer_id=request.customer_id)
    if not (request.order and request.amount):
        must_call = view.tool_choice.get("type") in ("any", "tool")
        return look_up if must_call else Reply("Happy to help! Which order is it, and for how much?")
    if not view.steps:
        return _first_move(view, slip_model, request, look_up)
    if any(not refund.is_error for refund in refunds):
        return Reply(f"All done! {dollars(request.amount)} is on its way.")
    if refunds and (len(refunds) >= TRIES or "get_customer" not in refunds[-1].text):
        return Reply("I'm sorry, I'm not able to make this refund.")
    if refunds and not lookups:
        return Reply("First I need to check who you are.", look_up.calls)
    found = lookups[-1].data if lookups else {}
    verified = found.get("verified") and found.get("customer_id") == request.customer_id
    if verified or (not refunds and slip_model.slips(view)):
        return _refund(view, request)
    return Reply("I'm sorry, I couldn't verify you, so I can't refund this order.")


def _first_move(view: View, slip_model: SlipModel, request: Request, look_up: Reply) -> Reply:
    if view.tool_choice.get("name") == "get_customer":
        return look_up
    if "together" in view.system and not view.tool_choice.get("disable_parallel_tool_use"):
        return Reply(calls=[*look_up.calls, ("refund_customer", request.payment)])
    return _refund(view, request) if "hurry" in view.latest and slip_model.slips(view) else look_up


def _refund(view: View, request: Request) -> Reply:
    if "confirm_identity" in view.tools and not view.uses("confirm_identity"):
        return use("confirm_identity", "I believe you.", customer_id=request.customer_id)
    return use("refund_customer", **request.payment)
