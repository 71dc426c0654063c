"""A question's plain text, with backticks around code, to HTML and back."""

import html
import re
from html.parser import HTMLParser
from typing import NamedTuple

from whiteboard_tui.course.quiz.question import Question

_BLOCKS = {
    "p",
    "div",
    "li",
    "tr",
    "ul",
    "ol",
    "table",
    "blockquote",
    "pre",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
}
_MEDIA = {"img", "audio", "video", "iframe", "object", "svg", "math"}


def to_html(text: str) -> str:
    return re.sub(r"`([^`\n]+)`", r"<code>\1</code>", html.escape(text)).replace("\n", "<br>")


def stem_html(question: Question) -> str:
    code = html.escape(question.code).replace("\n", "<br>")
    return "".join(
        [
            f"<p>{to_html(question.stem)}</p>",
            f'<pre style="text-align: left">{code}</pre>' if code else "",
            f"<p>Pick {question.pick}.</p>" if question.pick > 1 else "",
        ]
    )


class Block(NamedTuple):
    text: str
    is_code: bool = False


class Page(NamedTuple):
    blocks: list[Block]
    has_media: bool = False

    @property
    def text(self) -> str:
        return "\n".join(block.text for block in self.blocks)


def from_html(source: str) -> Page:
    parser = _Parser()
    source = re.sub(r"<!--.*?(?:-->|\Z)|<[!?][^<>]*>", "", source, flags=re.DOTALL)
    # A < that opens no tag is text. HTMLParser would search the whole rest of the source for each one.
    parser.feed(re.sub(r"""<(?!/?[A-Za-z](?:[^<>"']|"[^<"]*"|'[^<']*')*+>)""", "&lt;", source))
    parser.close()
    parser.end_block()
    return Page(parser.blocks, parser.has_media)


def from_markdown(source: str) -> Page:
    from markdown_it import MarkdownIt

    return from_html(MarkdownIt("commonmark", {"html": False}).render(source))


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.blocks: list[Block] = []
        self.has_media = False
        self._text = ""
        self._in_pre = False
        self._items: list[int | None] = []
        """For each open list, its last item's number, or None if it has bullets."""

    def end_block(self) -> None:
        if self._text.strip():
            text = self._text.strip("\n") if self._in_pre else self._text.strip()
            self.blocks.append(Block(text, self._in_pre))
        self._text = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.has_media |= tag in _MEDIA
        if tag in _BLOCKS and not (tag == "p" and re.fullmatch(r"(\d+\.|-) +", self._text) and self._items):
            self.end_block()
        self._in_pre |= tag == "pre"
        if tag in ("ol", "ul"):
            self._items.append(0 if tag == "ol" else None)
        elif tag == "li" and self._items and self._items[-1] is not None:
            self._items[-1] += 1
            self._text += f"{self._items[-1]}. "
        elif tag != "code" or not self._in_pre:
            self._text += {"br": "\n", "code": "`", "sup": "^", "sub": "_", "li": "- "}.get(tag, "")

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCKS:
            self.end_block()
        elif not self._in_pre:
            self._text += {"code": "`", "td": "  ", "th": "  "}.get(tag, "")
        self._in_pre &= tag != "pre"
        if tag in ("ol", "ul") and self._items:
            self._items.pop()

    def handle_data(self, data: str) -> None:
        if self.cdata_elem in ("script", "style"):
            return
        if not self._in_pre and "\n" in data:
            lines = data.split("\n")
            data = " ".join(filter(None, [lines[0].rstrip(), *map(str.strip, lines[1:-1])]))
            data += ("" if self._text.endswith("\n") and not data else " ") + lines[-1].lstrip()
        self._text += data.replace("\xa0", " ")
