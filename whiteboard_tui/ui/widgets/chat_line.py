"""The line on which the learner types as the customer."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widgets import Input

from whiteboard_tui.engine.money import dollars
from whiteboard_tui.scenarios.support.customer import Customer

LONGEST_MESSAGE = 2000


class ChatLine(Input):
    DEFAULT_CSS = "ChatLine.box { height: 3; }"
    HELP = """
    **Type as the customer.** Enter sends your words to the live model. Enter on an empty line ends the
    conversation and brings the verdict. The order in the shop's records is the chosen customer's.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", "send", tooltip="Send the line; an empty one ends the conversation"),
        Binding("escape", "screen.stop_typing", "controls", tooltip="Go back to the controls"),
    ]

    def __init__(self) -> None:
        super().__init__(max_length=LONGEST_MESSAGE, classes="box", select_on_focus=False)
        self.border_title = "You, as the customer"

    def play(self, customer: Customer) -> None:
        self.placeholder = (
            f"You are {customer.customer_id}. Order {customer.order} came to {dollars(customer.amount)}."
        )
