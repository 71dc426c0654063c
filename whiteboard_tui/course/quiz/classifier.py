"""Naive Bayes on the words of options. It never sees a stem, so in a fair bank it scores as chance does."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import log, sqrt
from random import Random
from statistics import fmean
from typing import NamedTuple

from whiteboard_tui.course.quiz.blind import words
from whiteboard_tui.course.quiz.question import Question

FOLDS = 10
SEEDS = range(5)  # one division into folds can be lucky, so the score is the mean over several
SMOOTHING = 4  # as if each word had also been in this many options that are right at the usual rate

_Options = list[tuple[frozenset[str], bool]]


class Cue(NamedTuple):
    word: str
    right: int
    total: int

    def __str__(self) -> str:
        return f"{self.word} {self.right}/{self.total}"


class _Counts:
    def __init__(self, questions: Iterable[_Options]) -> None:
        options = [option for question in questions for option in question]
        self.total = Counter(word for used, _ in options for word in used)
        self.right = Counter(word for used, correct in options if correct for word in used)
        self.rate = fmean(correct for _, correct in options) if options else 0.5

    def log_odds(self, word: str) -> float:
        """How much the word raises the odds that an option is right. Zero for a word never met."""
        rate = (self.right[word] + SMOOTHING * self.rate) / (self.total[word] + SMOOTHING)
        return log(rate / (1 - rate)) - log(self.rate / (1 - self.rate))

    def credit(self, question: _Options) -> float:
        """A tie earns its share. Rounding keeps the order of a set from breaking one."""
        ratings = [round(sum(map(self.log_odds, used)), 9) for used, _ in question]
        best = max(ratings)
        return fmean(option[1] for option, rating in zip(question, ratings, strict=True) if rating == best)


def score(single: Sequence[Question]) -> float:
    """The share of single-choice questions answered right by a model that was trained on the others.

    Twins stay in one fold: a model that had seen one would learn that its key is wrong in the other.
    """
    options = [_options(question) for question in single]
    credits = []
    for seed in SEEDS:
        pairs = sorted({question.pair for question in single})
        Random(seed).shuffle(pairs)
        fold_of = {pair: index % FOLDS for index, pair in enumerate(pairs)}
        dealt = [(fold_of[question.pair], each) for question, each in zip(single, options, strict=True)]
        for held_out in range(FOLDS):
            model = _Counts(each for fold, each in dealt if fold != held_out)
            credits += [model.credit(each) for fold, each in dealt if fold == held_out]
    return fmean(credits) if credits else 0.0


def cues(single: Sequence[Question], count: int = 12) -> tuple[list[Cue], list[Cue]]:
    """The words that most mark a right option, and a wrong one, by their distance from the usual rate."""
    counts = _Counts(map(_options, single))

    def lean(word: str) -> float:
        return (counts.right[word] - counts.rate * counts.total[word]) / sqrt(counts.total[word] + SMOOTHING)

    ranked = [Cue(w, counts.right[w], counts.total[w]) for w in sorted(sorted(counts.total), key=lean)]
    return (
        [cue for cue in ranked[::-1][:count] if lean(cue.word) > 0],
        [cue for cue in ranked[:count] if lean(cue.word) < 0],
    )


def _options(question: Question) -> _Options:
    return [(words(option.text), option.correct) for option in question.options]
