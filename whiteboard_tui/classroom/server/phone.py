"""The data sent to one student's phone. No other room data reaches a phone."""

from typing import Any

from whiteboard_tui.classroom.poll import Ballot
from whiteboard_tui.classroom.room import Room, Student
from whiteboard_tui.course.quiz.traps import Traps


def view(room: Room, student: Student, traps: Traps) -> dict[str, Any]:
    right, answered = room.score(student)
    return {
        "name": student.name,
        "right": right,
        "answered": answered,
        "finished": room.finished,
        "review": _review(room, student, traps) if room.finished else [],
        "question": _question(room, room.current, student) if room.current else None,
    }


def _review(room: Room, student: Student, traps: Traps) -> list[str]:
    """The rules for the traps that this student missed."""
    revealed = (ballot for ballot in room.ballots.values() if ballot.revealed)
    missed = (b.poll for b in revealed if b.vote_of(student.seat) not in (None, b.poll.key))
    return [traps.rule(trap) for trap in dict.fromkeys(trap for poll in missed for trap in poll.traps)]


def _question(room: Room, ballot: Ballot, student: Student) -> dict[str, Any]:
    poll = ballot.poll
    question: dict[str, Any] = {
        "number": ballot.number,
        "round": len(ballot.rounds),
        "stem": poll.stem,
        "code": poll.code,
        "options": [option.text for option in poll.options],
        "pick": poll.pick,
        "open": room.voting,
        "seconds": room.seconds_left if room.voting else None,
        "vote": ballot.rounds[-1].phones.get(student.seat),
        "standing": ballot.vote_of(student.seat),
    }
    if ballot.revealed:
        question["key"] = poll.key
        question["reasons"] = [option.why for option in poll.options]
    return question
