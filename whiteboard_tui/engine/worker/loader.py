"""The one loader: it runs a setup's Python, whether toggles, a challenge or the user wrote it."""

import sys
import traceback
from functools import lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any

from whiteboard_tui.errors import CodeError

Modules = dict[str, dict[str, object]]
"""The members of each module, by the module's name."""

HINTS = {
    EOFError: " (there is no keyboard here, so input() cannot work)",
    SystemExit: " (sys.exit ends the whole program; only a command hook answers with an exit code)",
}


def place_in(stack: traceback.StackSummary, project: Path) -> str:
    """The innermost line of the setup's own code."""
    for frame in reversed(stack):
        if is_own_code(frame.filename, project):
            return f"line {frame.lineno} of {Path(frame.filename).relative_to(project).as_posix()}"
    return ""


@lru_cache(maxsize=512)
def is_own_code(filename: str, project: Path) -> bool:
    path = Path(filename)
    libraries = (Path(__file__).parents[2], Path(traceback.__file__).parent)
    if "site-packages" in path.parts or any(path.is_relative_to(each) for each in libraries):
        return False
    return path.is_relative_to(project)


def describe(error: BaseException, project: Path) -> str:
    if isinstance(error, SyntaxError) and error.filename:
        return f"SyntaxError: {error.msg}, on line {error.lineno} of {Path(error.filename).name}"
    place = place_in(traceback.extract_tb(error.__traceback__), project)
    what = f"{type(error).__name__}: {str(error)[:300]}".removesuffix(": ")
    return f"{what}{f', on {place}' if place else ''}{HINTS.get(type(error), '')}"


def load(path: Path, project: Path, modules: Modules) -> ModuleType:
    """Run the file, which can import `modules`."""
    for name, members in modules.items():
        sys.modules[name] = ModuleType(name)
        vars(sys.modules[name]).update(members)
    module = sys.modules["whiteboard_setup"] = ModuleType("whiteboard_setup")
    module.__file__ = str(path)
    try:
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except (Exception, SystemExit, KeyboardInterrupt) as error:
        raise CodeError(f"{path.name} did not load: {describe(error, project)}.") from error
    return module


def defined(module: ModuleType, name: str, kind: type, example: str) -> Any:
    if not isinstance(value := getattr(module, name, None), kind):
        raise CodeError(f"{Path(str(module.__file__)).name} must define `{name}` at its top level: {example}")
    return value
