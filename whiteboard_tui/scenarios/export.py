"""Saves a setup as a small folder that runs on its own with the SDK."""

import json
from itertools import count
from pathlib import Path

from whiteboard_tui import whole_files
from whiteboard_tui.content import read_text
from whiteboard_tui.errors import InputError
from whiteboard_tui.scenarios.support.setup import SupportSetup

SHOP = Path(__file__).parent / "support" / "worker" / "shop.py"
RECORD = {"customer_id", "name", "identity", "order", "item", "amount", "note", "order_system"}


def unused_folder(parent: Path, name: str) -> Path:
    names = (f"{name}-{number}" if number > 1 else name for number in count(1))
    return next(parent / each for each in names if not (parent / each).exists())


def export(setup: SupportSetup, folder: Path, extras: Path) -> Path:
    """The setup's files as they ran, with the shop, a customer and a script. Never overwrites.

    `extras` is the folder that holds the script for each driver, and the README.
    """
    customer = setup.cast[0]
    # User-level settings would otherwise have to be written into the real home folder.
    files = {file.path.replace("~/", "home/"): file.text for file in (*setup.files, *setup.data)}
    files |= {
        "shop.py": read_text(SHOP),
        "main.py": read_text(extras / f"{setup.driver}.py"),
        "README.md": read_text(extras / "README.md"),
        "customer.json": json.dumps(
            {"says": customer.message, **customer.model_dump(include=RECORD)}, indent=2
        )
        + "\n",
    }
    try:
        whole_files.create_folder(folder, {name: text.encode() for name, text in files.items()})
    except OSError as error:
        raise InputError(
            f"{folder}: {error.strerror}. Export to a new folder that you can write to."
        ) from error
    return folder
