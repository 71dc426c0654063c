"""Reads and replaces the system prompt in a setup's source, so that the code on screen is what runs."""

import ast

from whiteboard_tui.control_characters import CONTROL
from whiteboard_tui.engine.setup import ENTRY, SourceFile
from whiteboard_tui.errors import InputError
from whiteboard_tui.scenarios.support.setup import SupportSetup

MAX_CHARACTERS = 10_000


def prompt_of(setup: SupportSetup) -> str:
    return str(_literal(_entry(setup).text).value)


def with_prompt(setup: SupportSetup, prompt: str) -> SupportSetup:
    if len(prompt) > MAX_CHARACTERS:
        raise InputError(f"A prompt has at most {MAX_CHARACTERS:,} characters, not {len(prompt):,}.")
    entry = _entry(setup)
    old, lines = _literal(entry.text), entry.text.encode().splitlines(keepends=True)
    # The parser counts columns in bytes.
    start = len(b"".join(lines[: old.lineno - 1])) + old.col_offset
    end = len(b"".join(lines[: (old.end_lineno or 1) - 1])) + (old.end_col_offset or 0)
    escaped = CONTROL.sub("", prompt).replace("\\", "\\\\").replace('"', '\\"')
    source = b"".join(lines)
    text = (source[:start] + f'"""{escaped}"""'.encode(errors="replace") + source[end:]).decode()
    edited = SourceFile(path=entry.path, text=text)
    return setup.but(files=tuple(edited if file is entry else file for file in setup.files))


def _entry(setup: SupportSetup) -> SourceFile:
    return next((file for file in setup.files if file.path == ENTRY), SourceFile(path=ENTRY, text=""))


def _literal(source: str) -> ast.Constant:
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError) as error:
        raise InputError(f"{ENTRY} is not valid Python, so its prompt cannot be edited here.") from error
    keywords = (node for node in ast.walk(tree) if isinstance(node, ast.keyword))
    value = next((node.value for node in keywords if node.arg == "system_prompt"), None)
    if isinstance(value, ast.Name):
        assignments = (node for node in reversed(tree.body) if isinstance(node, ast.Assign))
        name = value.id
        value = next((node.value for node in assignments if ast.unparse(node.targets[0]) == name), None)
    if not (isinstance(value, ast.Constant) and isinstance(value.value, str)):
        raise InputError(f"The system_prompt in {ENTRY} is not one string, so it cannot be edited here.")
    return value
