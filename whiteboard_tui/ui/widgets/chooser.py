"""A numbered list, and a dialog for picking one of its entries."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList, Static

from whiteboard_tui.ui.text import inline, plain
from whiteboard_tui.ui.widgets.base_screen import Dialog


class MenuEntry(NamedTuple):
    title: str
    detail: str = ""


class Menu(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "select", "choose"),
        Binding("down", "cursor_down", "move", key_display="↑↓"),
    ]


class NumberedMenu(Menu):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(str(number), f"pick({number - 1})", show=False) for number in range(1, 10)),
    ]

    def __init__(
        self, entries: Sequence[MenuEntry], current: int | None = None, numbered: bool = True
    ) -> None:
        prompts = []
        for index, entry in enumerate(entries):
            number = f"{index + 1 if index < 9 else ' '} " * numbered
            prompts.append(Content.assemble(number, "● " if index == current else "  ", plain(entry.title)))
        super().__init__(*prompts, compact=True)
        self.highlighted = current or 0

    def action_pick(self, index: int) -> None:
        if index < self.option_count:
            self.highlighted = index
            self.action_select()


class Chooser(Dialog[int]):
    """Answers with the index of the entry. The highlighted entry's detail is beneath the list."""

    DEFAULT_CSS = "Chooser #detail { min-height: 2; margin-top: 1; color: $text-muted; }"

    def __init__(self, heading: str, entries: Sequence[MenuEntry], current: int | None = None) -> None:
        super().__init__()
        self.heading = heading
        self._entries = entries
        self._menu = NumberedMenu(entries, current)
        self._detail = Static(id="detail")

    def compose_body(self) -> ComposeResult:
        yield self._menu
        if any(entry.detail for entry in self._entries):
            yield self._detail

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self._detail.update(inline(self._entries[event.option_index].detail))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.answer(event.option_index)
