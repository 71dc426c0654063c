"""A lane serves customers one after another. It has its own folder, shop and stand-in."""

import asyncio
import shutil
import tempfile
from collections.abc import Callable
from copy import deepcopy
from pathlib import Path
from traceback import StackSummary
from typing import Self

from whiteboard_tui.engine import events
from whiteboard_tui.engine.setup import Setup, SourceFile
from whiteboard_tui.engine.worker.channel import HOME
from whiteboard_tui.engine.worker.loader import place_in
from whiteboard_tui.engine.worker.recorder import ANSWERING, Recorder
from whiteboard_tui.engine.worker.standin.scripted_model import Actor
from whiteboard_tui.engine.worker.standin.server import StandIn
from whiteboard_tui.scenarios.support.customer import Customer
from whiteboard_tui.scenarios.support.worker.shop import MONEY, Shop

LONGEST_FILE = 20_000


class Lane:
    def __init__(
        self,
        setup: Setup,
        send: Callable[[events.Event], None],
        answers: asyncio.Queue[bool | str],
        standin: StandIn,
    ) -> None:
        self.setup = setup
        self._answers, self._standin = answers, standin
        self.root = Path(tempfile.mkdtemp(prefix="run-", dir=HOME))
        self.home = self.root / "home"
        self.project = Path(setup.dry_run.folder) if setup.dry_run else self.root / "project"
        self.recorder = Recorder(send, brief=len(setup.cast) > 20)
        self.emit = self.recorder.emit
        self.shop = Shop()
        self.shop.ask_ada = self.ask_ada
        self.shop.on_call = self._tool_ran
        self.actor = Actor(setup, self.project, self.recorder)
        self.model_url = standin.add(self.root.name, self.actor)
        hidden = {} if setup.dry_run else {self.project: "<project>", self.home: "~"}
        self.masks = {form: name for path, name in hidden.items() for form in (str(path), path.as_posix())}
        """Throwaway paths, and what a trace shows in their place."""
        self._written: dict[Path, str] = {}
        self._payers: list[str | None] = []
        """For each row of the ledger, the call that wrote it."""

    def __enter__(self) -> Self:
        (self.home / ".claude").mkdir(parents=True)
        for file in () if self.setup.dry_run else (*self.setup.files, *self.setup.data):
            self._write(file)
        return self

    def __exit__(self, *_: object) -> None:
        self._standin.remove(self.root.name)
        shutil.rmtree(self.root, ignore_errors=True)

    def admit(self, place: int, customer: Customer) -> None:
        for file in self.setup.data:  # so that nobody answers for what the last customer changed
            self._write(file)
        self.recorder.begin(place)
        self._payers.clear()
        self.shop.admit(customer.model_dump())
        self.actor.meet(customer)

    async def ask_ada(self, tool: str, arguments: events.Json) -> bool:
        call, within = ANSWERING.get()
        call = call or self.recorder.open_call(tool, arguments)
        question = events.AdaAsked(tool=tool, input=deepcopy(arguments), call=call, within=within)
        self.emit(question)
        approved = (
            bool(await self._answers.get()) if self.setup.ada == "you" else self.setup.ada == "approves"
        )
        self.emit(events.AdaAnswered(approved=approved, call=call, question=question))
        return approved

    async def listen(self, cost_usd: float) -> str:
        """The customer's next words, if the learner is typing them."""
        if not self.setup.chat:
            return ""
        self.report_books()
        self.emit(events.Listening(cost_usd=cost_usd))
        return str(await self._answers.get() or "")

    def report_books(self) -> None:
        books = self.shop.books()
        for payment, call in zip(books["ledger"], self._payers, strict=False):
            payment["call"] = call
        self.emit(events.Books(**books, files={} if self.setup.dry_run else self._changed_files()))

    def where_stuck(self, stack: StackSummary) -> str:
        if place := place_in(stack, self.project):
            return f"It was still running {place}. Look there for a loop that never ends."
        if waiting := self.recorder.unanswered():
            return f"The hook {waiting} never answered. Look for an endless wait or loop, or set a timeout."
        if self.setup.driver == "dispatcher" and self.setup.handwritten:
            return 'converse had not returned. Its loop must end when stop_reason is not "tool_use".'
        return ""

    def _write(self, file: SourceFile) -> None:
        path = self.home / file.path[2:] if file.path.startswith("~/") else self.project / file.path
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(file.text, encoding="utf-8", newline="\n")
        path.chmod(0o755 if file.text.startswith("#!") else 0o644)
        self._written[path] = file.text

    def _tool_ran(self, name: str, arguments: events.Json, output: str, is_error: bool) -> None:
        call = self.recorder.open_call(name, arguments, delivered=self.setup.driver == "sdk")
        if name in MONEY and not is_error:
            self._payers.append(call)
        self.recorder.tool_ran(call, arguments, output, is_error)
        if name == "run_sql" or (not self.recorder.brief and name in (*MONEY, "escalate_to_human")):
            self.report_books()

    def _changed_files(self) -> dict[str, str]:
        changed = {}
        for path in self.project.rglob("*"):
            if path.is_file() and "__pycache__" not in path.parts:
                with path.open(encoding="utf-8", errors="replace", newline="") as file:
                    text = file.read(max(LONGEST_FILE, len(self._written.get(path, "")) + 1))
                if text != self._written.get(path):
                    changed[path.relative_to(self.project).as_posix()] = text
        return changed
