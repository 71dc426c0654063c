"""Shows a folder's hook commands before they first run, to someone at a terminal."""

import json
import sys
from contextlib import suppress
from hashlib import sha256

import click

from whiteboard_tui.check.configuration import Configuration
from whiteboard_tui.check.file_repairs import file_repairs
from whiteboard_tui.cli.check.report import printable
from whiteboard_tui.errors import InputError
from whiteboard_tui.progress.store import data_folder


def ask_first_time(config: Configuration) -> None:
    """Asks again when the list changes. Only a digest of it is kept."""
    if not (sys.stdin.isatty() and sys.stderr.isatty() and (commands := _commands(config))):
        return
    digest = sha256(json.dumps([str(config.target.folder), commands]).encode()).hexdigest()
    record = data_folder() / "checked-folders" / digest
    if record.exists():
        return
    click.echo(f"This may run these PreToolUse commands, as you, in {config.target.folder}:", err=True)
    for file, command in commands:
        click.echo(printable(f"  {command}\n      from {file}"), err=True)
    if not click.confirm("Run them?", err=True):
        raise InputError("None of your commands was run. Without a call, `whiteboard check` only lists them.")
    with suppress(OSError):  # then it asks again next time
        record.parent.mkdir(parents=True, exist_ok=True)
        record.touch()


def _commands(config: Configuration) -> list[tuple[str, str]]:
    """Includes commands that only an experiment would run."""
    hooks = [hook for each in (config, *(r.config for r in file_repairs(config))) for hook in each.hooks]
    runnable = (h for h in hooks if (h.event, h.type) == ("PreToolUse", "command"))
    return list(dict.fromkeys((h.file, h.name) for h in runnable if h.file not in config.never_loaded))
