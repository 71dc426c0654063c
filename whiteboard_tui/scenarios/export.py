"""Saves a setup as a small folder that runs on its own with the SDK."""

import json
from itertools import count
from pathlib import Path

from whiteboard_tui import whole_files
from whiteboard_tui.content import read_text
from whiteboard_tui.engine.setup import Setup
from whiteboard_tui.errors import InputError
from whiteboard_tui.scenarios.support.setup import SupportSetup, with_customers
from whiteboard_tui.scenarios.workspace.setup import WorkspaceSetup

SHOP = Path(__file__).parent / "support" / "worker" / "shop.py"
RECORD = {"customer_id", "name", "identity", "order", "item", "amount", "note", "order_system"}


def unused_folder(parent: Path, name: str) -> Path:
    names = (f"{name}-{number}" if number > 1 else name for number in count(1))
    return next(parent / each for each in names if not (parent / each).exists())


def export(setup: Setup, folder: Path, extras: Path) -> Path:
    """The setup's files as they ran, with a script that runs them. Never overwrites.

    `extras` is the folder that holds the script for each driver, and the README.
    """
    # User-level settings would otherwise have to be written into the real home folder.
    files = {file.path.replace("~/", "home/"): file.text for file in (*setup.files, *setup.data)}
    if isinstance(setup, WorkspaceSetup):
        files = _workspace_files(setup, extras) | files
    else:
        files |= _shop_files(with_customers(setup), extras)
    try:
        whole_files.create_folder(folder, {name: text.encode() for name, text in files.items()})
    except OSError as error:
        raise InputError(
            f"{folder}: {error.strerror}. Export to a new folder that you can write to."
        ) from error
    return folder


def _shop_files(setup: SupportSetup, extras: Path) -> dict[str, str]:
    customer = setup.cast[0]
    return {
        "shop.py": read_text(SHOP),
        "main.py": read_text(extras / f"{setup.driver}.py"),
        "README.md": read_text(extras / "README.md"),
        "customer.json": json.dumps(
            {"says": customer.message, **customer.model_dump(include=RECORD)}, indent=2
        )
        + "\n",
    }


def _workspace_files(setup: WorkspaceSetup, extras: Path) -> dict[str, str]:
    turns = [turn.model_dump(exclude={"replies", "summary"}) for turn in setup.script.turns]
    return {
        "run_lab.py": read_text(extras / "workspace.py"),
        "README.md": read_text(extras / "workspace.md"),
        "turns.json": json.dumps({"tools": setup.needs.tools, "turns": turns}, indent=2) + "\n",
    }
