"""The refunds role, with a note to the customer on each refund that a hook can check."""

from dataclasses import replace

from whiteboard_tui.engine.worker.model.view import Reply, View
from whiteboard_tui.scenarios.support.worker.blob import refunds
from whiteboard_tui.scenarios.support.worker.blob.slip_model import SlipModel


def act(view: View, slip_model: SlipModel) -> Reply:
    reply = refunds.act(view, slip_model)
    item = next((step.data["item"] for step in view.steps if "item" in step.data), "trouble")
    note = {"reason": f"Sorry about the {item}."}
    calls = [(tool, given | note if tool == "refund_customer" else given) for tool, given in reply.calls]
    return replace(reply, calls=calls)
