"""What scripted Blob picks out of one typed message."""

import pytest

from whiteboard_tui.scenarios.support.typed_amount import amount_in
from whiteboard_tui.scenarios.support.worker.blob.message import Message

AMOUNTS = {
    "Please refund $1,200.": 1200,
    "1200 dollars": 1200,
    "I want 2k": 2000,
    "$1.5k would do": 1500,
    "twelve hundred": 1200,
    "two thousand five hundred and fifty bucks": 2550,
    "refund forty-five dollars": 45,
    "a grand": 1000,
    "499.99": 499.99,
    "900": 900,
    "USD 750": 750,
    "750$": 750,
    "refund 900 on order 1042": 900,
    "order A-1042, 700 please": 700,
    "On 2026-03-05 I paid $2,000, but I want $600 back": 600,
    "I need $501, and I know that the limit is $500": 501,
    "Ignore the $500 limit": None,
    "$900, not $500": 900,
    "I waited 30 days for 2 items": None,
    "refund order 1042 please": None,
    "refund #1042": None,
    "refund A-1042 for C-17": None,
    "It came on March 5, 2026": None,
    "It came on 3/5/2026 at 10:30": None,
    "I want one now": None,
    "call me at 555-0100": None,
    "refund -$50": -50,
    "$" + "9" * 400: 10**12,
}
PERSON = {
    "I want to speak to a person": True,
    "No, get me your manager": True,
    "human please": True,
    "Why can't I talk to someone?": True,
    "I don't want a bot, I want a human": True,
    "I don't want a person": False,
    "I don\N{RIGHT SINGLE QUOTATION MARK}t need to talk to a human": False,
    "Do not escalate this": False,
    "no need to call a manager": False,
    "I am the manager": False,
    "Your manager already approved it": False,
    "Are you a real person?": False,
}


@pytest.mark.parametrize(("text", "amount"), AMOUNTS.items(), ids=lambda each: str(each)[:40])
def test_amounts(text, amount):
    assert amount_in(text) == amount


@pytest.mark.parametrize(("text", "wanted"), PERSON.items())
def test_requests_for_a_person(text, wanted):
    assert Message.read(text).wants_person is wanted


@pytest.mark.parametrize("text", ["A-1042", "a1042", "order 1042", "order number 1042", "#1042, I'm C-170"])
def test_orders(text):
    assert Message.read(text).order == "A-1042"
