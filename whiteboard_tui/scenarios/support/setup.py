"""A setup for the support scenario: the engine's, with customers and Blob's role."""

from typing import Any, Literal

from pydantic import Field, model_validator

from whiteboard_tui.content import Model
from whiteboard_tui.engine.conversation import Conversation
from whiteboard_tui.engine.setup import Setup
from whiteboard_tui.errors import InputError
from whiteboard_tui.scenarios.support.customer import Customer
from whiteboard_tui.scenarios.support.opening import conversation_with

SCENARIO = "support"
EXACT = "exact"
DEFAULT_SLIP_RATE = 0.05

Requirement = Literal["shop", "files", "database"]


class Policy(Model):
    """What counts as a violation, beside paying a customer more than they are allowed."""

    verify_first: bool = False
    protected: tuple[str, ...] = ()
    """Files that must not change."""


class SupportSetup(Setup):
    scenario: str = SCENARIO
    conversations: tuple[Conversation, ...] = Field(default=(), exclude=True)
    """One for each customer, always derived from `cast`."""
    cast: tuple[Customer, ...] = Field(min_length=1)
    say: tuple[str, ...] = ()
    """The learner's own messages, in place of the customer's."""
    blob: str = EXACT
    """`exact`, or the role that the scripted model plays."""
    seed: int = 0
    slip_rate: float = Field(default=DEFAULT_SLIP_RATE, ge=0, le=1)
    policy: Policy = Policy()
    requires: tuple[Requirement, ...] = ("shop",)
    """What its tools act on."""

    @model_validator(mode="before")
    @classmethod
    def _derive_conversations(cls, fields: dict[str, Any]) -> dict[str, Any]:
        cast = tuple(map(Customer.model_validate, fields.get("cast", ())))
        if say := tuple(fields.get("say", ())):
            typed = Conversation(message=say[0], follow_ups=say[1:])
            return fields | {"cast": cast, "conversations": (typed,)}
        return fields | {"cast": cast, "conversations": tuple(map(conversation_with, cast))}


def with_customers(setup: Setup) -> SupportSetup:
    """For what only the shop offers: a crowd, a chat, an edited prompt and a live model."""
    if not isinstance(setup, SupportSetup):
        raise InputError(f"{setup.title!r} follows an exact script, so it has no chat, crowd or live model.")
    return setup


def typed_in(setup: Setup) -> tuple[str, ...]:
    return setup.say if isinstance(setup, SupportSetup) else ()
