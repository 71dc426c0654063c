"""Homework on the command line: exporting the page, and the hand-in of `quiz --plain`."""

import asyncio
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from click import echo

from whiteboard_tui import whole_files
from whiteboard_tui.classroom.homework.hand_in import checked_name, printable
from whiteboard_tui.classroom.homework.homework import HAND_IN_ADVICE, PRACTICE_NOTICE, Homework
from whiteboard_tui.classroom.homework.page import homework_page
from whiteboard_tui.classroom.homework.recognition import remember
from whiteboard_tui.classroom.homework.runs import Recordings, record_runs
from whiteboard_tui.classroom.output_files import save
from whiteboard_tui.cli.meter import Meter
from whiteboard_tui.cli.plain_input import read_as_typed
from whiteboard_tui.course.course import Course
from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.course.quiz.round import QuizRound
from whiteboard_tui.engine.engine import Engine
from whiteboard_tui.errors import InputError
from whiteboard_tui.progress.advice import count
from whiteboard_tui.progress.practice import Practice


def export_page(
    course: Course,
    practice: Practice,
    questions: Sequence[Question],
    to: Path | None,
    options: dict[str, Any],
) -> None:
    homework = Homework.for_practice(practice, course, questions, options["title"] or "")
    if to:
        _check_target(to, options["file"])
    claims = [question for question in homework.questions if question.claim]
    if options["no_runs"]:
        recordings = Recordings(left_out={question.id: "You gave --no-runs." for question in claims})
    else:
        recordings = asyncio.run(_record(course, claims))
    _write(homework_page(homework, course, recordings, practice.seed or 0), homework, to)
    remember(homework)
    for line in _summary(homework, recordings):
        echo(printable(line), err=True)


def check_homework(course: Course, practice: Practice, name: str | None) -> None:
    """Whatever would refuse the hand-in is an error before the first question."""
    Homework.for_practice(practice, course)
    if name is not None:
        checked_name(name)


def hand_in_plainly(course: Course, practice: Practice, round: QuizRound, name: str | None) -> None:
    echo()
    if not (name := name or _ask_name()):
        echo("No name was given, so there is no hand-in. --name gives it in advance.")
        return
    homework = Homework.for_practice(practice, course)
    hand_in = homework.hand_in(name, round)
    echo(f"{HAND_IN_ADVICE}\n{hand_in.line}")
    try:
        echo(f"Saved {hand_in.save(homework.title, Path.cwd())}")
    except InputError as error:
        echo(f"No file was saved. {error}")


def _ask_name() -> str | None:
    while (typed := read_as_typed("Your name, for the hand-in")) is not None:
        try:
            return checked_name(typed)
        except InputError as error:
            echo(error)
    return None


async def _record(course: Course, questions: Sequence[Question]) -> Recordings:
    async with Engine() as engine:
        with Meter("runs", len(questions)) as meter:
            return await record_runs(engine, course.templates, questions, meter.tick)


def _check_target(to: Path, original: Path | None) -> None:
    """Before the runs, which can take a minute."""
    if to.is_dir() or not to.parent.is_dir():
        raise InputError(f"{to}: name a file in a folder that exists, such as homework.html.")
    if original and to.exists() and to.samefile(original):
        raise InputError(f"{to}: this would replace the file that is being read. Choose another name.")


def _write(page: str, homework: Homework, to: Path | None) -> None:
    if to:
        try:
            whole_files.replace(to, page.encode())
        except OSError as error:
            raise InputError(f"{to}: {error.strerror}. Choose another place.") from error
        echo(f"Saved {to}.")
    elif sys.stdout.isatty():
        echo(f"Saved {save(Path(), homework.title, {f'{homework.id}.html': page})[0]}.")
    else:
        echo(page.encode(), nl=False)


def _summary(homework: Homework, recordings: Recordings) -> Iterator[str]:
    runs = count(len(recordings.runs), "real run")
    yield f"Quiz {homework.id}: {count(len(homework.questions), 'question')}, with {runs}."
    for reason in dict.fromkeys(recordings.left_out.values()):
        ids = [id for id, why in recordings.left_out.items() if why == reason]
        named = ", ".join(ids[:5]) + (", …" if len(ids) > 5 else "")
        yield f"Left out the run of {count(len(ids), 'question')} ({named}). {reason}"
    for id, mismatch in recordings.contradicted.items():
        yield f"Check the key of {id}: its run, which the page shows, contradicts its claim: {mismatch}."
    yield PRACTICE_NOTICE
    yield "`whiteboard present collect` reads the hand-ins."
