"""GIFT's escapes, and its markers for HTML and Markdown."""

import re

from whiteboard_tui.course.quiz.formats.markup import Block, Page, from_html, from_markdown
from whiteboard_tui.errors import InputError

# While a question is split, control characters stand for the escaped ones. The file's own are removed first.
_HIDDEN = {escaped: chr(code) for code, escaped in enumerate("~=#{}:\\n")}
_RESTORED = {ord(hidden): "\n" if escaped == "n" else escaped for escaped, hidden in _HIDDEN.items()}
_MARKER = re.compile(r"\s*\[(html|markdown|plain|moodle)\]")
_HTML = re.compile(r"</(p|b|i|u|em|strong|code|pre|span|div|su[bp]|li)>|\S\s?<br ?/?>\s?\S|<img\s[^<>]*src")


def hide_escapes(line: str) -> str:
    return re.sub(
        r"\\([~=#{}:\\n])", lambda found: _HIDDEN[found[1]], line.translate(dict.fromkeys(_RESTORED))
    )


def restore_escapes(text: str) -> str:
    return text.translate(_RESTORED)


def read_text(source: str, default_format: str) -> tuple[Page, str]:
    """The text and its format. Moodle's own format may hold HTML, so it is read as HTML if it has tags."""
    marker = _MARKER.match(source)
    text_format = marker[1] if marker else default_format
    text = restore_escapes(source[marker.end() if marker else 0 :]).strip()
    try:
        if text_format == "markdown":
            return from_markdown(text), text_format
        if text_format == "html":
            return from_html(text), text_format
        if text_format == "moodle" and _HTML.search(text):
            return from_html(text.replace("\n", "<br>")), text_format
    except ValueError as error:
        raise InputError("its HTML cannot be read. Correct it, or mark the text [plain].") from error
    return Page([Block(text)]), text_format
