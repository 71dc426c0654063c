"""The timed mock, a line at a time."""

import re

from click import echo

from whiteboard_tui.cli import plain_text
from whiteboard_tui.cli.plain_input import choice, read
from whiteboard_tui.course.course import Course
from whiteboard_tui.progress.mock import MockExam
from whiteboard_tui.progress.practice import Practice
from whiteboard_tui.progress.store import Store

MOCK_KEYS = (
    "Type your answer's numbers. Enter alone skips, b goes back, g 3 goes to question 3, f flags, "
    "done submits, new starts over, and q pauses."
)


def take_mock(course: Course, store: Store, practice: Practice) -> None:
    mock = MockExam.resume(store)
    echo(f"Resuming your mock: {mock.summary}." if mock else "Timed mock.")
    mock = mock or MockExam.start(course, store, practice)
    echo(MOCK_KEYS)
    at_the_end = False
    while mock.seconds_left:
        echo(plain_text.mock_overview(mock) if at_the_end else plain_text.mock_question(mock))
        typed = read("Type done to submit, or g and a number" if at_the_end else "Your answer")
        if typed == "q":
            mock.save()
            echo(store.problem or f"Paused: {mock.summary}. `whiteboard quiz --mock` resumes it.")
            return
        if typed == "done":
            break
        if typed == "new":
            mock, at_the_end = MockExam.start(course, store, practice), False
        else:
            at_the_end = _act(mock, typed, at_the_end)
    else:
        echo("Time is up.")
    echo(plain_text.report(mock.finish(), course))


def _act(mock: MockExam, typed: str, at_the_end: bool) -> bool:
    """Do what was typed, and say whether that leads past the last question."""
    position = mock.state.position
    if wanted := re.fullmatch(r"g ?([0-9]{1,4})", typed):
        mock.go(int(wanted[1]) - 1)
    elif typed == "b":
        mock.go(position if at_the_end else position - 1)
    elif at_the_end:
        return True
    elif typed == "f":
        mock.flag()
    elif (chosen := choice(mock.question, typed)) or not typed:
        if chosen:
            mock.choose(position, chosen)
        mock.go(position + 1)
        return position + 1 == len(mock.state.questions)
    else:
        echo(f"{plain_text.how_to_answer(mock.question)} {MOCK_KEYS}")
    return False
