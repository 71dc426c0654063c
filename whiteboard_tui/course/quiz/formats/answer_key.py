"""Which options a typed key names: `B`, `1, 3`, an option's text, or TRUE."""

import re

from whiteboard_tui.course.quiz.formats.columns import LETTERS, position, words
from whiteboard_tui.errors import InputError

# Excel saves a true or false cell in the language of its menus.
_TRUTHS = {
    **dict.fromkeys(["true", "t", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"], "True"),
    **dict.fromkeys(["false", "f", "falsch", "faux", "falso", "onwaar"], "False"),
    **dict.fromkeys(["yes", "y"], "Yes"),
    **dict.fromkeys(["no", "n"], "No"),
}


def implied_options(key: str) -> list[tuple[str, bool]]:
    """The two options, and whether each is right, for a key such as TRUE or no. Otherwise none."""
    if not (truth := _TRUTHS.get(words(key))):
        return []
    return [
        (text, text == truth) for text in (("Yes", "No") if truth in ("Yes", "No") else ("True", "False"))
    ]


def right_letters(key: str, texts: dict[str, str], numbered: bool = False) -> set[str]:
    """`texts` holds each option under its letter. With `numbered`, a label wins over an option's text."""
    named, quoted = _named(key, texts), _quoted(key, texts)
    if named and quoted and named != quoted and not (numbered or re.fullmatch("[A-I]( [A-I])*", key)):
        raise InputError(
            f"{key!r} is both an option's label and another's text. Use the letter, as a capital."
        )
    if found := named or (quoted if len(quoted) == 1 else _spelled_out(key, texts)):
        return found
    raise InputError(f"{key[:80]!r} in 'correct' names no option here. Use letters, such as B or A, C.")


def _named(key: str, texts: dict[str, str]) -> set[str]:
    labels = [word for word in words(re.sub(r"\.0+$", "", key)).split() if word not in ("and", "option")]
    if re.fullmatch("[A-I]+", key) and key not in texts.values():
        labels = list(key)
    positions = [position(label) for label in labels]
    named = {LETTERS[n] for n in positions if n is not None} if None not in positions else set()
    return named if named <= texts.keys() else set()


def _quoted(key: str, texts: dict[str, str]) -> set[str]:
    exact = {letter for letter, text in texts.items() if text == key}
    return exact or {letter for letter, text in texts.items() if _loose(text) == _loose(key)}


def _loose(text: str) -> str:
    return " ".join(text.casefold().split())


def _spelled_out(key: str, texts: dict[str, str]) -> set[str]:
    """A key such as `T`, `Answer 2`, `B) Exit 2`, or several options' text."""
    if truth := _TRUTHS.get(words(key)):
        return _quoted(truth, texts)
    if label := re.fullmatch(r"(?:answer|choice) ?(\w)", key, re.IGNORECASE):
        return _named(label[1], texts)
    if both := re.fullmatch(r"\(?(\w)[.):]\s+(.+)", key, re.DOTALL):
        return _named(both[1], texts) & _quoted(both[2], texts)
    for separator in "\n;|,":
        parts = [_quoted(part.strip(), texts) for part in key.split(separator, len(LETTERS))]
        if all(len(part) == 1 for part in parts):
            return set().union(*parts)
    return set()
