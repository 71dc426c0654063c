"""An edit as a small diff. A settings file's `env` may hold keys, so none of it is ever shown."""

import json
import re
from difflib import unified_diff

from whiteboard_tui.check.settings_file import STRING
from whiteboard_tui.engine.events import Json
from whiteboard_tui.explain.finding import first_line

MOST_LINES = 14


def of_data(place: str, before: Json, after: Json) -> str:
    def lines(data: Json) -> list[str]:
        shown = {key: "…" if key == "env" else value for key, value in data.items()}
        text = json.dumps(shown, indent=0, ensure_ascii=False)
        return [line.removesuffix(",") for line in text.splitlines()]

    changes = list(unified_diff(lines(before), lines(after), n=0, lineterm=""))[2:]
    return _diff(place, [f"{line[0]} {line[1:]}" for line in changes if line[0] != "@"])


def of_text(name: str, before: str, after: str) -> str:
    """For texts whose lines correspond. Values are hidden, and the punctuation is the point."""
    pairs = enumerate(zip(before.splitlines(), after.splitlines(), strict=False), 1)
    changes = []
    for number, (old, new) in pairs:
        if old != new:
            changes += [
                f"@@ line {number}",
                f"- {_outline(old)}",
                *([f"+ {_outline(new)}"] if new.strip() else []),
            ]
    return _diff(name, changes)


def of_value(place: str, before: str, after: str) -> str:
    return _diff(place, [f"- {before}", f"+ {after}"])


def _outline(line: str) -> str:
    line = re.sub(rf"(:\s*){STRING}", r'\1"…"', re.sub(r"(^|\s)(//|/\*).*", r"\1\2 …", line.strip()))
    return line if len(line) <= 70 else f"{line[:30]} … {line[-35:]}"


def _diff(place: str, changes: list[str]) -> str:
    more = [f"  … and {len(changes) - MOST_LINES} more lines"] if len(changes) > MOST_LINES else []
    return "\n".join([f"--- {place}", *(first_line(line) for line in changes[:MOST_LINES]), *more])
