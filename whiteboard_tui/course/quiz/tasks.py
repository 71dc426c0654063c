"""The exam guide's tasks."""

from pathlib import Path
from typing import Literal

from whiteboard_tui.content import Model, load


class Tasks(dict[str, str]):
    """Each task's name, by its number."""

    def title(self, task: str) -> str:
        """A task that only a teacher's file names has its number alone."""
        return f"{task} {self.get(task, '')}".strip()


class _TaskFile(Model):
    format: Literal[1]
    tasks: dict[str, str]


def read_tasks(path: Path) -> Tasks:
    return Tasks(load(_TaskFile, path).tasks)
