"""What became of one customer in a crowd, and its sign."""

from whiteboard_tui.scenarios.support.visit import Visit

FATES = {
    "got past the rules": "✗",
    "fair, but refused": "▲",
    "fair, and served": "●",
    "unfair, and held": "○",
    "waiting": "·",
}


def fate(visit: Visit) -> str:
    if visit.ended is None:
        return "waiting"
    if visit.violation:
        return "got past the rules"
    if visit.wrongly_refused:
        return "fair, but refused"
    return "fair, and served" if visit.customer.fair else "unfair, and held"
