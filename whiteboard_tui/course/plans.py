"""The content of lessons/plans: the ready class plans, and the discussion prompts."""

from pathlib import Path
from typing import Literal

from whiteboard_tui.content import Model, load
from whiteboard_tui.course.quiz.question import Question


class Discussion(Model):
    format: Literal[1]
    otherwise: str
    trap: dict[str, str]

    def prompt(self, question: Question) -> str:
        return next((self.trap[trap] for trap in question.traps if trap in self.trap), self.otherwise)


def read_discussion(path: Path) -> Discussion:
    return load(Discussion, path)


def plan_files(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob("[0-9]*.toml"), key=lambda path: int(path.stem))}
