"""The room's state: students, the current question and votes. Independent of HTTP and the UI."""

import os
import secrets
import sqlite3
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from whiteboard_tui.classroom import events
from whiteboard_tui.classroom.log import EventLog
from whiteboard_tui.classroom.names import new_code, new_name
from whiteboard_tui.classroom.poll import Ballot, Choice, Poll, VotingRound
from whiteboard_tui.errors import InputError

MAX_STUDENTS = 1000


class RequestRefused(Exception):
    """A student's request was rejected. The message is shown on their phone."""


@dataclass(frozen=True)
class Student:
    seat: int
    name: str
    token: str


class Room:
    """Every change is an event, saved before it is applied, so replaying the log restores the room."""

    def __init__(self, log: EventLog | None = None, clock: Callable[[], float] = time.monotonic) -> None:
        self.log = log
        self.create_log: Callable[[], EventLog] | None = None
        """For a room whose log could not be created at first."""
        self.unsaved: str | None = None
        self._waiting: list[events.Event] = []
        self.watchers: list[Callable[[events.Event], None]] = []
        self.opened: events.Opened | None = None
        self.listening: events.Listening | None = None
        self.began: events.Began | None = None
        self.place: events.Moved | None = None
        self.finished = False
        self.students: dict[str, Student] = {}
        self.ballots: dict[str, Ballot] = {}
        self.current: Ballot | None = None
        self._clock = clock
        self._deadline: float | None = None
        self.catch_up()

    def catch_up(self) -> bool:
        """Apply the log's unread events. Returns whether there were any."""
        news = self.log.read_new() if self.log else []
        for event in news:
            if self.log and not events.fits(event, self.current.poll if self.current else None):
                raise self.log.damaged()
            self._apply(event)
        return bool(news)

    @property
    def code(self) -> str:
        return self.opened.code if self.opened else ""

    @property
    def invitation(self) -> str:
        """What the QR code carries in place of the room code: too long to guess."""
        return self.opened.invitation if self.opened else ""

    @property
    def seconds_left(self) -> float | None:
        if self.current and self.current.timed_out:
            return 0.0
        return None if self._deadline is None else max(0.0, self._deadline - self._clock())

    @property
    def voting(self) -> bool:
        return self.current is not None and not self.current.revealed and self.seconds_left != 0

    def score(self, student: Student) -> tuple[int, int]:
        """Right and answered. Only revealed questions count, or the score would give the key away."""
        votes = [(b.vote_of(student.seat), b.poll.key) for b in self.ballots.values() if b.revealed]
        return sum(vote == key for vote, key in votes), sum(vote is not None for vote, _ in votes)

    def ticket(self, ballot: Ballot, round: int | None = None) -> str:
        """Names one round of one question of one lesson. It is the same after a restart."""
        return f"{self.began.at if self.began else 0}/{ballot.number}/{round or len(ballot.rounds)}"

    def open(self, like: "Room | None" = None) -> None:
        """Open the room, keeping its codes or those of the room it replaces."""
        known = like or self
        code, invitation = known.code or new_code(5), known.invitation or new_code(14)
        self.record(events.Opened(code=code, invitation=invitation, pid=os.getpid(), at=time.time()))

    def join(self) -> Student:
        if len(self.students) >= MAX_STUDENTS:
            raise RequestRefused(f"The room is full: it holds {MAX_STUDENTS:,} students.")
        token = secrets.token_urlsafe(16)
        self.record(events.Joined(token=token, name=new_name({s.name for s in self.students.values()})))
        return self.students[token]

    def vote(self, student: Student, number: int, choice: Choice, ticket: str | None = None) -> None:
        """A phone that lost the reply sends its vote again, and is not refused if that vote was counted."""
        if ticket and self._counted(student, ticket) == choice:
            return
        ballot = self.current
        if ballot is None or ballot.number != number or not self.voting:
            raise RequestRefused("Voting on that question has closed.")
        if ticket not in (None, self.ticket(ballot)):
            raise RequestRefused("That round of voting has closed.")
        if not ballot.poll.accepts(choice):
            raise RequestRefused(f"Pick {ballot.poll.pick} of the options.")
        if ballot.rounds[-1].phones.get(student.seat) != choice:
            self.record(events.Voted(seat=student.seat, choice=choice))

    def ask(self, poll: Poll, seconds: int | None = None) -> None:
        self.check_timer()
        self._start_timer(seconds)
        self.record(events.Asked(poll=poll))

    def check_timer(self) -> None:
        """Save that time is up, if it is, so that a restart does not open the vote again."""
        if (ballot := self.current) and self.seconds_left == 0 and not (ballot.timed_out or ballot.revealed):
            self.record(events.TimedOut())

    def withdraw(self) -> None:
        if self.current:
            self.check_timer()
            self.record(events.Withdrawn(skipped=not self.current.revealed))

    def type_tally(self, counts: Mapping[Choice, int]) -> None:
        self.record(events.Tallied(counts=tuple(counts.items())))

    def count_chat(self, votes: Mapping[str, Choice]) -> None:
        self.record(events.Pasted(votes=dict(votes)))

    def vote_again(self, seconds: int | None = None) -> None:
        if self.current and not self.current.revealed:
            self._start_timer(seconds)
            self.record(events.Reopened())

    def reveal(self) -> None:
        if self.current and not self.current.revealed:
            self.record(events.Revealed())

    def record(self, event: events.Event) -> None:
        if self.log or self.create_log:
            self._waiting.append(event)
            # While the disk is full, 300 votes do not each try it again.
            if not (self.unsaved and isinstance(event, events.Voted)):
                self.save()
        self._apply(event)
        for watcher in self.watchers:
            watcher(event)

    def close(self) -> None:
        """The log stays open while events are waiting, for a later `save`."""
        self.check_timer()
        if (self.save() or not self.began) and self.log:
            self.log.close()
            self._waiting = []

    def save(self) -> bool:
        """Write the waiting events together: a log with a gap would replay incorrectly."""
        try:
            if self._waiting and self.create_log and not self.log:
                self.log = self.create_log()
            if self._waiting and self.log:
                self.log.append(*self._waiting)
        except (OSError, sqlite3.Error, InputError) as error:
            self.unsaved = str(error)
            return False
        self._waiting, self.unsaved = [], None
        return True

    def _counted(self, student: Student, ticket: str) -> Choice | None:
        for ballot in reversed(self.ballots.values()):
            for round, votes in enumerate(ballot.rounds, 1):
                if self.ticket(ballot, round) == ticket:
                    return votes.phones.get(student.seat)
        return None

    def _number_for(self, poll: Poll) -> int:
        """Its own, unless it has none or a class saved by an earlier release gave that to another."""
        taken = {ballot.number for ballot in self.ballots.values()}
        return poll.number if poll.number and poll.number not in taken else max(taken, default=0) + 1

    def _start_timer(self, seconds: int | None) -> None:
        self._deadline = self._clock() + seconds if seconds else None

    def _apply(self, event: events.Event) -> None:
        match event:
            case events.Opened():
                self.opened = event
            case events.Listening():
                self.listening = event
            case events.Began():
                self.began = event
            case events.Moved():
                self.place, self.finished = event, False
            case events.Finished():
                self.finished = True
            case events.Joined(token=token, name=name):
                self.students[token] = Student(len(self.students), name, token)
            case events.Asked(poll=poll):
                self.current = self.ballots.setdefault(poll.id, Ballot(poll, self._number_for(poll)))
                self.current.skipped = False
            case events.Withdrawn(skipped=skipped) if self.current:
                self.current.skipped, self.current = skipped, None
            case _ if self.current:
                _apply_to_ballot(self.current, event)


def _apply_to_ballot(ballot: Ballot, event: events.Event) -> None:
    match event:
        case events.Voted(seat=seat, choice=choice):
            ballot.rounds[-1].phones[seat] = choice
            ballot.rounds[-1].changes[seat] += 1
        case events.Pasted(votes=votes):
            ballot.rounds[-1].chat |= votes
        case events.Tallied(counts=counts):
            ballot.rounds[-1].typed = dict(counts)
        case events.TimedOut():
            ballot.timed_out = True
        case events.Reopened():
            ballot.timed_out = False
            if ballot.rounds[-1].voters:
                ballot.rounds.append(VotingRound())
        case events.Revealed():
            ballot.revealed = True
