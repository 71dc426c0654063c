"""What questions are about: the traps, and the exam guide's tasks."""

from functools import cache
from typing import Literal

from whiteboard_tui.content import QUIZZES, Model, load

TASKS = {
    "1.3": "Subagents and their context",
    "1.4": "Gates and handoffs",
    "1.5": "Hooks",
    "2.1": "Tool descriptions",
    "2.2": "Structured errors",
    "2.3": "Tool sets and tool_choice",
    "5.2": "When to escalate",
    "5.3": "Passing errors on",
}


class Trap(Model):
    """Show learners the `rule`: repeating the `myth` would make it familiar."""

    id: str
    chapter: int
    myth: str
    rule: str


class _TrapFile(Model):
    format: Literal[1] = 1
    trap: tuple[Trap, ...]


@cache
def traps() -> dict[str, Trap]:
    """Every trap by id, in the order of the story."""
    return {trap.id: trap for trap in load(_TrapFile, QUIZZES / "traps.toml").trap}


def rule(trap: str) -> str:
    """A trap's true rule. A teacher's own topic has none, and stands for itself."""
    return traps()[trap].rule if trap in traps() else trap


def task_title(task: str) -> str:
    return f"{task} {TASKS.get(task, '')}".strip()
