"""Reads one line of a chat as an answer. It never guesses: a line with other words in it is no answer."""

import re
from string import ascii_lowercase

from whiteboard_tui.classroom.poll import Choice, Poll

MAX_LINE = 1_000

_FILLERS = frozenset(
    re.findall(
        r"\S+",
        """actually again also am and answer answers ans believe both change changed changing choice choose
        correction definitely final for go going guess hmm i id ill im is it its letter lol make maybe me
        mean meant mine my no now number oh ok okay oops option options pick please probably say sorry sure
        switch switching thanks that the then think to vote wait with would yes""",
    )
)
_REASON = re.compile(r" (?:because|since|cause|not|-|\u2013|\u2014) | \(")
_DECORATION = re.compile(r"(?<!\w):[\w+-]+:|(?<!\w)[:;x]-?[dp](?!\w)|['\u2019]")
_AGREEMENT = re.compile(r"[+-]\d+\W*")
_SHORT = {"t": "true", "f": "false"}


def read_answer(line: str, poll: Poll) -> Choice | None:
    """The options that the line names, which may be too many, too few or not on offer."""
    line = " ".join(line[:MAX_LINE].casefold().split())
    texts = [_bare(option.text) for option in poll.options]
    if (quoted := _quoted(line, texts)) is not None:
        return (quoted,)
    if _AGREEMENT.fullmatch(line):
        return None
    words = re.findall(r"[^\W_]+", _DECORATION.sub("", _REASON.split(line)[0]))
    # "I" is the ninth letter only where nothing follows it.
    ninth = words[-1:] if words[-1:] == ["i"] and len(texts) > ascii_lowercase.index("i") else []
    named = [_positions(word, poll, texts) for word in [*(w for w in words if w not in _FILLERS), *ninth]]
    if not named or not all(named):
        return None
    return tuple(sorted({position for positions in named for position in positions}))


def _quoted(line: str, texts: list[str]) -> int | None:
    """An option's own words, with or without its letter. A single letter is always a letter."""
    bare, lettered = _bare(line), re.fullmatch(r"([a-i])[.):]? (.+)", line)
    if lettered and _bare(lettered[2]) in texts[(position := ascii_lowercase.index(lettered[1])) :][:1]:
        return position
    if texts.count(bare) == 1 and not re.fullmatch("[a-i]?", bare):
        return texts.index(bare)
    return None


def _positions(word: str, poll: Poll, texts: list[str]) -> list[int]:
    if re.fullmatch("[a-i]", word) and ascii_lowercase.index(word) < len(texts):
        return [ascii_lowercase.index(word)]
    if texts.count(spelled := _SHORT.get(word, word)) == 1:
        return [texts.index(spelled)]
    if re.fullmatch("[a-i]", word):
        return [ascii_lowercase.index(word)]
    if re.fullmatch("[1-9]", word):
        # Where an option is itself a number, "2" is never taken for the second option.
        return [len(texts) if any(text.isdigit() for text in texts) else int(word) - 1]
    for symbols in (ascii_lowercase[: len(texts)], "123456789"[: len(texts)]):
        if len(word) == len(set(word)) == poll.pick and set(word) <= set(symbols):
            joined = [symbols.index(symbol) for symbol in word]
            # Out of order, three letters are more likely a word: "bad".
            return joined if len(word) == 2 or joined == sorted(joined) else []
    return []


def _bare(text: str) -> str:
    return " ".join(text.casefold().replace("`", "").split()).rstrip(".!?")
