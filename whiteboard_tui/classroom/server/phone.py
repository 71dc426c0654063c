"""The data sent to one student's phone. No other room data reaches a phone.

The page reads no marks: each text also goes as spans, under `shown`.
"""

from typing import Any

from whiteboard_tui.classroom.poll import Ballot
from whiteboard_tui.classroom.room import Room, Student
from whiteboard_tui.classroom.takeaway import Takeaway, takeaways
from whiteboard_tui.course.quiz.traps import Traps
from whiteboard_tui.marked_text import spans


def view(room: Room, student: Student, traps: Traps) -> dict[str, Any]:
    right, answered = room.score(student)
    missed = _missed(room, student, traps)
    return {
        "name": student.name,
        "right": right,
        "answered": answered,
        "finished": room.finished,
        "review": [f"{each.text} {each.answer}".strip() for each in missed] if room.finished else [],
        # Sent all along, because a class can end without another message.
        "missed": [
            {"text": spans(each.text, each.emphasis), "answer": spans(each.answer, each.emphasis)}
            for each in missed
        ],
        "question": _question(room, room.current, student) if room.current else None,
    }


def farewell(room: Room, student: Student, traps: Traps) -> dict[str, Any]:
    """The last view, when the teacher quits."""
    return view(room, student, traps) | {"closed": True, "question": None}


def _missed(room: Room, student: Student, traps: Traps) -> list[Takeaway]:
    revealed = (ballot for ballot in room.ballots.values() if ballot.revealed)
    missed = (b.poll for b in revealed if b.vote_of(student.seat) not in (None, b.poll.key))
    return list(dict.fromkeys(each for poll in missed for each in takeaways(poll, traps)))


def _question(room: Room, ballot: Ballot, student: Student) -> dict[str, Any]:
    poll = ballot.poll
    shown = {"stem": poll.spans(poll.stem), "options": [poll.spans(option.text) for option in poll.options]}
    question: dict[str, Any] = {
        "number": ballot.number,
        "round": len(ballot.rounds),
        "ticket": room.ticket(ballot),
        "stem": poll.stem,
        "code": poll.code,
        "options": [option.text for option in poll.options],
        "shown": shown,
        "preformatted": poll.preformatted,
        "pick": poll.pick,
        "open": room.voting,
        "seconds": room.seconds_left if room.voting else None,
        "vote": ballot.rounds[-1].phones.get(student.seat),
        "standing": ballot.vote_of(student.seat),
        "changes": ballot.rounds[-1].changes[student.seat],
    }
    if ballot.revealed:
        question["key"] = poll.key
        question["reasons"] = [option.why for option in poll.options]
        shown["reasons"] = [poll.spans(option.why) for option in poll.options]
    return question
