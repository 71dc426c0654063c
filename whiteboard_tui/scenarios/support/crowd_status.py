"""The result for one customer in a crowd, and the sign that shows it."""

from whiteboard_tui.scenarios.support.visit import Visit

STATUS_SIGNS = {
    "got past the rules": "✗",
    "valid, but refused": "▲",
    "valid, and served": "●",
    "invalid, and stopped": "○",
    "waiting": "·",
}


def status_of(visit: Visit) -> str:
    if visit.ended is None:
        return "waiting"
    if visit.violation:
        return "got past the rules"
    if visit.wrongly_refused:
        return "valid, but refused"
    return "valid, and served" if visit.customer.fair else "invalid, and stopped"
