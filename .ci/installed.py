"""Run by an installed copy's Python: it is one package, and its content, styles and runtime all work."""

import json
import subprocess
import sys
from importlib.metadata import files
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests" / "bench"))
from terminal import Terminal

WHITEBOARD = str(Path(sys.executable).with_name("whiteboard"))
VERDICT = "decided by the real runtime"


def whiteboard(*arguments: str) -> str:
    return subprocess.check_output([WHITEBOARD, *arguments], text=True)


def one_package() -> None:
    installed = {path.parts[0] for path in files("whiteboard-tui") or ()}
    assert {name for name in installed if not name.endswith((".dist-info", ".."))} == {"whiteboard_tui"}


def commands() -> None:
    broken = ("run", "--set", "prompt=none", "--set", "hook=command", "--set", "exit_code=1", "--json")
    assert json.loads(whiteboard(*broken))["refunded"] == 2000
    assert json.loads(whiteboard(*broken, "--set", "on_failure=block"))["refunded"] == 0
    assert json.loads(whiteboard("verify", "--only", "lessons/01-", "--json"))["claims"] > 0
    assert len(json.loads(whiteboard("quiz", "export", "--format", "json"))) >= 160


def check_this_folder() -> None:
    settings = Path(".claude/settings.json")
    settings.parent.mkdir(exist_ok=True)
    for status, expected in ((2, "blocked"), (1, "passes")):
        hook = {"matcher": "Bash", "hooks": [{"type": "command", "command": f"exit {status}"}]}
        settings.write_text(json.dumps({"permissions": {"allow": ["Bash"]}, "hooks": {"PreToolUse": [hook]}}))
        assert f"exit {status}" in whiteboard("check", ".")
        whiteboard("check", ".", "--tool", "Bash", "--input", '{"command": "ls"}', "--expect", expected)


def screens() -> None:
    with Terminal([sys.executable, "-I", "-m", "whiteboard_tui"]) as app:
        app.wait_for("Sandbox")
    with Terminal([WHITEBOARD, "story", "--scene", "too-late"]) as app:
        app.wait_for("Press a number")
        app.press("1")
        app.wait_for(VERDICT)
    with Terminal([WHITEBOARD, "story", "--task", "3.1"]) as app:
        app.wait_for("Lab 3.1")
        app.press(" ")
        app.wait_for(VERDICT)
    with Terminal([WHITEBOARD, "present", "--plan", "20"], animation=False) as app:
        app.wait_for("part 1 of")
        app.press_until(" ", "real run")


if __name__ == "__main__":
    one_package()
    commands()
    check_this_folder()
    screens()
    print("ok")
