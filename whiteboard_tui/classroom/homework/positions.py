"""Which questions of the bank or of a file a quiz has, in a few characters.

The positions are written as runs: so many left out, so many taken. Each length is an Elias gamma code.
"""

from collections.abc import Iterable
from itertools import groupby

ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
"""Base 32. Chat apps give none of these a meaning, and a change of case loses nothing."""


def encode_positions(positions: Iterable[int]) -> str:
    taken = set(positions)
    # From -1, so that the first run is always one that is left out.
    runs = (len(list(run)) for _, run in groupby(range(-1, max(taken) + 1), taken.__contains__))
    bits = "".join(f"{length:0{2 * length.bit_length() - 1}b}" for length in runs)
    return "".join(ALPHABET[int(bits[at : at + 5].ljust(5, "0"), 2)] for at in range(0, len(bits), 5))


def decode_positions(code: str, size: int) -> list[int]:
    """Empty if the code reaches past a source of `size` questions."""
    bits = "".join(f"{ALPHABET.index(letter):05b}" for letter in code)
    positions: list[int] = []
    start, taking = -1, False
    while (zeros := bits.find("1")) >= 0:
        end = start + int(bits[: 2 * zeros + 1], 2)
        if end > size:
            return []
        positions += range(start, end) if taking else ()
        start, taking, bits = end, not taking, bits[2 * zeros + 1 :]
    return positions
