"""Everything that can happen in a class. A room's state is these, replayed in order."""

from string import ascii_uppercase
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from whiteboard_tui.classroom.poll import Choice, Poll
from whiteboard_tui.content import Model

Moment = Annotated[float, Field(ge=0, le=32e9)]
"""Seconds since 1970, up to a year that every system can print."""


class Opened(Model):
    """The teacher's app opened the room. Recorded at the start and after each restart."""

    kind: Literal["opened"] = "opened"
    code: str
    invitation: str
    pid: int = Field(ge=0, lt=2**31)
    at: Moment


class Listening(Model):
    kind: Literal["listening"] = "listening"
    host: str | None
    port: int = Field(ge=0, le=65535)


class Began(Model):
    """`lesson` is all that is needed to build the same slides again."""

    kind: Literal["began"] = "began"
    title: str
    lesson: dict[str, object]
    at: Moment


class Joined(Model):
    kind: Literal["joined"] = "joined"
    token: str
    name: str


class Detour(Model):
    """A scene from outside the plan, and the slide that the class returns to after it."""

    scene: str
    origin: str


class Moved(Model):
    kind: Literal["moved"] = "moved"
    slide: str
    detour: Detour | None = None


class Asked(Model):
    kind: Literal["asked"] = "asked"
    poll: Poll


class Withdrawn(Model):
    """The question left the projector. Its votes are kept for when it returns."""

    kind: Literal["withdrawn"] = "withdrawn"
    skipped: bool = False


class Voted(Model):
    kind: Literal["voted"] = "voted"
    seat: int
    choice: Choice


class Tallied(Model):
    kind: Literal["tallied"] = "tallied"
    counts: tuple[tuple[Choice, int], ...]


class Pasted(Model):
    """Answers from a video call's chat. A person is a digest of their name."""

    kind: Literal["pasted"] = "pasted"
    votes: dict[str, Choice]


class TimedOut(Model):
    kind: Literal["timed_out"] = "timed_out"


class Reopened(Model):
    kind: Literal["reopened"] = "reopened"


class Revealed(Model):
    kind: Literal["revealed"] = "revealed"


class Finished(Model):
    kind: Literal["finished"] = "finished"


Event = (
    Opened
    | Listening
    | Began
    | Joined
    | Moved
    | Asked
    | Withdrawn
    | Voted
    | Tallied
    | Pasted
    | TimedOut
    | Reopened
    | Revealed
    | Finished
)
EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="kind")])


def fits(event: Event, poll: Poll | None) -> bool:
    """Whether a class could have recorded `event` while `poll` was on the projector."""
    match event:
        case Asked(poll=asked):
            return bool(asked.key) and len(asked.options) <= len(ascii_uppercase)
        case Voted(choice=choice):
            choices = [choice]
        case Pasted(votes=votes):
            choices = list(votes.values())
        case Tallied(counts=counts):
            if not all(0 <= count < 2**31 for _, count in counts):
                return False
            choices = [choice for choice, _ in counts]
        case _:
            return True
    return poll is None or all(0 <= position < len(poll.options) for each in choices for position in each)
