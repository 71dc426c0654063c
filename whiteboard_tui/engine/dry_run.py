"""The setup that proposes calls to the user's own hooks, and lets none of them run."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from whiteboard_tui.content import read_text
from whiteboard_tui.engine.customer import Customer, ScriptedCall
from whiteboard_tui.engine.setup import Original, Setup, SourceFile
from whiteboard_tui.engine.trial import Trial
from whiteboard_tui.errors import InputError

DRY_RUN = "Whiteboard stops every call that it checks."
PATIENCE = 90


def project_of(file: Path) -> Path:
    """The nearest folder that holds `.claude/`, or else the file's own."""
    for folder in file.parents:
        if folder.name == ".claude":
            return folder.parent
        # The one in the home folder holds the user's settings, and marks no project.
        if folder != Path.home() and (folder / ".claude").is_dir():
            return folder
    return file.parent


def dry_run(
    file: Path, trials: Sequence[Trial], project: Path | None = None, patience: float = PATIENCE
) -> Setup:
    if file.is_dir():
        raise InputError(f"{file}: this is a folder. Name a file, such as {file / '.claude/settings.json'}.")
    text, file = read_text(file), Path(os.path.abspath(file))  # noqa: PTH100 (a link keeps its project)
    project = (project or project_of(file)).resolve()
    if not project.is_dir():
        raise InputError(f"{project}: not a folder. Give --project the folder that holds .claude/.")
    cast = [
        Customer(
            id=str(n),
            label=trial.tool,
            says="Try it.",
            calls=(ScriptedCall(tool=trial.tool, input=trial.input),),
        )
        for n, trial in enumerate(trials)
    ]
    home = str(Path.home())
    surroundings = Original(
        file=str(file.parent.resolve() / file.name),
        project=str(project),
        environment={"HOME": home, "USERPROFILE": home, "PATH": os.environ.get("PATH", os.defpath)},
    )
    files = (SourceFile(path=file.name, text=text),) if surroundings.is_python else _scripts(text, project)
    return Setup(
        title=file.name,
        files=files,
        cast=tuple(cast),
        driver="check",
        handwritten=True,
        original=surroundings,
        patience=patience,
    )


def _scripts(settings: str, project: Path) -> tuple[SourceFile, ...]:
    """The project's Python scripts that the settings name, for explanations to read."""
    settings = settings.replace("\\\\", "/")
    names = dict.fromkeys(re.findall(r"(?<![\w.-])[\w.-]{1,100}(?:/[\w.-]{1,100}){0,9}\.py\b", settings))
    paths = [re.sub("^CLAUDE_PROJECT_DIR/", "", name) for name in names]
    return tuple(
        SourceFile(path=path, text=(project / path).read_text(encoding="utf-8", errors="replace"))
        for path in paths
        if os.access(project / path, os.R_OK) and (project / path).is_file()
    )
