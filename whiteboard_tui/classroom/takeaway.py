"""What to remember from a question, for the phone's last page, the report and the closing slide."""

from typing import NamedTuple

from whiteboard_tui.classroom.poll import Poll
from whiteboard_tui.course.quiz.traps import Traps


class Takeaway(NamedTuple):
    """A true rule, or else a question with its `answer`."""

    text: str
    answer: str = ""
    emphasis: bool = False


def takeaways(poll: Poll, traps: Traps) -> list[Takeaway]:
    """Never empty: the rules of its traps, or its scene's point, or the question itself."""
    if rules := [of_trap(trap, traps) for trap in poll.traps if trap in traps]:
        return rules
    return [Takeaway(poll.point, emphasis=True) if poll.point else of_question(poll)]


def of_trap(trap: str, traps: Traps) -> Takeaway:
    return Takeaway(traps.rule(trap), emphasis=trap in traps)


def of_question(poll: Poll) -> Takeaway:
    return Takeaway(poll.one_line, poll.answer, poll.emphasis)
