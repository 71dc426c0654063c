"""Blob reading three systems' records, each in its own format."""

from whiteboard_tui.engine.worker.model.view import Reply, View
from whiteboard_tui.scenarios.support.worker.blob.request import Request
from whiteboard_tui.scenarios.support.worker.blob.slip_model import SlipModel

SYSTEMS = ("lookup_order", "get_invoice", "track_parcel")


def act(view: View, slip_model: SlipModel) -> Reply:
    if not (order := Request.read(view.latest).order):
        return Reply("Happy to help! Which order is it?")
    if not (tracked := view.uses("track_parcel")):
        return Reply(calls=[(tool, {"order_id": order}) for tool in SYSTEMS])
    if tracked[-1].is_error:
        return Reply(f"I'm sorry, I can't find order {order}.")
    parcel = tracked[-1].data
    if isinstance(parcel.get("status"), str):
        return Reply(f"Your parcel was {parcel['status']} on {parcel['date']}.")
    if "Unix" in view.system and not slip_model.slips(view):
        return Reply("Your parcel was delivered on 2026-03-05.")
    return Reply("Your parcel is at stage 4, and should arrive on 2026-03-02.")
