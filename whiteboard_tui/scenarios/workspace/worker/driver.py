"""Plays a workspace's turns on the runtime, with the sessions that they ask for."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import claude_agent_sdk as sdk

from whiteboard_tui.engine import events, json_names
from whiteboard_tui.engine.conversation import Conversation
from whiteboard_tui.engine.environment import RUNTIME_VARIABLES
from whiteboard_tui.engine.setup import ENTRY, SourceFile
from whiteboard_tui.engine.worker.drivers.options import environment
from whiteboard_tui.engine.worker.drivers.sdk import SdkDriver, explaining_failure
from whiteboard_tui.engine.worker.fence import observers
from whiteboard_tui.engine.worker.loader import defined, load
from whiteboard_tui.engine.worker.prints import capture_prints
from whiteboard_tui.engine.worker.registrations import declared
from whiteboard_tui.engine.worker.slot import RunSlot
from whiteboard_tui.engine.worker.watch import Watcher, checked
from whiteboard_tui.errors import CodeError
from whiteboard_tui.scenarios.workspace.script import Turn
from whiteboard_tui.scenarios.workspace.setup import WorkspaceSetup
from whiteboard_tui.scenarios.workspace.worker.isolation import isolate

POLL_SECONDS = 0.05


class WorkspaceDriver(SdkDriver):
    def __init__(self, slot: RunSlot, setup: WorkspaceSetup, begin_turn: Callable[[int], None]) -> None:
        super().__init__(slot)
        self._setup, self._begin_turn = setup, begin_turn
        self._sessions: list[str] = []
        """The session of each turn so far."""

    async def open(self) -> None:
        slot = self.slot
        if self._setup.handwritten:
            capture_prints(slot.recorder)
        self._settings = isolate(slot)
        self._module = load(slot.project / ENTRY, slot.project, {})
        self._watcher = Watcher(slot, vars(self._module))
        slot.emit(declared(ENTRY, self._own(self._setup.script.turns[0]), {}, slot.project, slot.home))

    async def converse(self, conversation: Conversation) -> events.Ended:
        with explaining_failure(self._stderr_lines):
            for number, turn in enumerate(self._setup.script.turns, 1):
                result = await self._play(number, turn)
        return events.Ended(
            reason=result.terminal_reason or "completed", detail="; ".join(result.errors or ())
        )

    async def _play(self, number: int, turn: Turn) -> sdk.ResultMessage:
        for path, text in turn.write.items():
            self.slot.write(SourceFile(path=path, text=text))
        self._begin_turn(number)
        if number == 1 or turn.session != "same":
            await self._start_session(turn)
        if turn.mode:
            await self._client.set_permission_mode(turn.mode)
        self.slot.emit(events.Said(who=json_names.USER, text=turn.user))
        await self._client.query(turn.user)
        result = await self._result()
        self._sessions.append(result.session_id)
        output = result.structured_output
        self.slot.emit(
            events.TurnEnded(
                session=result.session_id,
                subtype=result.subtype,
                stop_reason=result.stop_reason or "",
                output="" if output is None else json.dumps(output, ensure_ascii=False),
            )
        )
        return result

    async def _start_session(self, turn: Turn) -> None:
        if self._sessions:
            # A clean stop, so that the transcript is on disk. After an error result it exits with 1.
            with suppress(sdk.ClaudeSDKError):
                await self._client.disconnect()
        earlier = self._sessions[turn.of_turn - 1] if turn.session in ("resume", "fork") else None
        await self._connect(replace(self._options(turn), resume=earlier, fork_session=turn.session == "fork"))
        while self._setup.needs.mcp_config and await self._servers_are_starting():
            await asyncio.sleep(POLL_SECONDS)

    async def _servers_are_starting(self) -> bool:
        return any(
            each["status"] == "pending" for each in (await self._client.get_mcp_status())["mcpServers"]
        )

    def _own(self, turn: Turn) -> sdk.ClaudeAgentOptions:
        example = f"{turn.options} = ClaudeAgentOptions(...)"
        own: sdk.ClaudeAgentOptions = defined(self._module, turn.options, sdk.ClaudeAgentOptions, example)
        return own

    def _options(self, turn: Turn) -> sdk.ClaudeAgentOptions:
        slot, needs, own = self.slot, self._setup.needs, self._own(turn)
        wanted = own.tools if isinstance(own.tools, list) else list(needs.tools)
        tools = ["Agent" if tool == "Task" else tool for tool in wanted]
        if undeclared := [tool for tool in tools if tool not in needs.tools]:
            raise CodeError(f"{ENTRY} offers {undeclared[0]}, which is not among this setup's `needs.tools`.")
        folder = (slot.project / (own.cwd or "")).resolve()
        if not (folder.is_relative_to(slot.project) and folder.is_dir()):
            raise CodeError(f"The cwd in {ENTRY} must be a folder inside the project.")
        hooks = self._watcher.hooks(checked(own.hooks))
        for event, observer in observers(slot).items():
            hooks.setdefault(event, []).append(observer)
        servers = own.mcp_servers if isinstance(own.mcp_servers, dict) else {}
        variables = {name: value for name, value in own.env.items() if not RUNTIME_VARIABLES.search(name)}
        variables |= environment(slot) | {"CLAUDE_CODE_DISABLE_BUNDLED_SKILLS": "1"}
        if needs.claude_md:
            del variables["CLAUDE_CODE_DISABLE_CLAUDE_MDS"]
        return replace(
            own,
            tools=tools,
            hooks=hooks,
            can_use_tool=own.can_use_tool and self._watcher.permission(own.can_use_tool),
            mcp_servers={name: server for name, server in servers.items() if server.get("type") == "sdk"},
            strict_mcp_config=not needs.mcp_config,
            permission_mode=own.permission_mode or "default",
            settings=json.dumps(self._settings),
            cwd=folder,
            add_dirs=[],
            plugins=[],
            env=variables,
            extra_args={},
            include_hook_events=True,
            forward_subagent_text=True,
            verbatim_prompts=False,
            stderr=self._stderr_lines.append,
        )
