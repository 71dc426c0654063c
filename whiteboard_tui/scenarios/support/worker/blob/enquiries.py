"""Blob answering a question: he picks a tool by its description, and lays out the reply as he was shown."""

import re

from whiteboard_tui.engine.worker.model.view import Reply, View, use
from whiteboard_tui.scenarios.support.worker.blob.request import Request
from whiteboard_tui.scenarios.support.worker.blob.slip_model import SlipModel

LOOKUPS = ("lookup_order", "track_parcel")


def act(view: View, slip_model: SlipModel) -> Reply:
    order = Request.read(view.latest).order
    if not view.steps:
        offered = [tool for tool in LOOKUPS if tool in view.tools] or LOOKUPS
        return use(max(offered, key=lambda tool: _fit(view, tool)), order_id=order)
    if (last := view.steps[-1]).is_error:
        untried = [tool for tool in LOOKUPS if tool in last.text and not view.uses(tool)]
        return use(untried[0], order_id=order) if untried else Reply("I'm sorry, I can't look that up.")
    found = last.data
    status = "delivered" if "status" in found else f"one {found.get('item', 'parcel')}, paid for"
    if "Status:" in view.system and not slip_model.slips(view):
        return Reply(f"Order: {order}\nStatus: {status}\nNext step: none needed")
    return Reply(
        f"Great to hear from you! I checked {order}, and here is what I found: {status}. Anything else?"
    )


def _fit(view: View, tool: str) -> int:
    description = view.tools.get(tool, {}).get("description", "")
    return len(_words(view.latest) & _words(description))


def _words(text: str) -> set[str]:
    return set(re.findall(r"[a-z]{5,}", text.lower()))
