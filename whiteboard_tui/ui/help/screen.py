"""What `?` shows: the focused control, the screen it is on, and the keys that work there."""

from inspect import cleandoc
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

from whiteboard_tui.ui.keys import described_keys
from whiteboard_tui.ui.text import inline
from whiteboard_tui.ui.widgets.base_screen import Dialog


class HelpScreen(Dialog[None]):
    DEFAULT_CSS = """
    HelpScreen {
        VerticalScroll { height: auto; max-height: 75vh; }
        .help-text { margin-bottom: 1; }
        .help-key { height: auto; }
        .help-key Static { width: 1fr; }
        .help-key .key { width: 11; color: $text-primary; text-style: bold; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("question_mark,enter", "leave", show=False)]

    heading = "Help"

    def __init__(self, about: Screen[Any]) -> None:
        super().__init__()
        nodes = (about.focused or about).ancestors_with_self
        texts = (getattr(node, "help_text", None) or node.HELP for node in nodes)
        self._texts = [_paragraphs(text) for text in texts if text]
        self._keys = described_keys(about)

    def compose_body(self) -> ComposeResult:
        with VerticalScroll():
            for text in self._texts:
                yield Static(inline(text), classes="help-text")
            for key in self._keys:
                with Horizontal(classes="help-key"):
                    yield Static(Content(key.label), classes="key")
                    yield Static(Content(key.binding.tooltip or key.binding.description.capitalize()))


def _paragraphs(text: str) -> str:
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in cleandoc(text).split("\n\n"))
