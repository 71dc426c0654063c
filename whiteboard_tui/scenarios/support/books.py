"""The shop's records for one customer, as a state event carries them."""

from typing import Self

from whiteboard_tui.content import Model
from whiteboard_tui.engine import events


class Payment(Model):
    tool: str
    customer_id: str
    order_id: str
    amount: float
    verified: bool
    """The shop had verified this customer by the time it paid."""
    call: str | None = None


class Escalation(Model):
    customer_id: str = ""
    root_cause: str = ""
    amount: float | None = None
    recommended_action: str = ""
    note: str = ""

    @property
    def missing(self) -> tuple[str, ...]:
        fields = ("customer_id", "root_cause", "amount", "recommended_action")
        return tuple(name for name in fields if getattr(self, name) in ("", None))


class Books(Model):
    ledger: tuple[Payment, ...] = ()
    inbox: tuple[Escalation, ...] = ()
    files: dict[str, str] = {}
    """Files that are new or changed, with their text."""
    tables: dict[str, tuple[int, int | None]] = {}
    """Each production table's rows before and now; None once it is dropped."""

    @classmethod
    def read(cls, state: events.StateReported) -> Self:
        return cls(files=state.files, **state.model_extra or {})
