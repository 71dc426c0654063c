"""The timed mock, a line at a time."""

import re

from click import echo

from whiteboard_tui.cli import plain_text
from whiteboard_tui.cli.plain_input import choice, read
from whiteboard_tui.cli.quiz import plain_report
from whiteboard_tui.course.course import Course
from whiteboard_tui.progress.mock import MockExam
from whiteboard_tui.progress.practice import Practice
from whiteboard_tui.progress.store import Store

MOCK_KEYS = (
    "Type your answer's numbers. Enter alone skips, b goes back, g 3 goes to question 3, f flags, "
    "done submits, new starts over, and q pauses."
)


def take_mock(course: Course, store: Store, practice: Practice) -> None:
    mock = MockExam.resume(store, practice.mode)
    echo(f"Resuming your mock: {mock.summary}." if mock else f"{practice.title}.")
    mock = mock or MockExam.start(course, store, practice)
    if mock.mode == "exam":
        echo(f"{len(mock.state.questions)} questions. Type v to see a question's scenario again.")
    echo(MOCK_KEYS)
    at_the_end, typed = False, "v" if mock.mode == "exam" else ""
    while mock.seconds_left:
        scenario = course.tasks.scenarios.get(mock.question.scenario or 0)
        if scenario and (mock.needs_brief() or typed == "v"):
            echo(f"\n{scenario.title}.\n{scenario.brief}")
        echo(plain_text.mock_overview(mock) if at_the_end else plain_text.mock_question(mock))
        typed = read("Type done to submit, or g and a number" if at_the_end else "Your answer")
        if typed == "q":
            mock.save()
            echo(store.problem or f"Paused: {mock.summary}. `whiteboard quiz --{mock.mode}` resumes it.")
            return
        if typed == "done":
            break
        if typed == "new":
            mock, at_the_end = MockExam.start(course, store, practice), False
        elif not (typed == "v" and scenario):
            at_the_end = _act(mock, typed, at_the_end)
    else:
        echo("Time is up.")
    echo(plain_report.report(mock.finish(), course))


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
