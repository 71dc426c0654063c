"""For `check`: asks the runtime what it loads in a folder, in modes that run no hook, helper or server."""

import asyncio
import json
import re
import shutil
from pathlib import Path

import claude_agent_sdk as sdk

from whiteboard_tui.engine import events
from whiteboard_tui.engine.conversation import Conversation
from whiteboard_tui.engine.json_text import as_list
from whiteboard_tui.engine.setup import DryRun
from whiteboard_tui.engine.worker.drivers.connection import Connection
from whiteboard_tui.engine.worker.drivers.options import environment, options_of
from whiteboard_tui.engine.worker.drivers.problems import problems_in_log
from whiteboard_tui.engine.worker.drivers.sdk import explaining_failure
from whiteboard_tui.engine.worker.drivers.user_options import load_user_file
from whiteboard_tui.engine.worker.registrations import declared_callbacks
from whiteboard_tui.engine.worker.slot import RunSlot

READ_ONLY = {"CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS": "1"}
"""Otherwise the runtime runs `git status`, which can write to the repository."""
QUIET = {
    "disableAllHooks": True,
    "env": {"CLAUDE_CODE_ENABLE_TELEMETRY": "0", "ENABLE_BETA_TRACING_DETAILED": "0"},
}
"""These outrank the user's files, which may send telemetry to a server of theirs."""
WATCHING = "Watching for changes in setting files "
PLUGIN_RECORDS = ("installed_plugins.json", "known_marketplaces.json")
SET_ASIDE = (
    *("can_use_tool", "permission_mode", "allowed_tools", "mcp_servers", "agents"),
    *("plugins", "env", "cwd", "sandbox", "extra_args"),
)
"""Options that can affect a call, and that a dry run leaves out."""


class SurveyDriver:
    def __init__(self, slot: RunSlot) -> None:
        assert slot.setup.dry_run
        self.slot, self._dry_run = slot, slot.setup.dry_run
        self._config = slot.home / ".claude"
        self._log: list[str] = []
        self._named_its_files = asyncio.Event()
        self._init: events.Json = {}
        self._connection: Connection | None = None

    async def open(self) -> None:
        if self._dry_run.step == "options":
            self._report_options()
            return
        self._write_config(self._dry_run)
        self._connection = Connection(self._options(self._dry_run), self._on_message)
        with explaining_failure(line for line in self._log if not re.match(r"\S+ \[[A-Z]+\] ", line)):
            await self._connection.client.connect()
            survey = self._plugins if self._dry_run.step == "plugins" else self._sources
            self.slot.emit(await survey(self._connection))

    async def converse(self, _: Conversation) -> events.Ended:
        return events.Ended(reason="completed")

    async def close(self) -> None:
        if self._connection:
            await self._connection.close()

    def _report_options(self) -> None:
        own = options_of(load_user_file(self.slot, keep=True))
        unchecked = [name for name in SET_ASIDE if getattr(own, name)]
        hooks = tuple(declared_callbacks(self.slot.setup.title, own))
        rules = tuple(map(str, own.disallowed_tools))
        self.slot.emit(events.Loaded(hooks=hooks, deny_rules=rules, unchecked=tuple(unchecked)))
        read = events.OptionsRead(
            setting_sources=None if own.setting_sources is None else tuple(map(str, own.setting_sources)),
            settings=str(own.settings or "").strip(),
            tools=tuple(map(str, own.tools)) if isinstance(own.tools, list | tuple) else None,
        )
        self.slot.emit(read)

    def _write_config(self, dry_run: DryRun) -> None:
        """The runtime gets a temporary configuration folder, so it writes nothing to the user's own."""
        (self._config / "settings.json").write_bytes(bytes.fromhex(dry_run.user_settings) or b"{}")
        (self._config / "plugins").mkdir()
        for name in PLUGIN_RECORDS if dry_run.plugin_folder else ():
            if (record := Path(dry_run.plugin_folder, name)).is_file():
                shutil.copyfile(record, self._config / "plugins" / name)

    def _options(self, dry_run: DryRun) -> sdk.ClaudeAgentOptions:
        return sdk.ClaudeAgentOptions(
            system_prompt="A survey.",
            tools=["Read"],
            strict_mcp_config=True,
            permission_mode="default",
            setting_sources=["user", "project", "local"] if dry_run.whole_folder else ["user"],
            settings=json.dumps(QUIET),
            cwd=self.slot.project,
            env=environment(self.slot) | READ_ONLY | dry_run.environment,
            # Only safe mode names the files, and only bare mode loads plugins without installing any.
            extra_args=dict.fromkeys(
                ("safe-mode" if dry_run.whole_folder else "bare", "debug-to-stderr", "no-session-persistence")
            ),
            stderr=self._note,
        )

    def _note(self, line: str) -> None:
        self._log.append(line)
        if WATCHING in line:
            self._named_its_files.set()

    def _on_message(self, message: events.Json) -> None:
        if (message.get("type"), message.get("subtype")) == ("system", "init"):
            self._init = message

    async def _sources(self, connection: Connection) -> events.Surveyed:
        settings = await connection.request("get_settings")
        listing = await connection.request("get_hooks_listing")
        rules = (await connection.request("list_permission_rules"))["state"]["rules"]
        if self._dry_run.whole_folder:
            await self._named_its_files.wait()
        watched = next((line.partition(WATCHING)[2] for line in self._log if WATCHING in line), "")
        fatal = {(error["file"], error["path"]) for error in settings.get("errors", ())}
        managed = [each["settings"] for each in settings["sources"] if each["source"] == "policySettings"]
        self.slot.masks[str(self._config / "settings.json")] = self._dry_run.USER_SETTINGS
        return events.Surveyed(
            files=tuple(re.findall(r"(.+?\.json)(?:, |\.\.\.$)", watched.strip())),
            problems=tuple(dict.fromkeys(problems_in_log(self._log, fatal))),
            events=tuple(event["name"] for event in listing["eventCatalog"]),
            # Naming one tool makes the runtime list a deny rule for each of the others.
            tools=("Read", *(rule["rule"] for rule in rules if rule["source"] == "toolsNarrowing")),
            managed={key: each[key] for each in managed for key in ("hooks", "permissions") if key in each},
        )

    async def _plugins(self, connection: Connection) -> events.Surveyed:
        await connection.client.query("Nothing to do.")
        async for _ in connection.client.receive_response():
            pass
        hooks = (await connection.request("get_hooks_listing"))["hooks"]
        return events.Surveyed(
            plugins={p["source"]: p["path"] for p in self._init["plugins"] if p["path"] != "builtin"},
            plugin_hooks=tuple((h["pluginName"], h["commandText"]) for h in hooks if "pluginName" in h),
            plugin_errors=tuple(
                f"{error.get('plugin')}: {error.get('message')}"
                for error in as_list(self._init.get("plugin_errors"))
            ),
        )
