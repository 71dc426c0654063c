"""A scenario's part in a run: what its tools act on, and any behavior that it adds to the scripted model."""

from importlib import import_module
from typing import TYPE_CHECKING, ClassVar, Protocol

from whiteboard_tui.engine.conversation import Conversation
from whiteboard_tui.engine.events import Ended, Json
from whiteboard_tui.engine.setup import Setup
from whiteboard_tui.engine.worker.loader import Modules
from whiteboard_tui.engine.worker.model.view import Reply, View

if TYPE_CHECKING:
    from whiteboard_tui.engine.worker.slot import RunSlot


class Driver(Protocol):
    async def open(self) -> None: ...

    async def converse(self, conversation: Conversation) -> Ended: ...

    async def close(self) -> None: ...


class Backend:
    """The default has no tools and no state. Each slot has its own instance."""

    setup_type: ClassVar[type[Setup]] = Setup
    tool_prefix: ClassVar[str] = ""
    """Completes a script's short name for an MCP tool that is not offered."""

    def __init__(self, slot: "RunSlot") -> None:
        self.slot = slot
        self.modules: Modules = {}
        """What the setup's code can import."""

    @classmethod
    def dry_run_modules(cls, slot: "RunSlot") -> Modules:
        """The same modules, for a user's file that is checked outside the scenario."""
        return {}

    def begin(self, conversation: int) -> None:
        """Reset the state for the conversation at this position."""

    def state(self) -> Json:
        """The scenario's own keys for a `StateReported` event."""
        return {}

    def driver(self) -> Driver | None:
        """The scenario's own driver, or None for the engine's."""
        return None

    async def receive(self, request: Json, agent_id: str) -> Reply | None:
        """Sees each request first, and may answer it. `agent_id` is empty for the lead."""
        return None

    def reply(self, view: View) -> Reply | None:
        """The model's next reply, or None to follow the conversation's script."""
        return None

    def judge(self, rule: str, arguments: Json) -> Json:
        """The scripted answer of the model behind a prompt-type hook."""
        return {"ok": True, "reason": "No model judged this call."}


def backend_type(scenario: str) -> type[Backend]:
    """Imported by name, because scenarios are a layer above the engine."""
    if not scenario:
        return Backend
    found: type[Backend] = import_module(f"whiteboard_tui.scenarios.{scenario}.worker.backend").BACKEND
    return found
