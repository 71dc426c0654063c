"""Keeps the learner's own configuration out. The runtime looks for it in every folder above the project."""

import json
import re
from contextlib import suppress
from pathlib import Path

from whiteboard_tui.engine.events import Json
from whiteboard_tui.engine.json_text import as_object, parsed
from whiteboard_tui.engine.setup import SourceFile
from whiteboard_tui.engine.worker.slot import RunSlot

INSTRUCTIONS = ("*.md", ".claude/*.md", ".claude/rules/**")


def isolate(slot: RunSlot) -> Json:
    """Prepares the folders, and returns the settings that the runtime needs as well."""
    # The search for skills, commands and agents ends at a repository's root, and so does git's own.
    slot.write(SourceFile(path=".git/HEAD", text="ref: refs/heads/main\n"))
    for folder in ("objects", "refs"):
        (slot.project / ".git" / folder).mkdir(exist_ok=True)
    # With CLAUDE_CONFIG_DIR set, the runtime reads this file from there.
    if (personal := slot.home / ".claude.json").is_file():
        project = json.dumps(slot.project.as_posix())[1:-1]
        text = personal.read_text("utf-8").replace("{project}", project)
        slot.write(SourceFile(path="~/.claude/.claude.json", text=text))
    above = slot.root.parents
    return {
        "claudeMdExcludes": [f"{_pattern(folder)}/{each}" for folder in above for each in INSTRUCTIONS],
        # Where names clash, the project's own file is the nearer one, and wins.
        "disabledMcpjsonServers": sorted(set().union(*map(_servers, above)) - _servers(slot.project)),
        "disableSkillShellExecution": True,
    }


def _pattern(folder: Path) -> str:
    return re.sub(r"[][(){}*!+@|]", "?", folder.as_posix().rstrip("/"))


def _servers(folder: Path) -> set[str]:
    with suppress(OSError):
        text = (folder / ".mcp.json").read_text("utf-8-sig", errors="replace")
        return set(as_object(as_object(parsed(text)).get("mcpServers")))
    return set()
