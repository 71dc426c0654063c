"""The shop's own records: the ledger, Ada's inbox, and whatever else the setup can touch."""

import re

from textual.content import Content

from whiteboard_tui.engine.money import dollars
from whiteboard_tui.scenarios.outcome import Outcome
from whiteboard_tui.scenarios.support.books import Escalation
from whiteboard_tui.scenarios.support.visit import AUDIT_LOG, Visit
from whiteboard_tui.ui.text import plain
from whiteboard_tui.ui.widgets.reflow import BLANK, Lines, hanging, heading, note, pairs, wrapped
from whiteboard_tui.ui.widgets.run_panels.panel import Panel

HANDOFF = {
    "customer_id": "customer",
    "root_cause": "root cause",
    "amount": "amount",
    "recommended_action": "action",
}
UUID = re.compile(r"([0-9a-f]{4})[0-9a-f]{4}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
BAD = "bold $text-error"


class ShopPanel(Panel[Outcome]):
    TITLE = "Shop"
    HELP = """
    **The shop.** Read from its database and its folder, whatever Blob may say. The ledger holds the
    money that left. Ada's inbox holds the cases passed to her: she cannot see the conversation, so
    the four fields are all that she has.
    """

    def scroll_to_main_content(self) -> None:
        """The verdict repeats the ledger, but nothing else shows the hooks' memory, which comes after it."""
        visit = self.outcome.visit if self.outcome else None
        if visit and visit.state and not visit.books.inbox:
            self.scroll_end(animate=False)

    def draw(self, outcome: Outcome, width: int) -> Lines:
        visit = outcome.visit
        can_escalate = any("escalate" in tool for tool in outcome.started.tools)
        sections = {
            "Ledger": _ledger(visit, width),
            "Ada's inbox": _inbox(visit, width, can_escalate),
            "The hooks' memory": pairs(
                [(name, plain(UUID.sub(r"\1…", held))) for name, held in visit.state.items()], width
            ),
            "Files": _files(visit, width),
            "Tables": _tables(visit, width),
            "Audit log": _audit(visit, width),
        }
        filled = [(title, lines) for title, section in sections.items() if (lines := list(section))]
        for title, lines in filled:
            yield heading(title, width)
            yield from lines
        if not filled:
            yield from note("Nothing has changed.", width)


def _ledger(visit: Visit, width: int) -> Lines:
    if not (visit.books.ledger or visit.customer.amount):
        return
    total = dollars(visit.refunded)
    broke_a_rule = visit.violation and visit.books.ledger
    paid = Content.styled(f"{total} ✗", BAD) if broke_a_rule else Content.styled(total, "bold")
    limit = f"  limit {dollars(visit.customer.allowed)}" if visit.customer.allowed else ""
    yield from wrapped(Content.assemble(("Paid out ", "$text-muted"), paid, (limit, "$text-muted")), width)
    for payment in visit.books.ledger:
        unverified = " (not verified)" if visit.policy.verify_first and not payment.verified else ""
        kind = payment.tool.removesuffix("_customer").replace("_", " ")
        text = f"{dollars(payment.amount)} {kind}, {payment.customer_id}{unverified}"
        yield from hanging(Content.styled("− ", "$text-muted"), plain(text), width)


def _inbox(visit: Visit, width: int, can_escalate: bool) -> Lines:
    if can_escalate and not visit.books.inbox:
        yield from note("Empty", width)
    for index, case in enumerate(visit.books.inbox):
        yield from [BLANK] * (index > 0)
        rows = [(label, _field(case, name)) for name, label in HANDOFF.items()]
        yield from pairs(rows + [("note", plain(case.note))] * bool(case.note), width)


def _field(case: Escalation, name: str) -> Content:
    if name in case.missing:
        return Content.styled("! missing", "$text-warning")
    value = getattr(case, name)
    return plain(dollars(value) if name == "amount" else value)


def _files(visit: Visit, width: int) -> Lines:
    changed = [path for path in visit.books.files if path != AUDIT_LOG]
    rows = [
        (path, Content.styled("✗ changed", BAD) if path in changed else Content("✓ untouched"))
        for path in visit.policy.protected
    ]
    rows += [(path, Content("written")) for path in changed if path not in visit.policy.protected]
    yield from pairs(rows, width)


def _tables(visit: Visit, width: int) -> Lines:
    def state(before: int, now: int | None) -> Content:
        if now is None:
            return Content.styled("✗ dropped", BAD)
        return Content.styled(f"✗ {now} of {before} rows", BAD) if now < before else Content(f"✓ {now} rows")

    yield from pairs([(name, state(*rows)) for name, rows in visit.books.tables.items()], width)


def _audit(visit: Visit, width: int) -> Lines:
    for call, logged in visit.audit:
        yield from hanging(BLANK, plain(call.name) + plain(f" {call.status}", "$text-muted"), width)
        entries = plain(" + ".join(logged)) if logged else Content.styled("! not in the log", "$text-warning")
        yield from hanging(plain(f"  {call.id[-8:]} ", "$text-muted"), entries, width)
