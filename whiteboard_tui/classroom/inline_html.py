"""Marked text as HTML, for the handout and the homework page."""

from markupsafe import Markup

from whiteboard_tui.marked_text import spans

_TAGS = {"text": Markup("{}"), "code": Markup("<code>{}</code>"), "bold": Markup("<b>{}</b>")}


def inline_html(text: str, emphasis: bool = False) -> Markup:
    return Markup().join(_TAGS[kind].format(part) for kind, part in spans(text, emphasis))
