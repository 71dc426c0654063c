"""Turning authors' and learners' text into Content without ever reading it as Textual markup."""

import re

from textual.content import Content

from whiteboard_tui.control_characters import CONTROL

_MARKED = re.compile(r"`([^`\n]+)`|\*\*([^*\n]+)\*\*")


def plain(text: str, style: str = "") -> Content:
    """`text` unchanged, except that control characters are removed."""
    return Content.styled(CONTROL.sub("", text).expandtabs(4), style)


def inline(text: str) -> Content:
    """`text` with its `code` and **bold** styled."""
    parts = _MARKED.split(text)
    styles = ("", "$text-accent", "bold")
    return Content.assemble(*(plain(part, styles[index % 3]) for index, part in enumerate(parts) if part))
