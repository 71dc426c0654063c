"""Reads the file in which a worker that is stuck or dying leaves its stack, in faulthandler's format."""

import re
import sysconfig
from dataclasses import dataclass
from pathlib import Path

from whiteboard_tui.engine.setup import Setup

FILE_NAME = "crash.log"
CALLED = "Called: "
"""Starts a line that names the function with which the setup's code ended the worker."""

FRAME = re.compile(r'^  File "(.+)", line (\d+) in ', re.MULTILINE)
ESCAPE = re.compile(r"\\(?:x([0-9a-f]{2})|u([0-9a-f]{4})|U([0-9a-f]{8}))")
LIBRARIES = (Path(__file__).parents[1], Path(sysconfig.get_path("stdlib")))
REMEDIES = {
    "os._exit": "That ends the whole program; only a command hook answers with an exit code.",
    "os.fork": "That copies the whole program. Use subprocess to start another one.",
}


@dataclass(frozen=True)
class CrashLog:
    text: str = ""
    home: Path = Path()

    @classmethod
    def read(cls, home: Path) -> "CrashLog":
        try:
            return cls((home / FILE_NAME).read_text("utf-8", errors="replace"), home)
        except OSError:
            return cls()

    def place(self, setup: Setup) -> str:
        """The innermost line of the setup's own code, or nothing."""
        root = Path(_escaped(setup.dry_run.folder if setup.dry_run else self.home))
        for file, line in FRAME.findall(self.text):
            path = Path(file)
            library = any(path.is_relative_to(_escaped(each)) for each in LIBRARIES)
            if path.is_relative_to(root) and not library and "site-packages" not in path.parts:
                # In a worker's home, a project is two folders down.
                parts = path.relative_to(root).parts[0 if setup.dry_run else 2 :]
                return f"line {line} of {_unescaped('/'.join(parts))}"
        return ""

    def blame(self, setup: Setup, status: int | None) -> str:
        """How the setup's code ended the worker. Empty if nothing shows that it did."""
        place = self.place(setup)
        where = f" on {place}" if place else ""
        if called := re.search(f"^{CALLED}(.+)", self.text, re.MULTILINE):
            return f"Your code called {called[1]}{where}. {REMEDIES[called[1]]}"
        if place and (fatal := re.search("(?:Fatal Python error|Windows fatal exception): (.+)", self.text)):
            return f"Your code crashed Python ({fatal[1]}){where}."
        if setup.has_handwritten_python and status is not None and status >= 0:
            return f"Your code ended the whole program, with exit status {status}."
        return ""


def _escaped(path: Path | str) -> str:
    return str(path).encode("ascii", "backslashreplace").decode()


def _unescaped(text: str) -> str:
    return ESCAPE.sub(lambda found: chr(int(found[1] or found[2] or found[3], 16)), text)
