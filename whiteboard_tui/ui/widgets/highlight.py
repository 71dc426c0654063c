"""Source code in the theme's colors."""

from functools import lru_cache

from textual.content import Content
from textual.highlight import HighlightTheme, highlight

from whiteboard_tui.marked_text import CODE
from whiteboard_tui.ui.text import plain
from whiteboard_tui.ui.widgets.reflow import Lines, wrapped

_STRING = "$text-success"


class _SyntaxTheme(HighlightTheme):
    STYLES = {
        ("Comment",): "italic $text-muted",
        ("Keyword",): "$ada",
        ("Operator", "Word"): "$ada",
        ("Keyword", "Constant"): "$text-accent",
        ("Literal", "Number"): "$text-accent",
        ("Literal", "String"): _STRING,
        ("Literal", "String", "Doc"): "italic $text-muted",
        ("Name", "Function"): "bold $text-primary",
        ("Name", "Tag"): "$text-primary",
        ("Name", "Variable"): "$text-secondary",
    }


@lru_cache(maxsize=32)
def highlighted(source: str, language: str) -> Content:
    if language == "markdown":
        # Pygments' lexer for it imports nine others, which takes longer than a story step.
        text = plain("\n".join(source.splitlines()), "$text")
        return text.highlight_regex(CODE, style=_STRING).highlight_regex(r"(?m)^#+ .*", style="bold")
    return highlight(plain(source).plain, language=language, theme=_SyntaxTheme)


def folded(line: Content, width: int) -> Lines:
    """One line of code, with its overflow indented beneath it so that the structure still shows."""
    if line.cell_length <= width:
        yield line
        return
    indent = min(len(line.plain) - len(line.plain.lstrip()), width // 3)
    text = line[len(line.plain) - len(line.plain.lstrip()) :]
    first, *rest = wrapped(text, width - indent - 2)
    yield Content(" " * indent) + first
    for part in rest:
        yield Content.styled(" " * indent + "↪ ", "$text-muted") + part
