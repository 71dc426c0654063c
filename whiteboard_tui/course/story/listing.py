"""The lines that a code step shows, taken from the source that its setup really runs."""

from textwrap import dedent
from typing import NamedTuple

from whiteboard_tui.course.story.steps import CodeStep
from whiteboard_tui.errors import InputError
from whiteboard_tui.scenarios.templates import Templates


class ExplainedLine(NamedTuple):
    code: str
    plain: str


def listing(step: CodeStep, templates: Templates) -> list[ExplainedLine]:
    """Each line that `plain` names, in the order given, beside its meaning."""
    lines = _source(step, templates).splitlines()
    found = []
    for fragment in step.plain:
        line = next((line for line in lines if fragment in line), None)
        if line is None:
            raise InputError(f"no line of the code holds {fragment!r}. Copy a fragment from the source.")
        found.append(line)
    return list(map(ExplainedLine, dedent("\n".join(found)).splitlines(), step.plain.values()))


def _source(step: CodeStep, templates: Templates) -> str:
    if step.code is not None:
        return step.code
    return "".join(file.text for file in templates.get(step.setup).render(step.set).files)
