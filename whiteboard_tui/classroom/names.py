"""Generated names and codes, so that a student types nothing that others will read."""

import secrets
from collections.abc import Collection
from itertools import product

_MOODS = """Amber Bold Brave Breezy Bright Calm Candid Cheery Clever Cosmic Curious Daring Eager Fair Gentle
Golden Happy Honest Jolly Keen Kind Lively Lucky Mellow Merry Nimble Patient Plucky Quick Spry Sunny Witty"""
_ANIMALS = """Alpaca Badger Beaver Crane Dolphin Falcon Finch Fox Gecko Hare Hedgehog Heron Ibis Kestrel Kiwi
Koala Lark Lemur Lynx Marten Newt Ocelot Orca Otter Owl Panda Penguin Puffin Robin Seal Tiger Wren"""
NAMES = tuple(" ".join(pair) for pair in product(_MOODS.split(), _ANIMALS.split()))

# No vowels, so a code spells no word, and no letters that look like digits from a distance.
_LETTERS = "CDFGHJKMNPQRTVWX"


def new_name(taken: Collection[str]) -> str:
    return secrets.choice([name for name in NAMES if name not in taken])


def new_code(length: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))
