"""The lines that a code step shows, taken from the source that its setup really runs."""

from textwrap import dedent
from typing import NamedTuple

from whiteboard_tui.course.story.steps import CodeStep
from whiteboard_tui.errors import InputError
from whiteboard_tui.scenarios.template import template


class ExplainedLine(NamedTuple):
    code: str
    plain: str


def listing(step: CodeStep) -> list[ExplainedLine]:
    """Each line that `plain` names, in the order given, beside its meaning."""
    lines = _source(step).splitlines()
    found = []
    for fragment in step.plain:
        line = next((line for line in lines if fragment in line), None)
        if line is None:
            raise InputError(f"no line of the code holds {fragment!r}. Copy a fragment from the source.")
        found.append(line)
    return list(map(ExplainedLine, dedent("\n".join(found)).splitlines(), step.plain.values()))


def _source(step: CodeStep) -> str:
    if step.code is not None:
        return step.code
    return "".join(file.text for file in template(step.setup).render(step.set).files)
