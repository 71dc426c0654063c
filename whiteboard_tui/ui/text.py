"""Turning authors' and learners' text into Content without ever reading it as Textual markup."""

from textual.content import Content

from whiteboard_tui.control_characters import CONTROL
from whiteboard_tui.marked_text import spans

_STYLES = {"text": "", "code": "$text-accent", "bold": "bold"}


def plain(text: str, style: str = "") -> Content:
    """`text` unchanged, except that control characters are removed."""
    return Content.styled(CONTROL.sub("", text).expandtabs(4), style)


def inline(text: str, emphasis: bool = True) -> Content:
    """`text` with its `code` styled, and with `emphasis`, its **bold**."""
    return Content.assemble(*(plain(part, _STYLES[kind]) for kind, part in spans(text, emphasis)))
