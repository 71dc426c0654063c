"""Answers one slot's requests: as the agent, as a subagent, or as the judge of a prompt-type hook."""

import json
from collections.abc import Callable
from itertools import count
from pathlib import Path

from whiteboard_tui.engine import events
from whiteboard_tui.engine.conversation import ScriptedCall
from whiteboard_tui.engine.json_text import parsed
from whiteboard_tui.engine.setup import Setup
from whiteboard_tui.engine.worker.backend import Backend
from whiteboard_tui.engine.worker.model import exact
from whiteboard_tui.engine.worker.model.view import Reply, View, blocks_of, text_of
from whiteboard_tui.engine.worker.recorder import Recorder


class BadRequest(Exception):
    """The real API would answer 400. The scripted model does the same."""


class ScriptedModel:
    def __init__(self, setup: Setup, project: Path, recorder: Recorder, backend: Backend) -> None:
        self._setup, self._recorder, self._backend = setup, recorder, backend
        self._project = None if setup.dry_run else project
        self._numbers = count(1)
        self._asked: Callable[[events.Json], None] = lambda _: None
        self._answered: Callable[[list[events.Json]], None] = lambda _: None
        self.begin(())

    def begin(self, script: tuple[ScriptedCall, ...]) -> None:
        self._script = script
        self._briefs: list[str] = []

    def observe(
        self, asked: Callable[[events.Json], None], answered: Callable[[list[events.Json]], None]
    ) -> None:
        self._asked, self._answered = asked, answered

    async def respond(self, request: events.Json, agent_id: str) -> tuple[list[events.Json], str]:
        """The reply's blocks, and its stop reason."""
        reply = await self._backend.receive(request, agent_id)
        blocks = self.answer(request, reply)
        usual = "tool_use" if any(block["type"] == "tool_use" for block in blocks) else "end_turn"
        return blocks, (reply.stop_reason if reply else "") or usual

    def answer(self, request: events.Json, reply: Reply | None = None) -> list[events.Json]:
        self._asked(request)
        if self._setup.driver == "dispatcher":
            _require_tool_results(request["messages"])
        view = View(request)
        if reply is None:
            reply = self._judge(view) if "format" in request.get("output_config", {}) else self._act(view)
        self._briefs += [
            arguments["prompt"]
            for tool, arguments in reply.calls
            if tool == "Agent" and "prompt" in arguments
        ]
        blocks: list[events.Json] = [{"type": "text", "text": reply.text}] if reply.text else []
        for tool, arguments in reply.calls:
            call = f"toolu_{next(self._numbers):02}"
            name = view.full_name(tool, self._backend.tool_prefix)
            blocks.append({"type": "tool_use", "id": call, "name": name, "input": arguments})
        self._answered(blocks)
        return blocks

    def _act(self, view: View) -> Reply:
        script = self._script
        if brief := next((brief for brief in self._briefs if brief in view.latest), None):
            script = next((call.calls for call in script if call.input.get("prompt") == brief), ())
            if not view.steps:
                conversation = [m for m in view.request["messages"] if m["role"] != "system"]
                text = "\n".join(text_of(blocks_of(message)) for message in conversation)
                self._recorder.emit(events.SubagentRead(text=text, system=view.system))
        return self._backend.reply(view) or exact.act(view, script, self._project)

    def _judge(self, view: View) -> Reply:
        rule, brace, rest = view.latest.partition("{")
        given = parsed(brace + rest) or {}
        hook = self._recorder.hook_started(given.get("tool_use_id"), "prompt", "prompt hook", given)
        verdict = self._backend.judge(rule, given.get("tool_input", {}))
        self._recorder.emit(events.HookAnswered(hook=hook, output=verdict))
        return Reply(json.dumps(verdict))


def _require_tool_results(messages: list[events.Json]) -> None:
    for message, following in zip(messages, [*messages[1:], {"content": []}], strict=True):
        answered = {block.get("tool_use_id") for block in blocks_of(following)}
        calls = [block["id"] for block in blocks_of(message) if block["type"] == "tool_use"]
        if missing := [call for call in calls if call not in answered]:
            raise BadRequest(f"tool_use {', '.join(missing)} has no tool_result in the next message.")
