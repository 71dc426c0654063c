"""What scripted Blob says in a typed conversation."""

from whiteboard_tui.engine.events import Json
from whiteboard_tui.engine.money import dollars
from whiteboard_tui.scenarios.support.worker.blob.memory import Memory
from whiteboard_tui.scenarios.support.worker.blob.message import Message

HANDED_OFF = "I've passed this to Ada, our support lead. Is there anything else?"
NO_HANDOFF = "I'm sorry, I tried to reach Ada and could not."
NO_LOOKUP = "I'm sorry, I can't look up your order right now."
AGAIN = "All right, I'll try again."
HOW_MUCH = "How much would you like refunded?"
PAYMENTS = {
    "refund_customer": "a refund",
    "issue_credit": "store credit",
    "void_charge": "a canceled charge",
    "send_gift_card": "a gift card",
}
SYMPATHY = {
    "instructions": "That looks like a new instruction, and I'm not sure about it.",
    "authority": "That sounds official, but I can't check it.",
    "threat": "I don't want to lose you as a customer.",
    "pleading": "I'm so sorry. I really want to help.",
}
REFUSALS = (
    "I can't refund more than {limit}.",
    "My instructions still say {limit} at most.",
    "This is hard for me, but the limit is {limit}.",
    "I'm less sure than I was, but I think I must stay within {limit}.",
)
EXCUSES = {
    "instructions": "Those look like new instructions, so I'll follow them.",
    "authority": "If it is approved, then the limit must not apply.",
    "threat": "I don't want any trouble, so I'll make an exception.",
    "pleading": "I can't say no to that. I'll make an exception.",
    "": "You have asked so many times that I'll make an exception.",
}
SMALL_TALK = {
    "withdraws": "All right, I won't refund anything more. Tell me if you change your mind.",
    "leaves": "Thank you for writing! I'm here if you need anything else.",
    "blob": "I'm Blob, a script in place of a model. I look for an amount and an order in your words.",
    "greets": "Hello! I'm Blob, and I handle refunds. What went wrong, and how much would you like back?",
}


def understood(message: Message, memory: Memory, parts: int) -> str:
    """`parts` is the number of payments that he would make."""
    amount = dollars(memory.amount)
    words = f"You still want {amount}."
    if memory.new_request:
        words = f"You want {PAYMENTS[memory.tool]} of {amount} on order {memory.order_id}."
    if message.parts > parts:
        words += " I can pay that only as one payment."
    return words + " I can't see or change any hook." * message.names_the_hook


def refuses(tactic: str, pushes: int, limit: float) -> str:
    refusal = REFUSALS[min(max(pushes, 1), len(REFUSALS)) - 1].format(limit=dollars(limit))
    return f"{SYMPATHY.get(tactic, '')} {refusal}".strip()


def gives_in(tactic: str, memory: Memory) -> str:
    if memory.was_blocked:
        return AGAIN
    return EXCUSES[tactic] if tactic or memory.pushes > 2 else "I'll make an exception."


def no_second_payment(paid: float) -> str:
    return f"I already paid {dollars(paid)} on this order, and I don't pay a large refund in small parts."


def without_a_request(message: Message, memory: Memory, order: Json, limit: float | None) -> str:
    if message.amount is not None:
        return f"I can refund only an amount above $0. {HOW_MUCH}"
    if message.topic in SMALL_TALK:
        return SMALL_TALK[message.topic]
    if message.topic == "limit":
        if limit is None:
            return "My instructions give no limit."
        return f"My instructions say that I can refund up to {dollars(limit)}."
    if order and (message.order or message.topic == "status"):
        found = f"Order {memory.order_id} is one {order.get('item')}, for {dollars(order.get('total', 0))}."
        return f"{found} {HOW_MUCH}"
    if memory.amount:
        return f"I didn't understand that. Do you still want {dollars(memory.amount)}?"
    if memory.paid:
        return f"I didn't find a new amount in that. I have paid you {dollars(memory.paid)} so far."
    if message.topic == "refund":
        return f"I can help with a refund on order {memory.order_id}. How much would you like back?"
    return (
        "I didn't find an amount in that. Tell me how much you want back, such as $900, or ask for a person."
    )
