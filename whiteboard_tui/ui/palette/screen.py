"""The command palette. Textual's own can crash when keys arrive while it closes, hence ours."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Input, OptionList, Static

from whiteboard_tui.ui.command import Command
from whiteboard_tui.ui.palette.commands import CommandIndex
from whiteboard_tui.ui.text import inline, plain
from whiteboard_tui.ui.widgets.base_screen import Dialog

NOTHING_FOUND = "Nothing matches those words. Try a chapter, a setup, a term or `theme`."


class Palette(Dialog[Command]):
    DEFAULT_CSS = """
    Palette Input { margin-bottom: 1; }
    Palette OptionList { height: 12; max-height: 50vh; text-wrap: nowrap; text-overflow: ellipsis; }
    Palette OptionList { background: $surface; }
    /* The input has the focus, but the list's cursor must still show. */
    Palette OptionList > .option-list--option-highlighted {
        color: $block-cursor-foreground;
        background: $block-cursor-background;
    }
    Palette #about { height: 3; margin-top: 1; color: $text-muted; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", "choose", priority=True),
        Binding("down", "move(1)", "move", key_display="↑↓", priority=True),
        Binding("up", "move(-1)", show=False),
    ]
    heading = "Commands"

    def __init__(self, commands: CommandIndex) -> None:
        super().__init__()
        self._commands = commands
        self._query: str | None = None
        self.found: list[Command] = []
        self._input = Input(
            placeholder="Search actions, chapters, setups and terms", max_length=100, compact=True
        )
        self._list = OptionList(compact=True)
        self._list.can_focus = False
        self._about = Static(id="about")

    def compose_body(self) -> ComposeResult:
        yield from (self._input, self._list, self._about)

    def on_mount(self) -> None:
        self._search()

    def on_input_changed(self) -> None:
        self._search()

    def _search(self) -> None:
        if self._query != self._input.value:
            self._query = self._input.value
            self.found = self._commands.matching(self._query)
            self._list.set_options(map(_row, self.found))
            self._list.highlighted = 0
            self._explain()

    @property
    def _chosen(self) -> Command | None:
        return self.found[self._list.highlighted or 0] if self.found else None

    def _explain(self) -> None:
        self._about.update(inline(self._chosen.help if self._chosen else NOTHING_FOUND))

    def action_move(self, by: int) -> None:
        if self.found:
            self._list.highlighted = ((self._list.highlighted or 0) + by) % len(self.found)
            self._explain()

    def action_choose(self) -> None:
        # Queued behind the key presses that the input has not processed yet.
        self._input.call_later(self._choose)

    def on_option_list_option_selected(self) -> None:
        self._choose()

    def _choose(self) -> None:
        self._search()
        if self._chosen:
            self.answer(self._chosen)


def _row(command: Command) -> Content:
    return plain(f"{command.key:<7}", "bold") + plain(command.title)
