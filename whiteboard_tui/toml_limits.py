"""Parses TOML within limits. Without them, a small file can take gigabytes or hold an unprintable number."""

import math
import re
import tomllib
from typing import Any

MAX_DEPTH = 32
MAX_DOTS = 50_000
MAX_INTEGER = 2**63 - 1

# Closing quotes are optional, so that a string that never ends is still scanned only once.
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
_LONG_KEY = re.compile(rf"(?:\.[^.=,\n]*+){{{MAX_DEPTH}}}")
_TOO_DEEP = f"keys, tables or lists are nested deeper than the limit of {MAX_DEPTH} levels"
_TOO_LARGE = f"a whole number is beyond the limit of {MAX_INTEGER:,}"


def parse_toml(text: str) -> dict[str, Any]:
    """Raises ValueError, whose message names the mistake or the limit."""
    # The parser's time and memory grow with the square of a key's parts, so keys are measured first.
    syntax = _STRING_OR_COMMENT.sub("", text)
    if _LONG_KEY.search(syntax):
        raise ValueError(_TOO_DEEP)
    if syntax.count(".") > MAX_DOTS:
        raise ValueError(f"its keys and numbers hold more than the limit of {MAX_DOTS:,} dots")
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        raise
    except RecursionError as error:
        raise ValueError(_TOO_DEEP) from error
    except ValueError as error:  # Python's own limit on decimal digits
        raise ValueError(_TOO_LARGE) from error
    _check(table, "", 0)
    return table


def _check(value: object, key: str, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise ValueError(_TOO_DEEP)
    if isinstance(value, dict):
        for name, each in value.items():
            _check(each, name, depth + 1)
    elif isinstance(value, list):
        for each in value:
            _check(each, key, depth + 1)
    elif isinstance(value, int) and abs(value) > MAX_INTEGER:
        raise ValueError(f"in {key[:80]!r}, {_TOO_LARGE}")
    elif isinstance(value, float) and not math.isfinite(value):
        raise ValueError(f"in {key[:80]!r}, {value} is not a finite number")
