"""Adapts a setup's `options` for a run: callbacks are recorded, files are fenced, and the model is local."""

from dataclasses import replace
from types import ModuleType
from typing import Any

from claude_agent_sdk import ClaudeAgentOptions

from whiteboard_tui.engine import events
from whiteboard_tui.engine.json_text import as_object, parsed
from whiteboard_tui.engine.setup import ENTRY
from whiteboard_tui.engine.worker.drivers.api_failures import RETRY_SETTINGS
from whiteboard_tui.engine.worker.fence import BUILT_INS, observers
from whiteboard_tui.engine.worker.loader import defined, load
from whiteboard_tui.engine.worker.match_reporters import match_reporters
from whiteboard_tui.engine.worker.prints import capture_prints
from whiteboard_tui.engine.worker.registrations import declared
from whiteboard_tui.engine.worker.slot import RunSlot
from whiteboard_tui.engine.worker.watch import Watcher, checked

SOURCES = {
    "~/.claude/settings.json": "user",
    ".claude/settings.json": "project",
    ".claude/settings.local.json": "local",
}
"""In the order in which the runtime reads them."""


def options_of(module: ModuleType) -> ClaudeAgentOptions:
    options: ClaudeAgentOptions = defined(
        module, "options", ClaudeAgentOptions, "options = ClaudeAgentOptions(...)"
    )
    return options


def environment(slot: RunSlot) -> dict[str, str]:
    offline = {"ANTHROPIC_BASE_URL": slot.model_url, "ANTHROPIC_API_KEY": "offline-placeholder"}
    return {
        **({} if slot.setup.live else offline),
        "HOME": str(slot.home),
        "CLAUDE_CONFIG_DIR": str(slot.home / ".claude"),
        "CLAUDE_CODE_TMPDIR": str(slot.root),
        **(RETRY_SETTINGS if slot.setup.live else {"CLAUDE_CODE_MAX_RETRIES": "0"}),
        # No settings file may send the model's traffic elsewhere.
        "CLAUDE_CODE_PROVIDER_MANAGED_BY_HOST": "1",
        # The temporary folder may be inside a folder that has an unrelated CLAUDE.md.
        "CLAUDE_CODE_DISABLE_CLAUDE_MDS": "1",
        "CLAUDE_CODE_DISABLE_AUTO_MEMORY": "1",
    }


def prepare(slot: RunSlot) -> tuple[ClaudeAgentOptions, Watcher, events.Loaded]:
    setup = slot.setup
    if setup.handwritten:
        capture_prints(slot.recorder)
    module = load(slot.project / ENTRY, slot.project, slot.backend.modules)
    own, watcher = options_of(module), Watcher(slot, vars(module))
    settings = {path: file.text for path in SOURCES for file in setup.files if file.path == path}
    sources = own.setting_sources if own.setting_sources is not None else list(SOURCES.values())
    unread = tuple(path for path in settings if SOURCES[path] not in sources)
    loaded = declared(ENTRY, own, settings, slot.project, slot.home).model_copy(update={"unread": unread})

    wanted = own.tools if isinstance(own.tools, list) else BUILT_INS
    tools = [tool for tool in wanted if tool in BUILT_INS and not setup.live]
    hooks = watcher.hooks(checked(own.hooks))
    if tools or settings:
        for event, observer in observers(slot).items():
            hooks.setdefault(event, []).append(observer)
    for event, matchers in match_reporters(slot.recorder, loaded.hooks).items():
        hooks.setdefault(event, []).extend(matchers)
    servers = own.mcp_servers if isinstance(own.mcp_servers, dict) else {}
    read = [as_object(parsed(text)) for path, text in settings.items() if path not in unread]
    names_a_mode = any("defaultMode" in as_object(each.get("permissions")) for each in read)
    live: dict[str, Any] = (
        {"model": setup.live.model, "max_budget_usd": setup.live.budget_usd} if setup.live else {}
    )
    options = replace(
        own,
        tools=tools,
        hooks=hooks,
        can_use_tool=own.can_use_tool and watcher.permission(own.can_use_tool),
        mcp_servers={name: server for name, server in servers.items() if server.get("type") == "sdk"},
        strict_mcp_config=True,
        permission_mode=own.permission_mode or (None if names_a_mode else "default"),
        cwd=slot.project,
        add_dirs=[],
        env=environment(slot),
        extra_args={},
        include_hook_events=True,
        forward_subagent_text=True,
        verbatim_prompts=False,
        **live,
    )
    return options, watcher, loaded
