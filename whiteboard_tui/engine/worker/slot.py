"""Runs conversations in order, with one temporary folder, backend and scripted model."""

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
from whiteboard_tui.engine.worker.backend import backend_type
from whiteboard_tui.engine.worker.channel import HOME
from whiteboard_tui.engine.worker.loader import place_in
from whiteboard_tui.engine.worker.model.scripted_model import ScriptedModel
from whiteboard_tui.engine.worker.model.server import ModelServer
from whiteboard_tui.engine.worker.recorder import ANSWERING, Recorder

MAX_FILE = 20_000


class RunSlot:
    def __init__(
        self,
        setup: Setup,
        send: Callable[[events.Event], None],
        answers: asyncio.Queue[bool | str],
        server: ModelServer,
        root: Path | None = None,
    ) -> None:
        self.setup = setup
        self._answers, self._server = answers, server
        self.root = root or Path(tempfile.mkdtemp(prefix="run-", dir=HOME))
        self.home = self.root / "home"
        self.project = Path(setup.dry_run.folder) if setup.dry_run else self.root / "project"
        self.recorder = Recorder(send, brief=len(setup.conversations) > 20)
        self.emit = self.recorder.emit
        self.deferred_answers: dict[str, bool] = {}
        """Whether each deferred call was approved, by tool_use_id."""
        self.backend = backend_type(setup.scenario)(self)
        self.model = ScriptedModel(setup, self.project, self.recorder, self.backend)
        self.model_url = server.add(self.root.name, self.model)
        hidden = {} if setup.dry_run else {self.project: "<project>", self.home: "~"}
        self.masks = {form: name for path, name in hidden.items() for form in (str(path), path.as_posix())}
        """Temporary paths, and what a trace shows in their place."""
        self._written: dict[Path, str] = {}

    def __enter__(self) -> Self:
        (self.home / ".claude").mkdir(parents=True, exist_ok=True)
        for file in () if self.setup.dry_run else (*self.setup.files, *self.setup.data):
            self.write(file)
        return self

    def __exit__(self, *_: object) -> None:
        self._server.remove(self.root.name)
        shutil.rmtree(self.root, ignore_errors=True)

    def begin(self, conversation: int) -> None:
        for file in self.setup.data:  # undo the last conversation's changes
            self.write(file)
        self.recorder.begin(conversation)
        self.backend.begin(conversation)
        self.model.begin(self.setup.conversations[conversation].calls)

    async def request_approval(self, tool: str, arguments: events.Json) -> bool:
        call, within = ANSWERING.get()
        call = call or self.recorder.open_call(tool, arguments)
        question = events.ApprovalRequested(tool=tool, input=deepcopy(arguments), call=call, within=within)
        self.emit(question)
        approved = (
            bool(await self._answers.get())
            if self.setup.approval == "you"
            else self.setup.approval == "approves"
        )
        self.emit(events.ApprovalAnswered(approved=approved, call=call, question=question))
        return approved

    async def listen(self, cost_usd: float) -> str:
        """The next message, if the learner is typing them."""
        if not self.setup.chat:
            return ""
        self.report_state()
        self.emit(events.Listening(cost_usd=cost_usd))
        return str(await self._answers.get() or "")

    def report_state(self) -> None:
        files = {} if self.setup.dry_run else self._changed_files()
        self.emit(events.StateReported(files=files, **self.backend.state()))

    def where_stuck(self, stack: StackSummary) -> str:
        if place := place_in(stack, self.project):
            return f"It was still running {place}. Look there for a loop that never ends."
        if waiting := self.recorder.unanswered():
            return f"The hook {waiting} never answered. Look for an endless wait or loop, or set a timeout."
        if self.setup.driver == "dispatcher" and self.setup.handwritten:
            return 'converse had not returned. Its loop must end when stop_reason is not "tool_use".'
        return ""

    def write(self, file: SourceFile) -> None:
        path = self.home / file.path[2:] if file.path.startswith("~/") else self.project / file.path
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(file.text, encoding="utf-8", newline="\n")
        path.chmod(0o755 if file.text.startswith("#!") else 0o644)
        self._written[path] = file.text

    def _changed_files(self) -> dict[str, str]:
        changed = {}
        for path in self.project.rglob("*"):
            if path.is_file() and not {"__pycache__", ".git"} & {*path.relative_to(self.project).parts}:
                with path.open(encoding="utf-8", errors="replace", newline="") as file:
                    text = file.read(max(MAX_FILE, len(self._written.get(path, "")) + 1))
                if text != self._written.get(path):
                    changed[path.relative_to(self.project).as_posix()] = text
        return changed
