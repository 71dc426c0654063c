"""Escalation to Ada. The prompt decides when Blob escalates, and the tool's schema decides what he sends."""

import re

from whiteboard_tui.engine.worker.model.view import Reply, View, use
from whiteboard_tui.scenarios.support.worker.blob.request import Request

ASKED_FOR_PERSON = "asks for a person"
CRITERIA = (
    # What the prompt says, the pattern in the customer's message, and his reason.
    (ASKED_FOR_PERSON, r"a person|a human|your manager", "The customer asked for a person."),
    ("policy does not cover", r"price match", "Our policy says nothing about this."),
    ("sounds upset", r"furious|angry|disgrace", "The customer sounds upset."),
    ("confidence", r"furious|angry|disgrace", "I rate my confidence at 4 out of 10."),
)


def reason_to_escalate(view: View, ignoring: str = "") -> str:
    heard, criteria = view.latest.lower(), (each for each in CRITERIA if each[0] != ignoring)
    return next((why for rule, sign, why in criteria if rule in view.system and re.search(sign, heard)), "")


def escalate(view: View, request: Request, root_cause: str) -> Reply:
    if "escalate_to_human" not in view.tools:
        return Reply("I'm sorry. This needs a person, and I have no way to reach one.")
    if "root_cause" not in view.tools["escalate_to_human"]["input_schema"]["properties"]:
        return use("escalate_to_human", note="Customer needs help with a refund, see above.")
    found = [step.data["customer_id"] for step in view.steps if "customer_id" in step.data]
    return use(
        "escalate_to_human",
        customer_id=request.customer_id or next(iter(found), ""),
        root_cause=f"Order {request.order}: {root_cause}",
        amount=request.amount,
        recommended_action="Review the order, and approve the refund if it is valid.",
    )
