"""Titles that people put between their questions."""

import re

_NUMBERED = re.compile(
    r"\W*(week|section|part|chapter|unit|module|lesson|day|round|topic|quiz|domain) ?(\d+|[A-Z]|[IVX]+)"
    r"(\.\d+)? *($|[-:.)–—])",
    re.IGNORECASE,
)


def is_numbered_heading(text: str) -> bool:
    return bool(_NUMBERED.match(text.strip()))


def is_title(text: str) -> bool:
    """A short line that names a part of a course, and is no sentence."""
    named = re.search(r"\b(week|section|chapter|unit|module|lesson|quiz|questions)\b", text, re.IGNORECASE)
    return bool(named) and len(text) <= 60 and text.rstrip()[-1].isalnum()
