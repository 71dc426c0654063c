"""A dry run of the user's own hooks: the call is proposed for real, and can never be approved."""

import asyncio
import json
import time
from collections import defaultdict
from dataclasses import replace
from typing import Any

import claude_agent_sdk as sdk

from whiteboard_tui.engine import events
from whiteboard_tui.engine.call import gather
from whiteboard_tui.engine.conversation import Conversation
from whiteboard_tui.engine.hook_run import HookRun
from whiteboard_tui.engine.setup import DRY_RUN_REASON, DryRun
from whiteboard_tui.engine.worker.drivers.options import environment, options_of
from whiteboard_tui.engine.worker.drivers.sdk import SdkDriver
from whiteboard_tui.engine.worker.drivers.survey import READ_ONLY
from whiteboard_tui.engine.worker.drivers.user_options import load_user_file
from whiteboard_tui.engine.worker.fence import decision
from whiteboard_tui.engine.worker.match_reporters import marker, match_reporters
from whiteboard_tui.engine.worker.registrations import declared_callbacks
from whiteboard_tui.engine.worker.watch import Watcher, checked

EDITED_FILE = {"Edit": "file_path", "Write": "file_path", "NotebookEdit": "notebook_path"}
MAX_WAIT = 4000
"""Seconds. Longer than any --timeout, because a callback that times out blocks the call."""


