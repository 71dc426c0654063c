"""One file of the user's settings or hooks. Whether it loads is for the runtime to say."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from whiteboard_tui.content import read_bytes
from whiteboard_tui.engine.events import Json
from whiteboard_tui.engine.json_text import as_list, as_object, parsed

STRING = r'"(?:\\.|[^"\\\n])*+"'
COMMENT = re.compile(rf"({STRING})|//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
TRAILING_COMMA = re.compile(rf"({STRING})|,(?=\s*+[}}\]])")


@dataclass(frozen=True)
class SettingsFile:
    name: str
    raw: bytes
    data: Json
    """What the file holds, or would hold without its comments and trailing commas."""
    anchor: Path
    """The folder that `/` stands for in its rules."""
    path: Path | None = None
    plugin: Path | None = None
    """The folder of the plugin that it belongs to."""

    @property
    def text(self) -> str:
        return decoded(self.raw)

    def rules(self, behavior: str) -> list[str]:
        rules = as_list(as_object(self.data.get("permissions")).get(behavior))
        return [] if self.plugin else [rule for rule in rules if isinstance(rule, str)]


def read_settings(path: Path, name: str, anchor: Path, plugin: Path | None = None) -> SettingsFile:
    return settings_from(read_bytes(path), name, anchor, path, plugin)


def settings_from(
    raw: bytes, name: str, anchor: Path, path: Path | None = None, plugin: Path | None = None
) -> SettingsFile:
    text = decoded(raw)
    return SettingsFile(name, raw, as_object(parsed(text) or parsed(strict(text))), anchor, path, plugin)


def decoded(raw: bytes) -> str:
    return raw.decode(json.detect_encoding(raw), errors="replace")


def strict(text: str) -> str:
    """Without what editors accept and JSON does not. Every line keeps its number."""
    if not re.search(r'"\s*:', text):
        text = re.sub("[“”]", '"', text)
    text = COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)
    return TRAILING_COMMA.sub(lambda found: found[1] or "", text)


def with_repeated_keys_joined(text: str) -> tuple[Json, list[str]]:
    """A JSON reader keeps only the last of two equal keys. This keeps both, and says which they were."""
    repeated: list[str] = []

    def join(pairs: list[tuple[str, Any]]) -> Json:
        found: Json = {}
        for key, value in pairs:
            if key in found and type(found[key]) is type(value) and isinstance(value, dict | list):
                repeated.append(key)
                earlier = found[key]
                value = (
                    join([*earlier.items(), *value.items()]) if isinstance(value, dict) else earlier + value
                )
            found[key] = value
        return found

    try:
        return as_object(json.loads(text, object_pairs_hook=join)), repeated
    except (ValueError, RecursionError):
        return {}, []
