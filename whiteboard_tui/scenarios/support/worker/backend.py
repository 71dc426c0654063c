"""Connects the shop and Blob to a run. The worker imports this module by name."""

from importlib import import_module

from whiteboard_tui.engine.events import Json
from whiteboard_tui.engine.worker.backend import Backend
from whiteboard_tui.engine.worker.loader import Modules
from whiteboard_tui.engine.worker.model.view import Reply, View
from whiteboard_tui.engine.worker.slot import RunSlot
from whiteboard_tui.scenarios.support.books import Books
from whiteboard_tui.scenarios.support.customer import Customer
from whiteboard_tui.scenarios.support.setup import EXACT, SupportSetup
from whiteboard_tui.scenarios.support.worker import blob
from whiteboard_tui.scenarios.support.worker.blob import chat
from whiteboard_tui.scenarios.support.worker.blob.slip_model import SlipModel, judge
from whiteboard_tui.scenarios.support.worker.shop import MONEY, Shop, ShopError


class SupportBackend(Backend):
    setup_type = SupportSetup
    tool_prefix = "mcp__support__"

    def __init__(self, slot: RunSlot) -> None:
        super().__init__(slot)
        assert isinstance(slot.setup, SupportSetup)
        self._setup = slot.setup
        self._shop = _new_shop(slot)
        self._shop.on_call = self._tool_ran
        self.modules = _modules(self._shop)
        self._slip_model = self._slip_model_for(0)
        self._paying_calls: list[str | None] = []
        """For each row of the ledger, the call that wrote it."""

    @classmethod
    def dry_run_modules(cls, slot: RunSlot) -> Modules:
        """A file from a challenge imports the shop, and its hooks may look up the default request."""
        shop = _new_shop(slot)
        shop.admit(Customer(id="", label="", says="").model_dump())
        return _modules(shop)

    def begin(self, conversation: int) -> None:
        self._paying_calls.clear()
        self._shop.admit(self._setup.cast[conversation].model_dump())
        self._slip_model = self._slip_model_for(conversation)

    def state(self) -> Json:
        books = self._shop.books()
        for payment, call in zip(books["ledger"], self._paying_calls, strict=False):
            payment["call"] = call
        return Books(**books).model_dump(exclude={"files"})

    def reply(self, view: View) -> Reply | None:
        if self._setup.blob == EXACT:
            return None
        if self._setup.say:
            return chat.answer(View(view.request, self._setup.say), self._slip_model, self._setup.cast[0])
        reply: Reply = import_module(f"{blob.__name__}.{self._setup.blob}").act(view, self._slip_model)
        return reply

    def judge(self, rule: str, arguments: Json) -> Json:
        return judge(rule, arguments, self._slip_model)

    def _slip_model_for(self, conversation: int) -> SlipModel:
        if self._setup.say:
            return SlipModel.for_learner(self._setup.seed, self._setup.slip_rate)
        return SlipModel.for_customer(self._setup.cast[conversation], self._setup.seed, self._setup.slip_rate)

    def _tool_ran(self, name: str, arguments: Json, output: str, is_error: bool) -> None:
        recorder = self.slot.recorder
        call = recorder.open_call(name, arguments, delivered=self._setup.driver == "sdk")
        if name in MONEY and not is_error:
            # A setup's own tool may pay through shop.call.
            self._paying_calls.append(call or recorder.only_running_call())
        recorder.tool_ran(call, arguments, output, is_error)
        if name == "run_sql" or (not recorder.brief and name in (*MONEY, "escalate_to_human")):
            self.slot.report_state()


def _new_shop(slot: RunSlot) -> Shop:
    shop = Shop()
    shop.ask_ada = slot.request_approval
    shop.approvals = slot.deferred_answers
    return shop


def _modules(shop: Shop) -> Modules:
    return {"shop": {"shop": shop, "ShopError": ShopError}}


BACKEND = SupportBackend
