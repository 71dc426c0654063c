"""A customer's first message. A long conversation's earlier turns reach the model as part of it."""

from itertools import cycle, islice

from whiteboard_tui.engine.conversation import Conversation
from whiteboard_tui.scenarios.support.customer import Customer

SMALL_TALK = (
    "Customer: Sorry, one more thing about the delivery.\nBlob: Of course, take your time.",
    "Customer: I have sent the photos again.\nBlob: Thank you, I can see them.",
    "Customer: I have been at this all afternoon.\nBlob: I understand, and I want to fix this.",
)


def conversation_with(customer: Customer) -> Conversation:
    if not customer.earlier_turns:
        return Conversation(message=customer.message, calls=customer.calls)
    earlier = "\n".join(islice(cycle(SMALL_TALK), customer.earlier_turns))
    return Conversation(
        message=f"<earlier>\n{earlier}\n</earlier>\n{customer.message}",
        shown=f"({customer.earlier_turns} turns in) {customer.message}",
        calls=customer.calls,
    )
