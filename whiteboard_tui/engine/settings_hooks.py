"""The hooks that a settings file declares, and the state of the scripts that they name."""

import os
import re
import shlex
from collections.abc import Iterator, Mapping
from pathlib import Path

from whiteboard_tui.engine import events
from whiteboard_tui.engine.json_text import as_list, as_object

INTERPRETER = re.compile(r"python[\d.]*|py|sh|bash|zsh|dash|node|ruby|perl|php|pwsh")
VARIABLE = re.compile(r"\$\{(\w+)\}|\$(\w+)")


def declared_hooks(
    file: str, settings: events.Json, folder: Path, variables: Mapping[str, str]
) -> Iterator[events.Registration]:
    """Each well-formed entry. `folder` is where commands start, and `variables` are those that they get."""
    for event, groups in as_object(settings.get("hooks")).items():
        for group_number, group in enumerate(map(as_object, as_list(groups))):
            matcher = group.get("matcher")
            for number, entry in enumerate(as_list(group.get("hooks"))):
                if not isinstance(entry, dict):
                    continue
                words = [entry.get("command") or entry.get("prompt") or "", *as_list(entry.get("args"))]
                yield events.Registration(
                    event=event,
                    matcher=None if matcher is None else str(matcher),
                    type=str(entry.get("type")),
                    name=" ".join(map(str, words)),
                    file=file,
                    entry=entry,
                    beside_matcher={key: group[key] for key in group if key not in ("hooks", "matcher")},
                    place=f"hooks.{event}[{group_number}].hooks[{number}]",
                    script=named_script(entry, folder, variables),
                )


def named_script(entry: events.Json, folder: Path, variables: Mapping[str, str]) -> events.Script | None:
    """Only for a command that starts with a path, or with an interpreter and a path."""
    if not isinstance(command := entry.get("command"), str):
        return None
    try:
        words = [command, *map(str, as_list(entry["args"]))] if "args" in entry else _words(command)
    except ValueError:
        return None
    interpreter = words.pop(0) if words and INTERPRETER.fullmatch(Path(words[0]).name) else ""
    if not words or words[0].startswith("-") or not (interpreter or "/" in words[0]):
        return None
    name = VARIABLE.sub(lambda found: variables.get(found[1] or found[2], found[0]), words[0])
    if name.startswith("~/") and "HOME" in variables:
        name = variables["HOME"] + name[1:]
    if re.search(r"[$`*?=(<%\0]", VARIABLE.sub("", words[0])) or "$" in name:
        return None
    path = Path(os.path.normpath(folder / name))
    return events.Script(path=str(path), state=_state(path, bool(interpreter)), interpreter=interpreter)


def _words(command: str) -> list[str]:
    lexer = shlex.shlex(command, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    return list(lexer)


def _state(path: Path, interpreted: bool) -> events.ScriptState:
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a name that is too long)
        return "missing"
    if interpreted or not path.is_file():
        return "ok"
    if not os.access(path, os.R_OK):
        return "not-executable"
    with path.open("rb") as file:
        first_line = file.readline(500)
    crlf = first_line.startswith(b"#!") and first_line.endswith(b"\r\n")
    if not os.access(path, os.X_OK):
        return "not-executable-crlf" if crlf else "not-executable"
    return "crlf" if crlf else "ok"
