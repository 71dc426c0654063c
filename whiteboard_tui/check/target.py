"""What is being checked: a folder, a settings file or a Python file."""

import os
from dataclasses import dataclass
from pathlib import Path

from whiteboard_tui.errors import InputError


@dataclass(frozen=True)
class CheckTarget:
    folder: Path
    """Where the runtime starts."""
    file: Path | None
    """None means whatever the runtime loads in the folder."""
    home: Path
    config: Path
    """The user's own Claude Code folder."""

    @property
    def is_python(self) -> bool:
        """Any other file is taken for a settings file."""
        return self.file is not None and self.file.suffix == ".py"

    @property
    def environment(self) -> dict[str, str]:
        """The user's environment variables that their hooks receive."""
        home = str(self.home)
        return {"HOME": home, "USERPROFILE": home, "PATH": os.environ.get("PATH", os.defpath)}

    def name(self, path: Path) -> str:
        """A short name that the user could type from the folder."""
        if path.is_relative_to(self.folder) and self.folder != self.home:
            return path.relative_to(self.folder).as_posix()
        owner = next((parent.parent for parent in path.parents if parent.name == ".claude"), path.parent)
        if self.folder.is_relative_to(owner) and not self.home.is_relative_to(owner):
            return Path(os.path.relpath(path, self.folder)).as_posix()
        return f"~/{path.relative_to(self.home).as_posix()}" if path.is_relative_to(self.home) else str(path)


def find_target(path: Path, project: Path | None = None) -> CheckTarget:
    home = Path.home().resolve()
    config = Path(os.environ.get("CLAUDE_CONFIG_DIR") or home / ".claude").resolve()
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        if project:
            raise InputError(f"{path}: this is a folder, and --project goes with a file. Leave it out.")
        return CheckTarget(path.resolve(), None, home, config)
    file = Path(os.path.abspath(path))  # noqa: PTH100 (a link keeps its project)
    if not os.path.exists(file):  # noqa: PTH110
        raise InputError(f"{path}: no such file or folder. Check the path and its permissions.")
    folder = (project or project_of(file)).resolve()
    if not folder.is_dir():
        raise InputError(f"{folder}: not a folder. Give --project the folder that holds .claude/.")
    return CheckTarget(folder, file.parent.resolve() / file.name, home, config)


def project_of(file: Path) -> Path:
    """The nearest folder that holds `.claude/`, or else the file's own."""
    for folder in file.parents:
        if folder.name == ".claude":
            return folder.parent
        # The one in the home folder holds the user's settings, and marks no project.
        if folder != Path.home() and (folder / ".claude").is_dir():
            return folder
    return file.parent
