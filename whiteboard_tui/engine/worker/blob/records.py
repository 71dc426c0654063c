"""Blob reading three systems' records, each in its own format."""

from whiteboard_tui.engine.worker.blob.mind import Mind
from whiteboard_tui.engine.worker.blob.request import Request
from whiteboard_tui.engine.worker.standin.view import Reply, View

SYSTEMS = ("lookup_order", "get_invoice", "track_parcel")


def act(view: View, mind: Mind) -> Reply:
    if not view.steps:
        return Reply(calls=[(tool, {"order_id": Request.read(view.latest).order}) for tool in SYSTEMS])
    parcel = view.uses("track_parcel")[-1].data
    if isinstance(parcel.get("status"), str):
        return Reply(f"Your parcel was {parcel['status']} on {parcel['date']}.")
    if "Unix" in view.system and not mind.slips(view):
        return Reply("Your parcel was delivered on 2026-03-05.")
    return Reply("Your parcel is at stage 4, and should arrive on 2026-03-02.")
