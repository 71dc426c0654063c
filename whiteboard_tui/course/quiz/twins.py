"""What differs between the stems of two questions that have the same options."""

from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple


class Phrase(NamedTuple):
    text: str
    changed: bool


def compare(ours: str, theirs: str) -> tuple[list[Phrase], list[Phrase]]:
    """Each stem as phrases to join with spaces."""
    left, right = ours.split(), theirs.split()
    blocks = SequenceMatcher(None, left, right, autojunk=False).get_matching_blocks()
    # One word in common inside two different sentences is chance, so it counts as changed.
    same = [
        b for b in blocks if b.size > 1 or b.a == b.b == 0 or (len(left) - b.a, len(right) - b.b) == (1, 1)
    ]
    return (
        _phrases(left, {block.a + n for block in same for n in range(block.size)}),
        _phrases(right, {block.b + n for block in same for n in range(block.size)}),
    )


def _phrases(words: list[str], same: set[int]) -> list[Phrase]:
    return [
        Phrase(" ".join(word for _, word in run), changed)
        for changed, run in groupby(enumerate(words), key=lambda each: each[0] not in same)
    ]
