"""Records each request and answers it from the script. The worker imports this module by name."""

import asyncio
import json
from collections import Counter

from whiteboard_tui.engine import events
from whiteboard_tui.engine.worker.backend import Backend, Driver
from whiteboard_tui.engine.worker.model.view import ApiError, Reply, blocks_of, text_of
from whiteboard_tui.engine.worker.slot import RunSlot
from whiteboard_tui.scenarios.workspace.script import LEAD, SUMMARIZER, UNSCRIPTED, Speaker, ToolCall
from whiteboard_tui.scenarios.workspace.setup import WorkspaceSetup
from whiteboard_tui.scenarios.workspace.worker import sources
from whiteboard_tui.scenarios.workspace.worker.driver import WorkspaceDriver


class WorkspaceBackend(Backend):
    setup_type = WorkspaceSetup

    def __init__(self, slot: RunSlot) -> None:
        super().__init__(slot)
        assert isinstance(slot.setup, WorkspaceSetup)
        self._setup = slot.setup
        self._turn = 1
        self._answered: Counter[tuple[int, str]] = Counter()

    def driver(self) -> Driver | None:
        return (
            WorkspaceDriver(self.slot, self._setup, self._begin_turn) if self._setup.driver == "sdk" else None
        )

    def _begin_turn(self, number: int) -> None:
        self._turn, turn = number, self._setup.script.turns[number - 1]
        self.slot.emit(events.TurnStarted(session=turn.session, mode=turn.mode, written=tuple(turn.write)))

    async def receive(self, request: events.Json, agent_id: str) -> Reply:
        turn = self._setup.script.turns[self._turn - 1]
        if turn.compacts:
            self._record(request, SUMMARIZER)
            return Reply(f"<summary>\n{turn.summary}\n</summary>")
        agent_id = agent_id or sources.forked_skill(request)
        name, speaker = self._subagent(request) if agent_id else (LEAD, turn)
        self._record(request, name)
        scripted = speaker.reply_at(self._answered[self._turn, agent_id])
        self._answered[self._turn, agent_id] += 1
        await asyncio.sleep(scripted.seconds)
        if scripted.error:
            raise ApiError(scripted.error, scripted.text or "Internal server error")
        calls = [(call.tool, self._input(call)) for call in scripted.calls]
        reply = Reply(scripted.text, calls, scripted.stop_reason)
        if self._setup.driver == "dispatcher":
            self._note_results(request)
            self.slot.emit(
                events.TurnEnded(stop_reason=reply.stop_reason or ("tool_use" if calls else "end_turn"))
            )
        return reply

    def _subagent(self, request: events.Json) -> tuple[str, Speaker]:
        brief = text_of(blocks_of(request["messages"][0]))
        matching = (each for each in self._setup.script.subagents if each.match in brief)
        return next(((each.name, each) for each in matching), (UNSCRIPTED, Speaker()))

    def _record(self, request: events.Json, agent: str) -> None:
        self.slot.emit(
            events.Sent(
                agent=agent,
                turn=self._turn,
                parts=sources.split(request, self._setup.markers, self.slot.masks),
                tools=tuple(tool["name"] for tool in sources.visible_tools(request)),
                tool_choice=json.dumps(request["tool_choice"]) if "tool_choice" in request else "none",
            )
        )

    def _note_results(self, request: events.Json) -> None:
        """A setup's own loop runs its own tools, so a result that it sends back is the only sign of that."""
        for block in blocks_of(request["messages"][-1]):
            for call in self.slot.recorder.trace[:]:
                if isinstance(call, events.Proposed) and call.call == block.get("tool_use_id"):
                    output, failed = text_of(block.get("content")), bool(block.get("is_error"))
                    self.slot.recorder.tool_ran(call.call, call.input, output, failed)

    def _input(self, call: ToolCall) -> events.Json:
        project = json.dumps(self.slot.project.as_posix())[1:-1]
        given: events.Json = json.loads(
            (call.json_input or json.dumps(call.input)).replace("{project}", project)
        )
        # In the background, a subagent would outlive the turn that the script gives it.
        return given | {"run_in_background": False} if call.tool in ("Agent", "Task") else given


BACKEND = WorkspaceBackend
