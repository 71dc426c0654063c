"""Options that name other options, such as "Both A and B", and so cannot be shuffled."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

_OPTION = r"(?:option|answer|choice|alternative)s?"
_AMOUNT = r"(?:all|none|both|neither|either|any|each|some|one|two|three)"
_VERDICT = r"(?:is|are|both|correct|true|right|wrong|false|incorrect|apply|equally|together)"
# "Above" must end its phrase: "all of the above-limit refunds" and "all calls above $500" name no option.
_BY_PLACE = re.compile(
    rf"\b{_AMOUNT} (?:of )?(?:the )?(?:{_OPTION} )?(?:listed )?(?:above|below|preceding|foregoing|previous)"
    rf"(?: {_OPTION})?(?=$|[.,;:!)]| \(| (?:{_VERDICT}|can|will|do|does|but|and|except|because)\b)"
    rf"|^{_AMOUNT} of (?:these|those|the others?|the {_OPTION})(?: {_OPTION})?(?: {_VERDICT})*\.?$"
    rf"|^(?:both|neither)(?: {_VERDICT})*\.?$"
    rf"|\bthe (?:first|second|third|last|previous|next) (?:two |three )?(?:option|choice)s?\b"
    rf"|^(?:both |only )?the (?:first|last) (?:two|three)(?: only)?\.?$",
    re.IGNORECASE,
)
_IN_A_SENTENCE = re.compile(
    rf"\b(?i:{_OPTION}) \(?([A-H])\b(?![-+#/'’])"
    r"|\b(?i:both|either|neither) \(?[A-I]\)? (?:and|or|nor|&) \(?([A-I])\b(?![-+#/])"
    r"|^[A-I] (?:and|or|&) ([A-I])(?:[,;:]| are| but| because)"
    r"|\b(?i:same as) ([A-I])(?:$|[.,;]| but)"
)
_JOINER = re.compile(rf"and|or|nor|but|not|only|alone|either|neither|both|&|\+|,|{_OPTION}")
_FILLER = re.compile(rf"all|none|of|the|just|above|statements?|{_VERDICT}")
_NUMERALS = ("i", "ii", "iii", "iv", "v")


def names_others(texts: Sequence[str]) -> bool:
    numbers = [str(number) for number in range(1, len(texts) + 1)]
    return names_letters(texts) or any(
        names_a_place(text) or _lists(text, numbers) or _lists(text, _NUMERALS) for text in texts
    )


def names_a_place(text: str) -> bool:
    return bool(_BY_PLACE.search(" ".join(text.split())))


def names_letters(texts: Sequence[str]) -> bool:
    letters = list(ascii_uppercase[: len(texts)].lower())
    return any(
        _lists(text, letters)
        or any("".join(named).lower() in letters for named in _IN_A_SENTENCE.findall(" ".join(text.split())))
        for text in texts
    )


def _lists(text: str, labels: Sequence[str]) -> bool:
    """Whether `text` holds nothing but labels and the words that join them."""
    words = re.findall(r"\d+(?:[.,]\d+)+|\w+|[^\s().]", text.lower())
    named = [word for word in words if word in labels]
    rest = [word for word in words if word not in labels]
    if not named or len(set(named)) < len(named):
        return False
    if not all(_JOINER.fullmatch(word) or _FILLER.fullmatch(word) for word in rest):
        return False
    if "+" in rest and (len(named) == 1 or named[0].isdigit()):
        return False  # a sum, or C++
    if len(named) == 1:
        return any(re.fullmatch(rf"only|alone|{_OPTION}", word) for word in rest) and not (
            named[0].isdigit() and rest == ["only"] == words[:1]  # "Only 2" is an amount
        )
    return any(map(_JOINER.fullmatch, rest))
