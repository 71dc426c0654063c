"""What helps a learner debug: where their code broke, and what it printed."""

import json
import re
import warnings

from whiteboard_tui.course.challenges.challenge import Files, file_name
from whiteboard_tui.engine import events
from whiteboard_tui.errors import CodeError
from whiteboard_tui.explain.finding import last_line
from whiteboard_tui.scenarios.outcome import Outcome

MAX_PRINTED = 6
_PLACE = re.compile(r"line (\d+) of (\S*\w)")
_FRAME = re.compile(r'File "(?:<project>/|\.claude/)([^"]+)", line (\d+)')


def syntax_error(files: Files) -> CodeError | None:
    """Found without a run. Invalid JSON is not checked, so that learners see how the runtime treats it."""
    for path, text in files.items():
        if path.endswith(".py"):
            try:
                with warnings.catch_warnings(action="ignore"):
                    compile(text, path, "exec", dont_inherit=True)
            except SyntaxError as error:
                place = f"line {error.lineno or 1} of {file_name(path)}"
                return CodeError(f"{type(error).__name__} on {place}: {error.msg}.")
            except (ValueError, RecursionError, MemoryError) as error:
                return CodeError(f"Python cannot compile {file_name(path)}: {error}.")
    return None


def place_named(message: str) -> tuple[str, int] | None:
    """The file and the line that a message points to."""
    found = _PLACE.search(message)
    return (file_name(found[2]), int(found[1])) if found else None


def clues(outcome: Outcome) -> list[str]:
    visit, found = outcome.visit, []
    for file in outcome.setup.files:
        if file.language == "json":
            try:
                json.loads(file.text)
            except json.JSONDecodeError as error:
                found.append(f"Not valid JSON at line {error.lineno} of {file_name(file.path)}: {error.msg}.")
            except (ValueError, RecursionError):
                found.append(f"{file_name(file.path)} is not valid JSON.")
    for hook in visit.hooks:
        if hook.answer and (broke := _how_it_broke(hook.started.name, hook.answer)):
            found.append(broke)
    found += [
        f"can_use_tool {c.permission.error}." for c in visit.calls if c.permission and c.permission.error
    ]
    printed = [notice.text for notice in visit.all(events.Notice) if notice.tag == "printed"]
    shown = [f"printed: {line}" for line in printed[:MAX_PRINTED]]
    if len(printed) > MAX_PRINTED:
        shown.append("printed: … and more, which is not shown.")
    return [*dict.fromkeys(found), *shown]


def _how_it_broke(name: str, answer: events.HookAnswered) -> str:
    if answer.error:
        return f"{name} raised {answer.error}."
    if frames := _FRAME.findall(answer.stderr):
        path, line = frames[-1]
        return f"The script crashed on line {line} of {file_name(path)}: {last_line(answer.stderr)}"
    return f"stderr: {last_line(answer.stderr)}" if answer.stderr.strip() else ""
