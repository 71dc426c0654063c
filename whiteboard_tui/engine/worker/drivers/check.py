"""A dry run of the user's own hooks: the call is proposed for real, and can never be approved."""

import os
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

import claude_agent_sdk as sdk

from whiteboard_tui.content import read_text
from whiteboard_tui.engine import events
from whiteboard_tui.engine.dry_run import DRY_RUN
from whiteboard_tui.engine.worker.drivers.defuse import NEEDS_MORE_THAN_A_SHELL, REDIRECTS, defuse
from whiteboard_tui.engine.worker.drivers.options import environment, options_of
from whiteboard_tui.engine.worker.drivers.sdk import SdkDriver
from whiteboard_tui.engine.worker.fence import decision
from whiteboard_tui.engine.worker.loader import load
from whiteboard_tui.engine.worker.prints import capture_prints
from whiteboard_tui.engine.worker.registrations import declared
from whiteboard_tui.engine.worker.watch import Watcher, checked

PROJECT_SETTINGS = ".claude/settings.json"
SET_ASIDE = (
    *("can_use_tool", "permission_mode", "allowed_tools", "tools", "mcp_servers", "agents"),
    *("plugins", "env", "cwd", "sandbox", "extra_args"),
)
"""Options that bear on a call, and that a dry run leaves out."""


class CheckDriver(SdkDriver):
    def prepare(self) -> tuple[sdk.ClaudeAgentOptions, Watcher, events.Loaded]:
        lane, original = self.lane, self.lane.setup.original
        assert original
        file = Path(original.file)
        own, namespace = self._load(file) if original.is_python else (sdk.ClaudeAgentOptions(), {})
        watcher, hooks = Watcher(lane, namespace), checked(own.hooks)
        texts, unread = self._settings(own) if original.is_python else ({file.name: read_text(file)}, ())
        unchecked = _unchecked(own, lane.project) if original.is_python else _siblings(file)

        # The copies stand in as user and flag settings, so the project's own are never loaded.
        slots = [lane.home / ".claude" / "settings.json", lane.root / "flag-settings.json"]
        overrides = None
        for (name, text), slot in zip(texts.items(), slots, strict=False):
            copy = defuse(text, lane.project)
            slot.write_text(copy.text, encoding="utf-8")
            lane.masks[str(slot)] = name
            unchecked += copy.unchecked
            overrides = str(slot) if slot is slots[1] else overrides
            if not copy.defused:
                overrides = '{"disableAllHooks": true}'
                break

        built_ins, servers = self._tools()
        guards = watcher.hooks({"PreToolUse": hooks.get("PreToolUse", [])})["PreToolUse"]
        options = sdk.ClaudeAgentOptions(
            system_prompt="A dry run.",
            tools=built_ins,
            mcp_servers=servers,
            strict_mcp_config=True,
            disallowed_tools=own.disallowed_tools,
            permission_mode="default",
            hooks={"PreToolUse": [*guards, sdk.HookMatcher(hooks=[self._ask], on_failure="block")]},
            can_use_tool=self._refuse,
            setting_sources=["user"],
            settings=overrides,
            cwd=lane.project,
            env=environment(lane) | original.environment,
            extra_args={"no-session-persistence": None},
            include_hook_events=True,
        )
        loaded = declared(
            file.name, sdk.ClaudeAgentOptions(hooks=own.hooks, disallowed_tools=own.disallowed_tools), texts
        )
        tried = tuple(hook for hook in loaded.hooks if hook.type not in NEEDS_MORE_THAN_A_SHELL)
        details = {"hooks": tried, "unread": unread, "unchecked": tuple(unchecked)}
        return options, watcher, loaded.model_copy(update=details)

    async def _ask(self, given: Any, call: str | None, _: Any) -> Any:
        """An ask outranks every allow, and sends whatever no hook or rule has stopped to `_refuse`."""
        self.lane.emit(events.Reached(call=call or "", input=given))
        return decision("ask", DRY_RUN)

    async def _refuse(self, _: str, arguments: events.Json, context: Any) -> sdk.PermissionResultDeny:
        self.lane.emit(
            events.Cleared(call=context.tool_use_id, input=arguments, reason=context.decision_reason or "")
        )
        return sdk.PermissionResultDeny(message=DRY_RUN)

    def _load(self, file: Path) -> tuple[sdk.ClaudeAgentOptions, dict[str, Any]]:
        lane, ours = self.lane, dict(os.environ)
        assert lane.setup.original
        capture_prints(lane.recorder)
        os.chdir(lane.project)
        os.environ.update(lane.setup.original.environment)
        sys.path[:0] = [str(file.parent), str(lane.project)]
        module = load(file, lane.project, None if file.with_name("shop.py").exists() else lane.shop)
        # The file may have loaded a .env of its own, and the SDK would hand that to the runtime.
        for name in [name for name in os.environ if REDIRECTS.search(name)]:
            del os.environ[name]
        os.environ.update({name: value for name, value in ours.items() if REDIRECTS.search(name)})
        return options_of(module), vars(module)

    def _settings(self, own: sdk.ClaudeAgentOptions) -> tuple[dict[str, str], tuple[str, ...]]:
        """The settings that `own` brings into play, by name, and those that are there but left out."""
        texts, unread = {}, []
        if (path := self.lane.project / PROJECT_SETTINGS).is_file():
            if own.setting_sources is None or "project" in own.setting_sources:
                texts[PROJECT_SETTINGS] = read_text(path)
            elif not own.hooks:
                unread.append(PROJECT_SETTINGS)
        if given := str(own.settings or "").strip():
            texts["options.settings"] = (
                given if given.startswith("{") else read_text(self.lane.project / given)
            )
        return texts, tuple(unread)

    def _tools(self) -> tuple[list[str], dict[str, Any]]:
        """The built-in tools to offer, and an empty stand-in for each MCP tool."""

        async def nothing(_: events.Json) -> events.Json:
            return {"content": []}

        names = sorted({call.tool for customer in self.lane.setup.cast for call in customer.calls})
        stubs = defaultdict(list)
        for name in names:
            if name.startswith("mcp__"):
                _, server, tool = name.split("__", 2)
                stubs[server].append(
                    sdk.SdkMcpTool(tool, tool, {"type": "object", "properties": {}}, nothing)
                )
        servers = {server: sdk.create_sdk_mcp_server(server, tools=tools) for server, tools in stubs.items()}
        return [name for name in names if not name.startswith("mcp__")], servers


def _unchecked(own: sdk.ClaudeAgentOptions, project: Path) -> list[str]:
    found = [name for name in SET_ASIDE if getattr(own, name)]
    found += [f"{event} callbacks" for event in own.hooks or {} if event != "PreToolUse"]
    sources = ("user", "local") if own.setting_sources is None else own.setting_sources
    found += ["your user settings"] if "user" in sources else []
    local = "local" in sources and (project / ".claude/settings.local.json").exists()
    return found + ([".claude/settings.local.json"] if local else [])


def _siblings(file: Path) -> list[str]:
    """The other settings file that the runtime would read beside this one."""
    others = [file.with_name(name) for name in ("settings.json", "settings.local.json")]
    return [other.name for other in others if file in others and other != file and other.exists()]
