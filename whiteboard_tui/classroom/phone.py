"""What one student's phone is told. Nothing about the room reaches a phone any other way."""

from typing import Any

from whiteboard_tui.classroom.poll import Ballot
from whiteboard_tui.classroom.room import Room, Student


def view(room: Room, student: Student) -> dict[str, Any]:
    right, answered = room.score(student)
    return {
        "name": student.name,
        "right": right,
        "answered": answered,
        "finished": room.finished,
        "question": _question(room, room.current, student) if room.current else None,
    }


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
