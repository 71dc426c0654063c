"""Runs a program as a user would, with nothing from this machine's environment but PATH."""

import os
import signal
import subprocess
import sys
from pathlib import Path


def clean_environment(extra=None):
    home = Path(os.environ["WHITEBOARD_HOME"])
    home.mkdir(exist_ok=True)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.defpath])
    return {"PATH": path, "HOME": str(home), "WHITEBOARD_HOME": str(home), **(extra or {})}


def restore_signals():
    """For `preexec_fn`. Tests that run in the background, or under nohup, inherit these as ignored."""
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


def python(*arguments, env=None, cwd=None):
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        env=clean_environment(env),
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=180,
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def whiteboard(*arguments, **how):
    return python("-m", "whiteboard_tui", *arguments, **how)
