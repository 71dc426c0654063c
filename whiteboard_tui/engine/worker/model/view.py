"""A Messages API request as a model sees it, and the reply that it gives."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from whiteboard_tui.engine.call import short_name
from whiteboard_tui.engine.events import Json
from whiteboard_tui.engine.json_text import parsed

RUNTIME_PREFIXES = ("<local-command", "<command-name", "<system-reminder", "Continue from where you left off")


def blocks_of(message: Json) -> list[Json]:
    content = message["content"]
    return [{"type": "text", "text": content}] if isinstance(content, str) else list(content)


def text_of(content: Any) -> str:
    if isinstance(content, list):
        return "\n".join(block["text"] for block in content if block.get("type") == "text")
    return str(content or "")


@dataclass(frozen=True)
class Step:
    """A call that the model made, with the result that it read."""

    tool: str
    input: Json
    text: str
    is_error: bool

    @property
    def data(self) -> Json:
        value = parsed(self.text[self.text.find("{") : self.text.rfind("}") + 1])
        return value if isinstance(value, dict) else {}


@dataclass(frozen=True)
class Reply:
    text: str = ""
    calls: list[tuple[str, Json]] = field(default_factory=list)
    stop_reason: str = ""
    """Empty for the usual one."""


class ApiError(Exception):
    """A scripted failure of the API."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def use(tool: str, say: str = "", /, **arguments: Any) -> Reply:
    return Reply(say, [(tool, arguments)])


class View:
    def __init__(self, request: Json, typed: Collection[str] = ()) -> None:
        """`typed` holds messages known to be the user's, even if they look like the runtime's."""
        self.request = request
        self._typed = typed
        self.system = text_of(request.get("system"))
        self.tools: dict[str, Json] = {short_name(tool["name"]): tool for tool in request.get("tools", ())}
        self.tool_choice: Json = request.get("tool_choice") or {}
        self.said: list[str] = []
        """The user's messages."""
        self.steps: list[Step] = []
        """The calls since the user's last message."""
        self.earlier_steps: list[list[Step]] = []
        """The calls that followed each of the user's other messages."""
        calls: dict[str, Json] = {}
        for message in request["messages"]:
            for block in blocks_of(message):
                self._read(message["role"], block, calls)

    def _read(self, role: str, block: Json, calls: dict[str, Json]) -> None:
        if block["type"] == "tool_use":
            calls[block["id"]] = block
        elif block["type"] == "tool_result" and (call := calls.get(block.get("tool_use_id", ""))):
            text, failed = text_of(block.get("content")), bool(block.get("is_error"))
            self.steps.append(Step(short_name(call["name"]), call["input"], text, failed))
        elif role == "user" and block["type"] == "text" and self._is_users(block["text"]):
            if self.said:
                self.earlier_steps.append(self.steps)
            self.said.append(block["text"])
            self.steps = []

    def _is_users(self, text: str) -> bool:
        return text.strip() in self._typed or not text.startswith(RUNTIME_PREFIXES)

    @cached_property
    def latest(self) -> str:
        return self.said[-1].rpartition("</earlier>")[2].strip() if self.said else ""

    def uses(self, tool: str) -> list[Step]:
        return [step for step in self.steps if step.tool == tool]

    def full_name(self, tool: str, prefix: str) -> str:
        """A script may call a tool that is not offered, as a real model sometimes does."""
        if tool in self.tools:
            return str(self.tools[tool]["name"])
        return tool if tool.startswith("mcp__") or tool[:1].isupper() else prefix + tool
