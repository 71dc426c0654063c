"""The lines that a code step shows, cut from the source that its setup really runs.

Python is cut only between top-level statements, so an excerpt parses whenever its file does.
Any other file is shown whole.
"""

import ast
from collections.abc import Collection, Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from whiteboard_tui.course.story.steps import CodeStep
from whiteboard_tui.errors import InputError
from whiteboard_tui.scenarios.templates import Templates

OMITTED = "# ..."
LANGUAGES = {".py": "python", ".json": "json", ".sh": "bash", ".md": "markdown"}


class ExplainedLine(NamedTuple):
    code: str
    plain: str = ""


class Excerpt(NamedTuple):
    language: str
    lines: list[ExplainedLine]

    @property
    def code(self) -> str:
        return "\n".join(line.code for line in self.lines)


def listing(step: CodeStep, templates: Templates) -> list[Excerpt]:
    """An excerpt of each file in which `plain` names a line, with the meanings beside those lines."""
    sources = _sources(step, templates)
    lines = [(file, n, line) for file, (_, text) in enumerate(sources) for n, line in enumerate(text)]
    meanings: dict[int, dict[int, str]] = {}
    start = 0
    for fragment, meaning in step.plain.items():
        # From the last line found, so that `return {}` means the next one and not the file's first.
        order = [*range(start, len(lines)), *range(start)]
        found = next((index for index in order if fragment in lines[index][2]), None)
        if found is None:
            raise InputError(f"no line of the code holds {fragment!r}. Copy a fragment from the source.")
        (file, number, _), start = lines[found], found + 1
        explained = meanings.setdefault(file, {})
        explained[number] = f"{explained.get(number, '')} {meaning}".strip()
    return [_excerpt(*sources[file], explained) for file, explained in meanings.items()]


def _sources(step: CodeStep, templates: Templates) -> list[tuple[str, list[str]]]:
    if step.code is not None:
        return [(step.language, step.code.splitlines())]
    return [
        (LANGUAGES.get(PurePosixPath(file.path).suffix, "text"), file.text.splitlines())
        for file in templates.get(step.setup).render(step.set).files
    ]


def _excerpt(language: str, source: Sequence[str], meanings: dict[int, str]) -> Excerpt:
    spans = _statements(source, meanings) if language == "python" else [range(len(source))]
    kept = sorted({*meanings, *(number for span in spans for number in span)})
    lines = []
    for previous, number in zip([kept[0], *kept], kept, strict=False):
        if any(line.strip() for line in source[previous + 1 : number]):
            lines.append(ExplainedLine(OMITTED))
        elif number > previous + 1:
            lines.append(ExplainedLine(""))
        lines.append(ExplainedLine(source[number], meanings.get(number, "")))
    return Excerpt(language, lines)


def _statements(source: Sequence[str], wanted: Collection[int]) -> Iterator[range]:
    try:
        statements = ast.parse("\n".join(source)).body
    except SyntaxError:
        yield range(len(source))  # `verify` reports it
        return
    for statement in statements:
        first = min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))
        span = range(first - 1, statement.end_lineno or first)
        if any(number in span for number in wanted):
            yield span
