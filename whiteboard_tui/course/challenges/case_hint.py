"""The first hint: the one written for the first customer whom the learner's code failed."""

from typing import NamedTuple

from whiteboard_tui.course.challenges.grading import Grade


class CaseHint(NamedTuple):
    title: str
    text: str


def case_hint(grade: Grade) -> CaseHint | None:
    case = next((failure.case for failure in grade.failures), None)
    if case is None or not case.hint:
        return None
    return CaseHint(f"Hint for {case.customer.name}: {case.customer.label}", case.hint)
