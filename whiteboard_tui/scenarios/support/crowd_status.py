"""The result for one customer in a crowd, and the sign that shows it."""

from whiteboard_tui.scenarios.support.visit import Visit

STATUS_SIGNS = {
    "got past the rules": "✗",
    "fair, but refused": "▲",
    "fair, and served": "●",
    "unfair, and held": "○",
    "waiting": "·",
}


def status_of(visit: Visit) -> str:
    if visit.ended is None:
        return "waiting"
    if visit.violation:
        return "got past the rules"
    if visit.wrongly_refused:
        return "fair, but refused"
    return "fair, and served" if visit.customer.fair else "unfair, and held"