class CheckDriver(SdkDriver):
    def prepare(self) -> tuple[sdk.ClaudeAgentOptions, Watcher, events.Loaded]:
        slot, dry_run = self.slot, self.slot.setup.dry_run
        assert dry_run
        module = load_user_file(slot) if dry_run.python else None
        own = options_of(module) if module else sdk.ClaudeAgentOptions()
        watcher = Watcher(slot, vars(module) if module else {})
        callbacks = tuple(declared_callbacks(slot.setup.title, own))
        self._entries = (*callbacks, *dry_run.hooks)
        self._running = [None if n in dry_run.not_run else hook for n, hook in enumerate(self._entries)]

        settings = slot.home / ".claude" / "settings.json"
        settings.write_text(json.dumps(_settings(dry_run, len(callbacks))), encoding="utf-8")
        hooks = [
            *_chosen(watcher.hooks(checked(own.hooks)), dry_run),
            *match_reporters(slot.recorder, self._as_guards(dry_run)).get("PreToolUse", []),
            sdk.HookMatcher(hooks=[self._ask], on_failure="block", timeout=MAX_WAIT),
        ]
        names = {call.tool for conversation in slot.setup.conversations for call in conversation.calls}
        only_names = {"CLAUDE_AGENT_SDK_MCP_NO_PREFIX": "1"} if dry_run.step == "matchers" else {}
        options = sdk.ClaudeAgentOptions(
            system_prompt="A dry run.",
            tools=list(dry_run.built_ins),
            mcp_servers=_empty_tools(names, any_name=bool(only_names)),
            strict_mcp_config=True,
            permission_mode="default",
            hooks={"PreToolUse": hooks},
            can_use_tool=self._refuse,
            # That source is our file in the throwaway folder, so no hook but these can run.
            # A file given with --settings would not do: there, identical commands are merged differently.
            setting_sources=["user"],
            cwd=slot.project,
            env=environment(slot) | READ_ONLY | dry_run.environment | only_names,
            extra_args={"no-session-persistence": None},
            include_hook_events=True,
        )
        return options, watcher, events.Loaded()

    def _as_guards(self, dry_run: DryRun) -> list[events.Registration]:
        """A hook that does not run still has its matcher tried, to see whether it matches the call."""
        unrun = {"event": "PreToolUse", "type": "command"}
        return [
            hook.model_copy(update=unrun | {"matcher": dry_run.matchers.get(number, hook.matcher)})
            if number in dry_run.not_run and hook.event in ("PreToolUse", "PermissionRequest")
            else hook
            for number, hook in enumerate(self._entries)
        ]

    async def before_turn(self, conversation: Conversation) -> None:
        if (dry_run := self.slot.setup.dry_run) and dry_run.permissions:
            rules = {"deny": [], "ask": [], **dry_run.permissions[self.slot.recorder.conversation]}
            await self.connection.request("apply_flag_settings", settings={"permissions": rules})
        # The runtime refuses to change a file that the model has not read, and a model would have read it.
        for call in conversation.calls:
            if isinstance(path := call.input.get(EDITED_FILE.get(call.tool, "")), str):
                await self.connection.request("seed_read_state", path=path, mtime=time.time_ns() // 10**6)

    async def _ask(self, given: Any, call: str | None, _: Any) -> Any:
        """An ask outranks every allow, and sends whatever no hook or rule has stopped to `_refuse`.

        It answers last, because the runtime discards the rewrite in an allow that comes after an ask.
        """
        self.slot.emit(events.Reached(call=call or "", input=given))
        began, idle = time.monotonic(), 0
        while waiting := [hook for hook in self._hooks(call) if not (hook.answer or hook.in_background)]:
            await asyncio.sleep(0.005 if time.monotonic() - began < 0.2 else 0.05)
            # A command that turns itself async may never be reported, so see whether any still runs.
            commands = time.monotonic() - began > 0.5 and all(h.started.type == "command" for h in waiting)
            idle = idle + 1 if commands and not self.connection.commands() else 0
            if idle == 10:
                break
        if any("updatedInput" in hook.specific for hook in self._hooks(call)):
            await asyncio.sleep(0.1)  # the runtime reports an answer just before it acts on it
        return decision("ask", DRY_RUN_REASON)

    def _hooks(self, call_id: str | None) -> list[HookRun]:
        calls, _ = gather(self.slot.recorder.trace, self._running)
        return [hook for call in calls if call.id == call_id for hook in call.before]

    async def _refuse(self, _: str, arguments: events.Json, context: Any) -> sdk.PermissionResultDeny:
        request = self.slot.recorder.permission_requests.get(context.tool_use_id, {})
        cleared = events.Cleared(
            call=context.tool_use_id,
            input=arguments,
            reason=context.decision_reason or "",
            reason_type=request.get("decision_reason_type", ""),
        )
        self.slot.emit(cleared)
        return sdk.PermissionResultDeny(message=DRY_RUN_REASON)


def _settings(dry_run: DryRun, first: int) -> events.Json:
    groups = [
        {**hook.beside_matcher, "matcher": hook.matcher or "", "hooks": [hook.entry]}
        for number, hook in enumerate(dry_run.hooks, first)
        if hook.event == "PreToolUse" and number not in dry_run.not_run
    ]
    groups += [
        marker(number, hook)
        for number, hook in enumerate(dry_run.hooks, first)
        if hook.event == "PreToolUse"
        and number not in dry_run.not_run
        and isinstance(hook.entry.get("if"), str)
    ]
    rules: events.Json = {"permissions": {}} if dry_run.permissions else {}
    return {**dry_run.settings, **rules, "hooks": {"PreToolUse": groups}}


def _chosen(hooks: dict[Any, list[sdk.HookMatcher]], dry_run: DryRun) -> list[sdk.HookMatcher]:
    """The user's PreToolUse callbacks, each in its own group so that its matcher can be replaced."""
    every = [(event, each, hook) for event, groups in hooks.items() for each in groups for hook in each.hooks]
    return [
        replace(each, matcher=dry_run.matchers.get(number, each.matcher), hooks=[hook])
        for number, (event, each, hook) in enumerate(every)
        if event == "PreToolUse" and number not in dry_run.not_run
    ]


def _empty_tools(names: set[str], any_name: bool) -> dict[str, Any]:
    """A tool that does nothing for each MCP tool, or with `any_name` for every name."""

    async def nothing(_: events.Json) -> events.Json:
        return {"content": []}

    stubs = defaultdict(list)
    for name in sorted(names):
        if any_name or name.startswith("mcp__"):
            server, tool = ("names", name) if any_name else name.split("__", 2)[1:]
            stubs[server].append(sdk.SdkMcpTool(tool, tool, {"type": "object", "properties": {}}, nothing))
    return {server: sdk.create_sdk_mcp_server(server, tools=tools) for server, tools in stubs.items()}
