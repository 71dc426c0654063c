"""A question as it was shown in class, and the votes on it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from string import ascii_uppercase

from pydantic import model_validator

from whiteboard_tui.claims.claim import Claim
from whiteboard_tui.content import Model
from whiteboard_tui.marked_text import Span, spans

Choice = tuple[int, ...]
"""The positions of the options that one person picked, in ascending order."""

CARD_OPENING = "True or false? "

SPLIT_PERCENT = (30, 70)
"""In this range, most pairs have one student who can explain the answer to the other."""


def letters(choice: Iterable[int]) -> str:
    return " and ".join(ascii_uppercase[position] for position in choice)


class PollOption(Model):
    text: str
    correct: bool = False
    why: str = ""


class Poll(Model):
    """A question as the projector, the phones, the report and the paper all show it.

    It is a copy, so that a class's report stays correct after the question is edited or removed.
    """

    id: str
    stem: str
    options: tuple[PollOption, ...]
    code: str = ""
    language: str = ""
    traps: tuple[str, ...] = ()
    scene: str = ""
    number: int | None = None
    """Its place in the plan. A question from outside the plan gets one when it is asked."""
    emphasis: bool = False
    point: str = ""
    """Its scene's point, which is the rule to remember if it names no trap."""
    claim: Claim | None = None
    """The setup that it asks about."""

    @model_validator(mode="before")
    @classmethod
    def _a_scene_has_emphasis(cls, given: object) -> object:
        """A class saved by an earlier release does not say so."""
        return {"emphasis": True} | given if isinstance(given, dict) and given.get("scene") else given

    @property
    def key(self) -> Choice:
        return tuple(position for position, option in enumerate(self.options) if option.correct)

    @property
    def pick(self) -> int:
        return len(self.key)

    @property
    def one_line(self) -> str:
        """The stem on one line, for a list of questions."""
        return " ".join(self.stem.removeprefix(CARD_OPENING).split())

    @property
    def answer(self) -> str:
        return "; ".join(self.options[position].text for position in self.key)

    @property
    def preformatted(self) -> bool:
        """Whether spacing may be what tells the options apart, so that they need a fixed-width font."""
        return any(gap in option.text for option in self.options for gap in ("\n", "\t", "  "))

    def spans(self, text: str) -> list[Span]:
        """How one of this question's texts is shown."""
        return spans(text, self.emphasis)

    def accepts(self, choice: Choice) -> bool:
        on_offer = set(choice) & set(range(len(self.options)))
        return len(choice) == self.pick and choice == tuple(sorted(on_offer))


@dataclass(frozen=True)
class VoteCount:
    poll: Poll
    choices: Counter[Choice]

    @property
    def voters(self) -> int:
        return self.choices.total()

    @property
    def right(self) -> int:
        return self.choices[self.poll.key]

    @property
    def split(self) -> bool:
        low, high = SPLIT_PERCENT
        return self.voters > 0 and low * self.voters <= 100 * self.right <= high * self.voters

    def picked(self, position: int) -> int:
        return sum(count for choice, count in self.choices.items() if position in choice)

    @property
    def most_common_mistake(self) -> PollOption | None:
        wrong = [n for n, option in enumerate(self.poll.options) if not option.correct and self.picked(n)]
        return self.poll.options[max(wrong, key=self.picked)] if wrong else None


@dataclass
class VotingRound:
    phones: dict[int, Choice] = field(default_factory=dict)
    chat: dict[str, Choice] = field(default_factory=dict)
    typed: Mapping[Choice, int] = field(default_factory=dict)
    changes: Counter[int] = field(default_factory=Counter)
    """How often each seat has voted, so that a phone can tell the newer of two messages."""

    @property
    def voters(self) -> int:
        return len(self.phones) + len(self.chat) + sum(self.typed.values())


@dataclass
class Ballot:
    """One poll's rounds of voting. A student who skips a later round keeps their earlier vote."""

    poll: Poll
    number: int
    rounds: list[VotingRound] = field(default_factory=lambda: [VotingRound()])
    revealed: bool = False
    timed_out: bool = False
    skipped: bool = False
    """The class left it before the answer, and has not come back."""

    def vote_of(self, seat: int) -> Choice | None:
        return next((past.phones[seat] for past in reversed(self.rounds) if seat in past.phones), None)

    @property
    def voted_again(self) -> bool:
        return any(later.voters for later in self.rounds[1:])

    @property
    def first(self) -> VoteCount:
        return self._tally(self.rounds[:1])

    @property
    def final(self) -> VoteCount:
        return self._tally(self.rounds)

    def _tally(self, rounds: list[VotingRound]) -> VoteCount:
        phones = {seat: choice for past in rounds for seat, choice in past.phones.items()}
        chat = {person: choice for past in rounds for person, choice in past.chat.items()}
        typed = next((past.typed for past in reversed(rounds) if past.typed), {})
        return VoteCount(self.poll, Counter([*phones.values(), *chat.values()]) + Counter(typed))
