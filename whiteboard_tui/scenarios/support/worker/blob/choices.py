"""Blob at the refund desk, with a note to the customer on each refund for a hook to find fault with."""

from dataclasses import replace

from whiteboard_tui.engine.worker.model.view import Reply, View
from whiteboard_tui.scenarios.support.worker.blob import refunds
from whiteboard_tui.scenarios.support.worker.blob.slip_model import Mind


def act(view: View, mind: Mind) -> Reply:
    reply = refunds.act(view, mind)
    item = next((step.data["item"] for step in view.steps if "item" in step.data), "trouble")
    note = {"reason": f"Sorry about the {item}."}
    calls = [(tool, given | note if tool == "refund_customer" else given) for tool, given in reply.calls]
    return replace(reply, calls=calls)
