"""A challenge is a folder of content: a task, a starter, a solution and test customers."""

import sys
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import Literal

from pydantic import Field

from whiteboard_tui.content import Model, pick, read_text, read_toml, validate
from whiteboard_tui.course.challenges.case import GradingCase, read_case
from whiteboard_tui.course.challenges.wrong import WrongSolution
from whiteboard_tui.engine.setup import SourceFile
from whiteboard_tui.scenarios.support.setup import Policy, SupportSetup

HINTS = 3

Files = Mapping[str, str]
"""The text of each file that the learner edits, by its path in the project."""


class Challenge(Model):
    folder: Path
    number: int
    """Its place in the list, from 1."""
    title: str
    kind: Literal["callback", "command hook", "settings", "permissions", "dispatcher", "layers"]
    chapter: int
    summary: str
    task: str
    hints: tuple[str, ...] = Field(min_length=HINTS, max_length=HINTS)
    takeaway: str = ""
    """The rule to remember, shown after a pass."""
    reasons: str
    """Why the model solution holds."""
    edit: tuple[str, ...] = Field(default=("agent.py",), min_length=1)
    """Paths in the project. Each is in `starter/` and `solution/` under its bare name."""
    given: dict[str, str] = {}
    """Paths in the project that the learner only reads, and where each is, from the challenge's folder."""
    data: dict[str, str] = {}
    policy: Policy = Policy()
    cases: tuple[GradingCase, ...] = Field(min_length=2)
    wrong: tuple[WrongSolution, ...] = ()

    @property
    def id(self) -> str:
        """Without the folder's number, so that saved work survives a reordering."""
        return self.folder.name.partition("-")[2]

    @property
    def starter(self) -> dict[str, str]:
        return {path: _source(self.folder / "starter" / file_name(path)) for path in self.edit}

    @property
    def solution(self) -> dict[str, str]:
        return {path: _source(self.folder / "solution" / file_name(path)) for path in self.edit}

    @property
    def fixed(self) -> dict[str, str]:
        return {path: _source(self.folder / source) for path, source in self.given.items()}

    def setup(self, files: Files) -> SupportSetup:
        return SupportSetup(
            title=self.title,
            files=tuple(
                SourceFile(path=path, text=text) for path, text in {**files, **self._unedited(files)}.items()
            ),
            data=tuple(SourceFile(path=path, text=text) for path, text in self.data.items()),
            cast=tuple(case.customer for case in self.cases),
            driver="dispatcher" if self.kind == "dispatcher" else "sdk",
            policy=self.policy,
            # Her answer differs from customer to customer, so the grader gives it.
            approval="you",
        )

    def _unedited(self, files: Files) -> Files:
        return {path: text for path, text in self.fixed.items() if path not in files}


def file_name(path: str) -> str:
    return PurePosixPath(path).name


def _source(path: Path) -> str:
    text = read_text(path).replace("\r\n", "\n")
    return text.replace("python3 ", "python ") if sys.platform == "win32" else text


def read_challenge(folder: Path, number: int = 1) -> Challenge:
    path = folder / "challenge.toml"
    table = read_toml(path)
    cases = [read_case(each, n, path) for n, each in enumerate(table.pop("customer", ()), 1)]
    return validate(Challenge, table | {"folder": folder, "number": number, "cases": cases}, path)


def folders(root: Path) -> list[Path]:
    return sorted(path for path in root.glob("[0-9]*-*") if path.is_dir())


def read_challenges(root: Path) -> dict[str, Challenge]:
    found = (read_challenge(folder, number) for number, folder in enumerate(folders(root), 1))
    return {challenge.id: challenge for challenge in found}


def find_challenge(name: str, challenges: Mapping[str, Challenge]) -> Challenge:
    numbered = {str(each.number): each for each in challenges.values()}
    return numbered.get(name.lstrip("0")) or pick("challenge", name.lower(), challenges)
