"""Turns the runtime's messages into trace events, in the order that it wrote them."""

import re
from collections.abc import Callable, Iterator

from whiteboard_tui.engine import events, json_names
from whiteboard_tui.engine.json_text import as_list, as_object
from whiteboard_tui.engine.worker.drivers.problems import problems_in_notice
from whiteboard_tui.engine.worker.match_reporters import marked_entry
from whiteboard_tui.engine.worker.model.view import text_of
from whiteboard_tui.engine.worker.recorder import Recorder

LAYERS: dict[str, events.Layer] = {"rule": "rule", "subcommandResults": "rule", "hook": "hook"}
REFUSERS: dict[str, events.Layer] = {
    "hook": "hook",
    "host_unanswered_before_run": "hook",
    "rule": "rule",
    "dont_ask": "mode",
    "target_unavailable": "tool list",
}
APPROVERS: dict[str, events.Approver] = {"hook": "hook", "rule": "rule", "mode": "mode"}
MAX_OUTPUT = 8000


class Stream:
    def __init__(self, recorder: Recorder, callback: Callable[[str], object]) -> None:
        self._recorder, self._callback = recorder, callback
        self._started = False
        self.muted = False

    def record(self, message: events.Json) -> None:
        if self.muted:
            return
        match message.get("type"):
            case "system":
                if event := self._system(message):
                    self._recorder.emit(event)
            case "assistant" | "user":
                for event in self._blocks(message):
                    self._recorder.emit(event)
            case "control_request":
                self._request(message["request"])

    def _request(self, request: events.Json) -> None:
        if request["subtype"] == "can_use_tool":
            self._recorder.permission_requests[request["tool_use_id"]] = request
        elif request["subtype"] == "mcp_message" and request["message"].get("method") == "tools/call":
            given = request["message"]["params"]
            call = as_object(given.get("_meta")).get("claudecode/toolUseId", "")
            self._recorder.delivered[call] = as_object(given.get("arguments"))

    def _blocks(self, message: events.Json) -> Iterator[events.Event]:
        agent = message.get("parent_tool_use_id")
        details = {each["id"]: each for each in as_list(message.get("tool_result_meta"))}
        for block in as_list(message["message"].get("content")):
            if block["type"] == "tool_use":
                yield events.Proposed(call=block["id"], tool=block["name"], input=block["input"], agent=agent)
            elif block["type"] == "tool_result":
                result = _result(block, details.get(block["tool_use_id"], {}))
                if not result.is_error:
                    self._recorder.tool_answered(result.call, result.text)
                yield result
            elif block["type"] == "text" and message["type"] == "assistant" and not message.get("error"):
                yield events.Said(who=json_names.MODEL, text=block["text"], agent=agent)

    def _system(self, data: events.Json) -> events.Event | None:
        match data.get("subtype"):
            case "init" if not self._started:
                self._started = True
                tools = ["Agent" if tool == "Task" else tool for tool in data["tools"]]
                return events.Started(
                    runtime=data["claude_code_version"], tools=tuple(tools), model=data["model"]
                )
            case "hook_started":
                event, _, tool = data["hook_name"].partition(":")
                call = self._recorder.call_for_command(tool, after_tool=event.startswith("Post"))
                return events.HookStarted(hook=data["hook_id"], call=call, event=event, type="command")
            case "hook_response":
                return self._response(data)
            case "permission_denied":
                layer = LAYERS.get(data.get("decision_reason_type", ""), "mode")
                call = data["tool_use_id"]
                return events.PermissionDecided(
                    call=call, layer=layer, allowed=False, message=data["message"]
                )
            case "task_started" if "prompt" in data:
                return events.Delegated(
                    call=data.get("tool_use_id", ""), name=data["subagent_type"], brief=data["prompt"]
                )
            case "compact_boundary":
                return events.Compacted()
            case "informational" if tag := data.get("tag"):
                return self._notice(tag, data)
        return None

    def _response(self, data: events.Json) -> events.Event:
        hook = data["hook_id"]
        if (entry := marked_entry(data["stdout"])) is not None:
            return events.Matched(call=self._recorder.call_of(hook) or "", entry=entry, marker=hook)
        return events.HookAnswered(
            hook=hook,
            exit_code=data.get("exit_code"),
            stdout=data["stdout"][:MAX_OUTPUT],
            stderr=data["stderr"][:MAX_OUTPUT],
            timed_out=data["outcome"] == "cancelled",
            rejected=data["outcome"] == "error" and data.get("exit_code") != 2,
        )

    def _notice(self, tag: str, data: events.Json) -> events.Notice:
        text = data["content"]
        if tag == "settings_not_in_effect":
            return events.Notice(tag=tag, text=text, problems=tuple(problems_in_notice(text)))
        if tag == "hook_callback_failed" and (callback_id := re.search(r"\bhook_\d+", text)):
            run = self._recorder.last_run_of(self._callback(callback_id[0]))
            return events.Notice(tag=tag, text=text, call=run and run.call, hook=run and run.hook)
        return events.Notice(tag=tag, text=text, call=data.get("hook_no_verdict", {}).get("tool_use_id"))


def _result(block: events.Json, details: events.Json) -> events.Returned:
    """`details` is the runtime's record of the call. A hook can write a result's text, but not this."""
    decision = as_object(details.get("permission_decision"))
    accepted = decision.get("decision") == "accept"
    reasons = (
        details.get("refused_by"),
        details.get("call_ended"),
        details.get("input_invalid") and "input_invalid",
        as_object(details.get("file_refusal")).get("reason"),
        as_object(details.get("remedy")).get("kind"),
    )
    reason = "" if accepted else next(filter(None, reasons), "")
    approver = APPROVERS.get(decision.get("reason_type", ""), "")
    if decision.get("source", "").startswith("user"):
        approver = "can_use_tool"
    return events.Returned(
        call=block["tool_use_id"],
        text=text_of(block.get("content"))[:MAX_OUTPUT],
        is_error=bool(block.get("is_error")),
        accepted=accepted,
        approved_by=approver if accepted else "",
        refused_by=REFUSERS.get(reason, "unknown" if details.get("refused_by") else None),
        reason=reason,
        input_changed=bool(details.get("input_changed")),
    )
