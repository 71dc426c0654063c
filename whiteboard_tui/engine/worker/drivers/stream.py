"""Turns the SDK's messages into trace events."""

from typing import Any

import claude_agent_sdk as sdk

from whiteboard_tui.engine import events
from whiteboard_tui.engine.worker.recorder import Recorder
from whiteboard_tui.engine.worker.standin.view import text_of

LAYERS: dict[str, events.Layer] = {"rule": "rule", "subcommandResults": "rule", "hook": "hook"}
LONGEST_OUTPUT = 8000


class Stream:
    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        self._started = False

    def record(self, message: sdk.Message) -> None:
        if isinstance(message, sdk.SystemMessage):
            if event := self._system(message.subtype, message.data):
                self._recorder.emit(event)
        elif isinstance(message, sdk.AssistantMessage | sdk.UserMessage) and isinstance(
            message.content, list
        ):
            for block in message.content:
                if event := self._block(block, message):
                    self._recorder.emit(event)

    def _block(self, block: Any, message: sdk.AssistantMessage | sdk.UserMessage) -> events.Event | None:
        agent = message.parent_tool_use_id
        if isinstance(block, sdk.ToolUseBlock):
            return events.Proposed(call=block.id, tool=block.name, input=block.input, agent=agent)
        if isinstance(block, sdk.ToolResultBlock):
            text = text_of(block.content)[:LONGEST_OUTPUT]
            return events.Returned(call=block.tool_use_id, text=text, is_error=bool(block.is_error))
        if (
            isinstance(block, sdk.TextBlock)
            and isinstance(message, sdk.AssistantMessage)
            and not message.error
        ):
            return events.Said(who="blob", text=block.text, agent=agent)
        return None

    def _system(self, subtype: str, data: events.Json) -> events.Event | None:
        match subtype:
            case "init" if not self._started:
                self._started = True
                tools = ["Agent" if tool == "Task" else tool for tool in data["tools"]]
                return events.Started(
                    runtime=data["claude_code_version"], tools=tuple(tools), model=data["model"]
                )
            case "hook_started":
                event, _, tool = data["hook_name"].partition(":")
                call = self._recorder.open_call(tool, ran=event.startswith("Post"))
                call = call or self._recorder.open_call(tool)
                return events.HookStarted(hook=data["hook_id"], call=call, event=event, type="command")
            case "hook_response":
                return events.HookAnswered(
                    hook=data["hook_id"],
                    exit_code=data.get("exit_code"),
                    stdout=data["stdout"][:LONGEST_OUTPUT],
                    stderr=data["stderr"][:LONGEST_OUTPUT],
                    timed_out=data["outcome"] == "cancelled",
                    rejected=data["outcome"] == "error" and data.get("exit_code") != 2,
                )
            case "permission_denied":
                layer = LAYERS.get(data.get("decision_reason_type", ""), "mode")
                call = data["tool_use_id"]
                return events.PermissionDecided(
                    call=call, layer=layer, allowed=False, message=data["message"]
                )
            case "task_started" if "prompt" in data:
                return events.Delegated(
                    call=data["tool_use_id"], name=data["subagent_type"], brief=data["prompt"]
                )
            case "informational" if tag := data.get("tag"):
                failed = self._recorder.last_hooked if tag == "hook_callback_failed" else None
                call = data.get("hook_no_verdict", {}).get("tool_use_id", failed)
                return events.Notice(tag=tag, text=data["content"], call=call)
        return None
