"""Opens the learner's file in an external editor."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path
from typing import Any

from textual.app import App, ComposeResult, SuspendNotSupported
from textual.widgets import Static

from whiteboard_tui.course.editable_files import EditableFiles
from whiteboard_tui.ui.text import plain
from whiteboard_tui.ui.widgets.base_screen import Dialog


def open_in_editor(app: App[Any], file: Path) -> str:
    """Returns why it could not be done, or nothing if it was."""
    named = (os.environ.get("VISUAL") or os.environ.get("EDITOR") or "").strip()
    if not named:
        return "Set VISUAL or EDITOR, and this key opens your editor for you."
    problem = ""
    try:
        with app.suspend():
            # The app does not resume if an error leaves this block.
            try:
                program, *options = [word.strip('"') for word in shlex.split(named, posix=os.name != "nt")]
                subprocess.run([shutil.which(program) or program, *options, str(file)], check=False)
            except (OSError, ValueError) as error:
                problem = f"Your editor, {named}, did not start: {error}. Check VISUAL and EDITOR."
    except SuspendNotSupported:
        problem = "This terminal cannot be handed to an editor."
    return problem


class PathsDialog(Dialog[None]):
    heading = "Use your own editor"

    def __init__(self, learner_files: EditableFiles, problem: str) -> None:
        super().__init__()
        self._paths = "\n".join(str(learner_files.file(path)) for path in learner_files.starter)
        self._problem = problem

    def compose_body(self) -> ComposeResult:
        yield Static("Edit your work in any editor. Each time you save, it runs here.\n")
        yield Static(plain(self._paths, "bold"))
        yield Static(plain(f"\n{self._problem}", "$text-muted"))
