"""Ways to answer without knowing the subject. In a fair bank, each scores about the same as chance."""

import re
from collections.abc import Callable, Sequence
from statistics import fmean

from whiteboard_tui.course.quiz.question import Question

_HOOK = re.compile(r"\b(hooks?|gat(e|es|ed|ing)|guards?|(Pre|Post)ToolUse\w*)\b", re.IGNORECASE)
_ABSOLUTE = re.compile(
    r"\b(always|never|all|every\w*|only|none|nothing|any|must|cannot|guarantee\w*|entirely|completely)\b",
    re.IGNORECASE,
)
_HEDGE = re.compile(r"\b(can|may|might|could|tends?|usually|often|sometimes)\b", re.IGNORECASE)
_DENIAL = re.compile(r"\b(not|no|never|cannot|neither|nothing|without)\b", re.IGNORECASE)
_FILLER = frozenset(
    re.findall(r"\w+", "a an and are as at be by for from has in is it its of on or so that the to was with")
)

# Each rates an option's text, given the stem. The guesser picks among the options rated highest.
STRATEGIES: dict[str, Callable[[str, str], float]] = {
    "longest option": lambda text, stem: len(text),
    "shortest option": lambda text, stem: -len(text),
    "names a hook or gate": lambda text, stem: bool(_HOOK.search(text)),
    "has no absolute word": lambda text, stem: not _ABSOLUTE.search(text),
    "shares most words with the stem": lambda text, stem: len(words(text) & words(stem)),
}

# Each guesses whether a card is true, from its wording alone.
CARD_STRATEGIES: dict[str, Callable[[str], bool]] = {
    "true if it hedges": lambda text: bool(_HEDGE.search(text)),
    "false if it has an absolute word": lambda text: not _ABSOLUTE.search(text),
    "true if it is a negative": lambda text: bool(_DENIAL.search(text)),
}


def words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", text.lower())) - _FILLER


def odds(strategy: str, question: Question) -> float:
    """How often the strategy gets a single-choice question right, when it breaks ties at random."""
    ratings = [STRATEGIES[strategy](option.text, question.stem) for option in question.options]
    best = max(ratings)
    return fmean(
        option.correct for option, rating in zip(question.options, ratings, strict=True) if rating == best
    )


def chance(questions: Sequence[Question]) -> float:
    return fmean(1 / len(question.options) for question in questions) if questions else 0.0


def score(strategy: str, questions: Sequence[Question]) -> float:
    return fmean(odds(strategy, question) for question in questions) if questions else 0.0


def decisive(strategy: str, questions: Sequence[Question]) -> list[Question]:
    """The questions where the strategy rules out an option. Counting ties would hide a bias."""
    rate = STRATEGIES[strategy]
    return [q for q in questions if len({rate(option.text, q.stem) for option in q.options}) > 1]
