"""Run by an installed copy's Python: it is one package, and its content, styles and runtime all work."""

import json
import subprocess
import sys
from importlib.metadata import files
from pathlib import Path


def whiteboard(*arguments: str) -> str:
    return subprocess.check_output([Path(sys.executable).with_name("whiteboard"), *arguments], text=True)


def main() -> None:
    installed = {path.parts[0] for path in files("whiteboard-tui") or ()}
    assert {name for name in installed if not name.endswith((".dist-info", ".."))} == {"whiteboard_tui"}

    broken = ("run", "--set", "prompt=none", "--set", "hook=command", "--set", "exit_code=1", "--json")
    assert json.loads(whiteboard(*broken))["refunded"] == 2000
    assert json.loads(whiteboard(*broken, "--set", "on_failure=block"))["refunded"] == 0
    assert json.loads(whiteboard("verify", "--only", "lessons/01-", "--json"))["claims"] > 0
    assert len(json.loads(whiteboard("quiz", "export", "--format", "json"))) >= 160

    sys.path.append(str(Path(__file__).parents[1] / "tests" / "bench"))
    from terminal import Terminal

    with Terminal([sys.executable, "-I", "-m", "whiteboard_tui"]) as app:
        app.wait_for("Sandbox")
    print("ok")


if __name__ == "__main__":
    main()
