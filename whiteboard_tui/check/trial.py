"""A call to try on the user's own hooks, and a file of several."""

import json
import re
from pathlib import Path
from typing import Any, Literal

from pydantic import field_validator
from pydantic_core import from_json, to_json

from whiteboard_tui.content import Model, read_text, validate
from whiteboard_tui.errors import InputError

Verdict = Literal["blocked", "asks", "deferred", "passes"]

MAX_TRIALS = 200
EXAMPLE = '{"tool": "Bash", "input": {"command": "rm -rf build"}, "expect": "blocked"}'
TOOL_NAME = re.compile(r"mcp__[\w-]+?__[\w-]+|(?!mcp__)[A-Za-z]\w*", re.ASCII)
NOT_BLANK = re.compile(r"\S")


class Trial(Model):
    tool: str
    input: dict[str, Any] = {}
    expect: Verdict | None = None
    name: str = ""

    @field_validator("tool")
    @classmethod
    def _whole_name(cls, tool: str) -> str:
        if not TOOL_NAME.fullmatch(tool := tool.strip()) or len(tool) > 128:
            raise ValueError(f"{tool[:80]!r} is no tool's name; write one like Bash or mcp__server__tool")
        return tool

    @field_validator("input")
    @classmethod
    def _can_be_sent(cls, arguments: dict[str, Any]) -> dict[str, Any]:
        try:
            from_json(to_json(arguments))
        except ValueError:
            raise ValueError("is nested too deeply, or holds half of a Unicode pair; simplify it") from None
        return arguments

    @field_validator("expect", mode="before")
    @classmethod
    def _any_case(cls, word: object) -> object:
        return (word.strip().lower() or None) if isinstance(word, str) else word


def _no_such_number(word: str) -> None:
    raise ValueError(f"{word} is not JSON")


DECODER = json.JSONDecoder(parse_constant=_no_such_number)


def _values(text: str, place: object) -> list[Any]:
    """The JSON values in `text`, one after another."""
    found, position = [], 0
    try:
        while start := NOT_BLANK.search(text, position):
            value, position = DECODER.raw_decode(text, start.start())
            found.append(value)
    except (ValueError, RecursionError) as error:
        remedy = "Use straight double quotes, and no comments or trailing commas."
        raise InputError(f"{place}: not valid JSON: {error}. {remedy}") from error
    return found


def single_trial(tool: str, arguments: str) -> Trial:
    values = _values(arguments, "--input")
    if len(values) != 1 or not isinstance(values[0], dict):
        raise InputError("""--input: give one JSON object, such as '{"command": "ls"}'.""")
    return validate(Trial, {"tool": tool, "input": values[0]}, "The call")


def read_trials(path: Path) -> list[Trial]:
    """A JSON list of calls, or one call on each line."""
    values = _values(read_text(path), path)
    rows = values[0] if len(values) == 1 and isinstance(values[0], list) else values
    if not rows:
        raise InputError(f"{path}: holds no calls. Add one, such as {EXAMPLE}")
    if len(rows) > MAX_TRIALS:
        raise InputError(f"{path}: {len(rows):,} calls, over the limit of {MAX_TRIALS}. Split the file.")
    return [validate(Trial, row, f"{path}, call {number}") for number, row in enumerate(rows, 1)]
