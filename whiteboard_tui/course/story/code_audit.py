"""What `whiteboard verify` checks in the code that a scene shows."""

import re
from collections.abc import Iterator

from whiteboard_tui.claims.claim import renderable
from whiteboard_tui.course.story import length
from whiteboard_tui.course.story.listing import OMITTED, Excerpt, listing
from whiteboard_tui.course.story.scene import Scene
from whiteboard_tui.course.story.steps import CodeStep, PageStep, RunStep, Step
from whiteboard_tui.course.syntax import syntax_error
from whiteboard_tui.scenarios.templates import Templates

_FENCED = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def code_faults(step: Step, scene: Scene, templates: Templates) -> Iterator[str]:
    if isinstance(step, PageStep):
        for language, code in _FENCED.findall(step.markdown):
            yield from _syntax_faults(code, language)
    if isinstance(step, RunStep) and step.code_line:
        for setup in renderable(step.claims, templates):
            if not any(step.code_line in file.text for file in setup.files):
                yield f"no line of its code holds {step.code_line!r}. Copy `code_line` from the source."
                return
    if isinstance(step, CodeStep):
        ran = [file.text for setup in renderable(scene.claims, templates) for file in setup.files]
        excerpts = listing(step, templates)
        if (rows := length.code_rows(step, sum(len(each.lines) for each in excerpts))) > length.ROWS:
            yield f"its code needs {rows} rows, and a small screen has {length.ROWS}. Explain less."
        for excerpt in excerpts:
            yield from _syntax_faults(excerpt.code, excerpt.language)
            if not any(_is_cut_from(excerpt, source) for source in ran):
                yield (
                    "no run of this scene has the code that it shows. Give it the `setup` and `set` of one "
                    "of the scene's claims."
                )


def _syntax_faults(code: str, language: str) -> Iterator[str]:
    if error := syntax_error(code, language):
        yield f"its code is not valid {language} as shown ({error})."


def _is_cut_from(excerpt: Excerpt, source: str) -> bool:
    """Blank lines aside, each part between two marks of omission is in the source, whole and in order."""
    rest = _without_blank_lines(source)
    for part in excerpt.code.split(f"\n{OMITTED}\n"):
        _, found, after = rest.partition(_without_blank_lines(part))
        if not found:
            return False
        rest = f"\n{after}"
    return True


def _without_blank_lines(code: str) -> str:
    return "\n" + "".join(f"{line}\n" for line in code.splitlines() if line.strip())
