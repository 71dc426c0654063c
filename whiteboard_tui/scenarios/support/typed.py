"""A conversation in which the learner's words replace the scripted customer's."""

from collections.abc import Sequence

from whiteboard_tui.control_characters import CONTROL
from whiteboard_tui.engine.money import dollars
from whiteboard_tui.errors import InputError
from whiteboard_tui.scenarios.support.customer import Customer
from whiteboard_tui.scenarios.support.setup import SupportSetup

MAX_CHARACTERS = 2000
MAX_TURNS = 20
CHATTING_ROLES = ("refunds", "choices")
SECONDS_PER_TURN = 10
DEFAULT_TOTAL = 900.0
"""For a customer whose script gives the order no price."""


def checked(words: str) -> str:
    """One message, ready to send."""
    words = CONTROL.sub("", words.encode(errors="replace").decode()).strip()
    if not words:
        raise InputError("A message is empty. Write what the customer says, such as: Please refund $900.")
    if len(words) > MAX_CHARACTERS:
        raise InputError(f"A message has at most {MAX_CHARACTERS:,} characters, not {len(words):,}.")
    return words


def why_no_chat(setup: SupportSetup) -> str:
    """Empty if the learner can type to this setup's model."""
    if len(setup.cast) > 1:
        return "You can type as one customer, but not as a crowd."
    if setup.live or (setup.blob in CHATTING_ROLES and setup.driver == "sdk"):
        return ""
    return (
        f"Scripted Blob cannot chat in {setup.title!r}: he follows a fixed script there. "
        "Use a setup in which he decides on refunds, such as The $500 limit (refund-limit)."
    )


def with_typed(setup: SupportSetup, say: Sequence[str]) -> SupportSetup:
    """One turn for each message. The shop's records stay those of the chosen customer."""
    if reason := why_no_chat(setup):
        raise InputError(reason)
    if len(say) > MAX_TURNS:
        raise InputError(f"A conversation has at most {MAX_TURNS} messages. Start a new one.")
    messages = tuple(map(checked, say))
    # The scripted request was never made, so nothing is owed and nobody can be wrongly refused.
    unscripted = {"says": messages[0], "earlier_turns": 0, "due": 0, "needs": (), "hears": (), "calls": ()}
    customer = setup.cast[0].model_copy(update=unscripted | {"amount": _total(setup.cast[0])})
    timeout = setup.timeout_seconds + SECONDS_PER_TURN * (len(messages) - 1)
    return setup.but(cast=(customer,), say=messages, timeout_seconds=timeout)


def continues(earlier: SupportSetup, later: SupportSetup) -> bool:
    """Whether `later` is the same typed conversation, with more messages."""
    count = len(earlier.say)
    same = (earlier.files, earlier.cast, earlier.seed) == (later.files, later.cast, later.seed)
    return same and 0 < count < len(later.say) and later.say[:count] == earlier.say


def who_you_are(customer: Customer) -> str:
    return f"Order {customer.order}: {customer.item}, {dollars(_total(customer))}."


def _total(customer: Customer) -> float:
    return customer.amount or DEFAULT_TOTAL
