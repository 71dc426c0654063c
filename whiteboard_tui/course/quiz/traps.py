"""The traps: beliefs that sound right and are not, each with its true rule."""

from pathlib import Path
from typing import Literal

from whiteboard_tui.content import Model, load
from whiteboard_tui.course.quiz.question import Question


class Trap(Model):
    """Show learners the `rule`: repeating the `myth` would make it familiar."""

    id: str
    chapter: int
    myth: str
    rule: str


class _TrapFile(Model):
    format: Literal[1] = 1
    trap: tuple[Trap, ...]


class Traps(dict[str, Trap]):
    """Every trap by id, in the order of the story."""

    def rule(self, trap: str) -> str:
        """A trap's rule. For a teacher's own topic, which has no rule, the topic's name."""
        return self[trap].rule if trap in self else trap

    def takeaway(self, question: Question) -> str:
        """What to remember from a question: its first trap's rule, or else its own."""
        return self.rule(question.traps[0]) if question.traps else question.rule or ""


def read_traps(path: Path) -> Traps:
    return Traps({trap.id: trap for trap in load(_TrapFile, path).trap})
