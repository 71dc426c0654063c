"""Every benchmark, each beside its floor: `python -m tests.bench [PART]...`."""

import json
import os
import sys
import tempfile
from importlib import import_module

PARTS = (
    "launch",
    "long_log",
    "runs",
    "story",
    "crowd",
    "verify",
    "check",
    "memory",
    "course_memory",
    "progress_screen",
    "classroom",
)

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"There is no benchmark {unknown.pop()!r}. Choose from: {', '.join(PARTS)}.")
with tempfile.TemporaryDirectory() as os.environ["WHITEBOARD_HOME"]:
    for part in sys.argv[1:] or PARTS:
        print(part, json.dumps(import_module(f"tests.bench.{part}").measure()), flush=True)
