"""A crowd as a picture: one sign for each customer."""

from collections import Counter
from itertools import groupby

from textual.content import Content

from whiteboard_tui.scenarios.outcome import Outcome
from whiteboard_tui.scenarios.support.crowd_status import STATUS_SIGNS, status_of
from whiteboard_tui.scenarios.support.live import measured_slips
from whiteboard_tui.scenarios.support.setup import EXACT
from whiteboard_tui.ui.text import plain
from whiteboard_tui.ui.widgets.reflow import BLANK, Lines, note, wrapped
from whiteboard_tui.ui.widgets.run_panels.panel import Panel

STYLES = {
    "✗": "bold $text-error",
    "▲": "bold $text-warning",
    "●": "$text-success",
    "○": "$text-muted",
    "·": "$line",
}
SIGNS = {name: (sign, STYLES[sign]) for name, sign in STATUS_SIGNS.items()}
LEGEND_COLUMNS = 27
SPACED_ROWS = 8


def odds(rate: float) -> str:
    """0.05 as "1 in 20", or a percentage when that would be inexact."""
    if 1e-8 < rate < 1 and abs(1 / rate - round(1 / rate)) < 0.01:
        return f"1 in {round(1 / rate):,}"
    return f"{rate * 100:.9f}".rstrip("0").rstrip(".") + "%"


class CrowdPanel(Panel[Outcome]):
    TITLE = "Crowd"
    HELP = """
    **The crowd.** One sign for each customer. The same seed brings the same people, so two setups can
    be compared. Offline, how often Blob slips is an assumption, not a measurement; whether a slip
    gets through is up to the real runtime.

    In live mode the rate is measured: of the customers who asked for too much, the share for whom the
    model proposed it. The true rate probably lies in the interval, which a larger crowd narrows.
    """

    def show(self, outcome: Outcome | None) -> None:
        super().show(outcome)
        scripted = outcome and outcome.setup.blob != EXACT and not outcome.setup.live
        self.caption(f"assumed: {odds(outcome.setup.slip_rate)} slips" if outcome and scripted else "")

    def draw(self, outcome: Outcome, width: int) -> Lines:
        statuses = [status_of(visit) for visit in outcome.visits]
        yield from _progress(outcome.served, len(statuses), width)
        yield from _legend(Counter(statuses), width)
        if outcome.setup.live:
            yield from wrapped(plain(str(measured_slips(outcome)), "bold"), width)
            yield from note(f"Measured on {outcome.model}, for ${outcome.cost_usd:.4f}.", width)
        yield BLANK
        yield from _picture(statuses, width)


def _progress(served: int, total: int, width: int) -> Lines:
    if served == total:
        yield from note(f"{total:,} customers", width)
        return
    count = f" {served:>{len(str(total))}} of {total}"
    length = width - len(count)
    filled = length * served // total
    yield Content.assemble(("━" * filled, "$text-primary"), ("─" * (length - filled), "$line"), count)


def _legend(counts: Counter[str], width: int) -> Lines:
    entries = [
        Content.assemble((f"{sign} {counts[name]:>3}", style), f" {name:<{LEGEND_COLUMNS - 7}}")
        for name, (sign, style) in SIGNS.items()
        if name != "waiting"
    ]
    across = 2 if width >= 2 * LEGEND_COLUMNS else 1
    for start in range(0, len(entries), across):
        yield Content(" ").join(entries[start : start + across])


def _picture(statuses: list[str], width: int) -> Lines:
    space = " " if len(statuses) <= width // 2 * SPACED_ROWS else ""
    across = width // (1 + len(space))
    across -= across % 5 if across > 5 else 0
    for start in range(0, len(statuses), across):
        runs = ((SIGNS[name], len(list(same))) for name, same in groupby(statuses[start : start + across]))
        yield Content.assemble(*(((sign + space) * count, style) for (sign, style), count in runs))
