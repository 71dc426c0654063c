"""For `check`: runs the user's own Python file, in their folder and with their environment."""

import os
import sys
from pathlib import Path
from types import ModuleType

from whiteboard_tui.engine.environment import RUNTIME_VARIABLES
from whiteboard_tui.engine.setup import DryRun
from whiteboard_tui.engine.worker.backend import backend_type
from whiteboard_tui.engine.worker.loader import load
from whiteboard_tui.engine.worker.prints import capture_prints
from whiteboard_tui.engine.worker.slot import RunSlot

_unused: dict[str, ModuleType] = {}
"""A file that has run to show its options, and whose callbacks have not been called."""


def load_user_file(slot: RunSlot, keep: bool = False) -> ModuleType:
    """Each set of calls gets a module of its own. With `keep`, the next one gets this module."""
    dry_run = slot.setup.dry_run
    assert dry_run and dry_run.python
    capture_prints(slot.recorder)
    module = _unused.pop(dry_run.python, None) or _run(slot, Path(dry_run.python), dry_run)
    if keep:
        _unused[dry_run.python] = module
    return module


def _run(slot: RunSlot, file: Path, dry_run: DryRun) -> ModuleType:
    ours = {name: value for name, value in os.environ.items() if RUNTIME_VARIABLES.search(name)}
    os.chdir(slot.project)
    os.environ.update(dry_run.environment)
    sys.path[:0] = [str(file.parent), str(slot.project)]
    offered = backend_type(dry_run.modules_from).dry_run_modules(slot)
    missing = {
        name: members for name, members in offered.items() if not file.with_name(f"{name}.py").exists()
    }
    module = load(file, slot.project, missing)
    # The file may have loaded a .env of its own, and the SDK would hand that to the runtime.
    for name in [name for name in os.environ if RUNTIME_VARIABLES.search(name)]:
        del os.environ[name]
    os.environ.update(ours)
    return module
