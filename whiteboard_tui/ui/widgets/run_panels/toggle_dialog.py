"""Choosing one toggle's value from its list or, for text and numbers, typing it."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input, Static

from whiteboard_tui.errors import InputError
from whiteboard_tui.scenarios.toggle import MAX_TEXT, Toggle, Values
from whiteboard_tui.ui.text import inline, plain
from whiteboard_tui.ui.widgets.base_screen import Dialog
from whiteboard_tui.ui.widgets.chooser import MenuEntry, NumberedMenu


class ToggleDialog(Dialog[str]):
    DEFAULT_CSS = """
    ToggleDialog #about { margin-bottom: 1; }
    /* The input has the focus, but the list's cursor must still show. */
    ToggleDialog OptionList > .option-list--option-highlighted {
        color: $block-cursor-foreground;
        background: $block-cursor-background;
    }
    ToggleDialog #problem { color: $text-error; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", "set", priority=True),
        Binding("down", "preset(1)", "presets", key_display="↑↓", priority=True),
        Binding("up", "preset(-1)", show=False),
    ]

    def __init__(self, toggle: Toggle, values: Values) -> None:
        super().__init__()
        self.heading = toggle.label
        self._toggle = toggle
        self._value = values[toggle.key]
        self._choices = toggle.offered(values)
        self._typed = toggle.kind != "choice"

    def compose_body(self) -> ComposeResult:
        yield Static(inline(self._toggle.help), id="about")
        if self._typed:
            yield Input(self._value, max_length=MAX_TEXT, placeholder="Type a value", compact=True)
            yield Static(id="problem")
        values = [choice.value for choice in self._choices]
        current = values.index(self._value) if self._value in values else None
        menu = NumberedMenu(
            [MenuEntry(choice.label) for choice in self._choices], current, numbered=not self._typed
        )
        menu.can_focus = not self._typed
        yield menu

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._typed or action not in ("submit", "preset")

    def action_submit(self) -> None:
        # Queued behind the key presses that the input has not processed yet.
        field = self.query_one(Input)
        field.call_later(field.action_submit)

    def action_preset(self, by: int) -> None:
        menu = self.query_one(NumberedMenu)
        if self._choices:
            menu.highlighted = ((menu.highlighted or 0) + by) % len(self._choices)
            field = self.query_one(Input)
            field.value = self._choices[menu.highlighted].value
            field.cursor_position = len(field.value)

    def on_option_list_option_selected(self, event: NumberedMenu.OptionSelected) -> None:
        self.answer(self._choices[event.option_index].value)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            self.answer(self._toggle.read(event.value))
        except InputError as error:
            self.query_one("#problem", Static).update(plain(f"! {error}"))
