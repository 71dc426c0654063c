"""Formats what `whiteboard check` finds in a folder when it is given no call."""

import json
import shlex
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from whiteboard_tui.check.inventory import Inventory
from whiteboard_tui.check.unchecked import unchecked
from whiteboard_tui.cli.check.report import finding_json, finding_lines, left_out
from whiteboard_tui.explain.finding import first_line


def command_to_try(inventory: Inventory, folder: Path) -> str:
    call = inventory.suggestion
    arguments = json.dumps(call.input, ensure_ascii=False)
    return shlex.join(["whiteboard", "check", str(folder), "--tool", call.tool, "--input", arguments])


def as_json(inventory: Inventory, folder: Path) -> dict[str, object]:
    config = inventory.config
    return {
        "folder": str(config.target.folder),
        "loaded": [file.name for file in config.active_files],
        "hooks": [
            hook.model_dump(include={"event", "matcher", "type", "name", "file"}) for hook in inventory.hooks
        ],
        "rules": [
            {"type": rule.behavior, "name": rule.text, "file": rule.file} for rule in config.active_rules
        ],
        "ignored": [finding_json(found) for found in inventory.ignored],
        "unchecked": _unchecked(inventory),
        "try": command_to_try(inventory, folder),
    }


def lines(inventory: Inventory, folder: Path) -> Iterator[str]:
    config = inventory.config
    loads = "loads:" if config.active_files else "loads no settings file."
    yield f"Started in {config.target.folder}, Claude Code {loads}"
    for file in config.active_files:
        yield f"  {file.name}"
        for hook in (hook for hook in inventory.hooks if hook.file == file.name):
            kind = "" if hook.type == "command" else f"({hook.type}) "
            yield f"    {hook.event} {hook.matcher or '*'}: {kind}{first_line(hook.name, 80)}"
        if counts := Counter(rule.behavior for rule in config.active_rules if rule.file == file.name):
            yield f"    Rules: {', '.join(f'{count} {behavior}' for behavior, count in counts.items())}"
    if config.survey.managed:
        yield f"  Your organization's managed settings, with {' and '.join(config.survey.managed)}"
    yield "\nIgnored, or cannot work:" if inventory.ignored else "\nNothing was found to be ignored."
    for found in inventory.ignored:
        yield from finding_lines(found)
    yield from left_out(_unchecked(inventory))
    yield f"\nNone of your commands was run. To try a call:\n  {command_to_try(inventory, folder)}"


def _unchecked(inventory: Inventory) -> list[str]:
    return [each for each in unchecked(inventory.config) if each in inventory.config.notes]
