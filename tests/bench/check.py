"""`whiteboard check` on one call, from the command to its answer: with no rerun, and with experiments.

Set BASELINE to another release's `whiteboard` command to measure that in the same run.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.check.settings import group, hooks

REFUSES = "cat >/dev/null; echo No. >&2; exit 2"
SETTINGS = {
    "no_rerun": hooks(group(REFUSES)),
    "one_edit": hooks(group(REFUSES, "bash")),
    "two_edits": hooks(group(REFUSES, "bash", **{"async": True})),
}
CALL = ["--tool", "Bash", "--input", '{"command": "ls"}', "--json"]


def seconds(command, settings):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "project", ".claude", "settings.json")
        file.parent.mkdir(parents=True)
        file.write_text(json.dumps(settings))
        environment = {"PATH": os.environ["PATH"], "HOME": folder}
        began = time.perf_counter()
        subprocess.run([*command, "check", file, *CALL], env=environment, capture_output=True, check=True)
        return time.perf_counter() - began


def measure(repeats=7):
    commands = {"s": [sys.executable, "-m", "whiteboard_tui"]}
    if baseline := os.environ.get("BASELINE"):
        commands["baseline_s"] = [baseline]
    figures = {}
    for name, settings in SETTINGS.items():
        turns = [[seconds(command, settings) for command in commands.values()] for _ in range(repeats)]
        medians = [median(times) for times in zip(*turns, strict=True)]
        figures[name] = {key: round(value, 2) for key, value in zip(commands, medians, strict=True)}
        figures[name] |= {"ratio": round(medians[0] / medians[1], 2)} if baseline else {}
    return figures
