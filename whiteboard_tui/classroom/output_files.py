"""Saving handouts and reports into a folder without overwriting anything."""

import re
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from whiteboard_tui import whole_files
from whiteboard_tui.errors import InputError


def save(folder: Path, title: str, files: Mapping[str, str]) -> list[Path]:
    """`files` maps the end of a file's name, such as `key.html`, to its text."""
    stem = "-".join(re.findall(r"\w+", title.lower()))[:60] or "class"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for attempt in count(1):
            paths = [folder / f"{stem}{f'-{attempt}' * (attempt > 1)}-{ending}" for ending in files]
            if not any(path.exists() for path in paths):
                break
        whole_files.create_all(
            {path: text.encode() for path, text in zip(paths, files.values(), strict=True)}
        )
    except OSError as error:
        raise InputError(f"{folder}: cannot save here ({error.strerror}). Use another folder.") from error
    return paths
