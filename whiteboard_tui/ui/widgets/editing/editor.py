"""One source file, to edit or only to read, in the theme's colors."""

from typing import ClassVar

from rich.style import Style
from textual.binding import Binding, BindingType
from textual.theme import Theme
from textual.widgets import TextArea
from textual.widgets.text_area import TextAreaTheme

from whiteboard_tui.engine.setup import SourceFile

_TONES = {
    "ada": (
        "keyword",
        "keyword.function",
        "keyword.return",
        "keyword.operator",
        "conditional",
        "repeat",
        "include",
        "exception",
    ),
    "text-success": ("string",),
    "text-accent": ("number", "float", "boolean", "constant.builtin", "json.null"),
    "text-primary": ("function", "json.label"),
    "text-muted": ("comment", "string.documentation"),
}


class Editor(TextArea):
    DEFAULT_CSS = """
    Editor.-textual-compact { padding: 0; background: $background; }
    Editor .text-area--gutter { color: $text-muted; }
    Editor .text-area--cursor-gutter { color: $text; background: $surface; }
    Editor .text-area--cursor-line { background: $surface; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "screen.stop_typing", "stop typing", priority=True, tooltip="Leave the editor"),
        Binding("enter", "new_line", show=False, priority=True),
        Binding("shift+tab", "dedent", show=False),
    ]

    def __init__(self, path: str, label: str, text: str, read_only: bool = False) -> None:
        language = SourceFile(path=path, text=text).language
        super().__init__(
            text,
            language=None if language == "text" else language,
            soft_wrap=True,
            tab_behavior="indent",
            show_line_numbers=True,
            read_only=read_only,
            compact=True,
        )
        self.path = path
        self.label = label
        self.indent_width = 2 if self.language == "json" else 4

    def on_mount(self) -> None:
        self.cursor_blink = self.app.animation_level != "none"
        self.app.theme_changed_signal.subscribe(self, self._use_theme_colors)
        self._use_theme_colors(self.app.current_theme)
        # Begin at the guard, not at the imports.
        guards = (n for n, line in enumerate(self.document.lines, 1) if line.startswith("async def "))
        self.move_cursor((next(guards, 1) - 1, 0))

    def on_unmount(self) -> None:
        self.app.theme_changed_signal.unsubscribe(self)

    def on_show(self) -> None:
        self.call_after_refresh(self.scroll_cursor_visible, center=True)

    def on_resize(self) -> None:
        self.call_after_refresh(self.scroll_cursor_visible)

    def _use_theme_colors(self, theme: Theme) -> None:
        syntax = {
            name: Style(color=theme.variables[tone]) for tone, names in _TONES.items() for name in names
        }
        self.register_theme(TextAreaTheme(theme.name, syntax_styles=syntax))
        self.theme = theme.name

    def put(self, text: str) -> None:
        """Replace everything, as one step that can be undone."""
        if text == self.text:
            return
        if self.read_only:
            self.load_text(text)
            return
        cursor = self.cursor_location
        self.history.checkpoint()
        self.replace(text, (0, 0), self.document.end)
        self.move_cursor(self.clamp_visitable(cursor))

    def go_to_line(self, number: int) -> None:
        self.move_cursor(self.clamp_visitable((number - 1, 0)), center=True)

    def action_new_line(self) -> None:
        """Keep the indent, and add a level after a line that opens a block."""
        if self.read_only:
            return
        start, end = sorted(self.selection)
        before = self.document[start[0]][: start[1]]
        indent = before[: len(before) - len(before.lstrip())]
        deeper = " " * self.indent_width * before.rstrip().endswith((":", "(", "[", "{", " then"))
        self.replace(f"\n{indent}{deeper}", start, end, maintain_selection_offset=False)

    def action_dedent(self) -> None:
        if self.read_only:
            return
        (first, _), (last, _) = sorted(self.selection)
        for row in range(first, last + 1):
            line = self.document[row]
            self.delete((row, 0), (row, min(len(line) - len(line.lstrip(" ")), self.indent_width)))
