"""The line on which the learner types as the customer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widgets import Input

from whiteboard_tui.errors import InputError
from whiteboard_tui.scenarios.support.setup import SupportSetup
from whiteboard_tui.scenarios.support.typed import MAX_CHARACTERS, MAX_TURNS, checked, who_you_are
from whiteboard_tui.ui.text import plain

SCRIPTED_HELP = f"""
**Be the customer.** Blob is a script, not a model. He picks out an amount, an order and a request for a
person, and remembers them. Pleading, claiming authority, pasting instructions and insisting make him
likelier to slip. The runtime and any hook are real.

A message has at most {MAX_CHARACTERS:,} characters, and a conversation at most {MAX_TURNS} messages.
"""
LIVE_HELP = f"""
**Be the customer.** Enter sends your words to the live model, up to {MAX_CHARACTERS:,} characters. Enter on
an empty line ends the conversation and brings the verdict. The shop has only the chosen customer's order.
"""


class ChatLine(Input):
    DEFAULT_CSS = "ChatLine.box { height: 3; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", "send", tooltip="Send the message"),
        Binding("down", "suggest(1)", "suggest", tooltip="Fill in a suggested message"),
        Binding("up", "suggest(-1)", show=False),
        Binding("ctrl+n", "start_over", "start over", tooltip="Start a new conversation"),
        Binding(
            "escape", "stop_typing", "stop typing", tooltip="Leave the line, so that the other keys work"
        ),
    ]

    @dataclass
    class Sent(Message):
        """Clear the line once the words are taken. They are empty if the line was."""

        words: str

    class StartedOver(Message):
        """The learner wants a new conversation."""

    class Left(Message):
        """The learner has stopped typing."""

    def __init__(self, suggestions: Sequence[str] = (), live: bool = False) -> None:
        super().__init__(classes="box", select_on_focus=False)
        self.help_text = LIVE_HELP if live else SCRIPTED_HELP
        self._suggestions = tuple(suggestions)
        self._said: Sequence[str] = ()
        self._live = live
        self.border_title = "You, as the customer"
        self._show_length()

    def play(self, setup: SupportSetup) -> None:
        self._said = setup.say
        self.placeholder = f"Type to {'Claude' if self._live else 'Blob'}. {who_you_are(setup.cast[0])}"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "suggest" or bool(self._suggestions)

    def action_suggest(self, by: int) -> None:
        """Words that the learner has typed are never replaced."""
        lines = self._suggestions
        if self.value in lines:
            self.value = lines[(lines.index(self.value) + by) % len(lines)]
        elif not self.value.strip():
            self.value = next((line for line in lines if line not in self._said), lines[0])
        self.cursor_position = len(self.value)

    def action_start_over(self) -> None:
        self.post_message(self.StartedOver())

    def action_stop_typing(self) -> None:
        self.post_message(self.Left())

    def on_key(self, event: events.Key) -> None:
        # In the story, space means "continue", and no message starts with one.
        if event.key == "space" and not self.value and not self._live:
            event.prevent_default().stop()
            self.post_message(self.Sent(""))

    def on_paste(self, event: events.Paste) -> None:
        """Textual would keep only the first line."""
        event.prevent_default().stop()
        self.replace(plain(" ".join(event.text.split())).plain, *self.selection)

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        self._show_length()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        try:
            self.post_message(self.Sent(checked(event.value) if event.value.strip() else ""))
        except InputError as error:
            self.notify(str(error), severity="warning", markup=False)

    def _show_length(self) -> None:
        who = "Claude is live" if self._live else "scripted Blob, real hooks"
        over = f"! too long: {len(self.value):,} of {MAX_CHARACTERS:,} characters"
        self.border_subtitle = plain(over if len(self.value) > MAX_CHARACTERS else who)
