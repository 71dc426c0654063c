"""`whiteboard quiz --plain`: every practice mode, as plain lines of text."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import count, islice

from click import echo

from whiteboard_tui.claims.claim import Claim
from whiteboard_tui.cli import plain_text
from whiteboard_tui.cli.plain_input import choice, read
from whiteboard_tui.cli.progress.command import open_store
from whiteboard_tui.cli.quiz import plain_report
from whiteboard_tui.cli.quiz.plain_mock import take_mock
from whiteboard_tui.course.course import Course
from whiteboard_tui.course.quiz.predictions import Predictions
from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.course.quiz.round import QuizRound
from whiteboard_tui.engine.engine import Engine
from whiteboard_tui.errors import WhiteboardError
from whiteboard_tui.progress.practice import NothingToPractice, Practice
from whiteboard_tui.progress.store import Store
from whiteboard_tui.scenarios.scenario import run_to_end


class BlockingEngine:
    """A synchronous wrapper around the engine, which starts on the first run."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self._loop = asyncio.Runner()
        self._engine = Engine()

    def predictions(self, seed: int | None) -> Iterator[Question]:
        predictions = Predictions(self._engine, self._course.recipes, self._course.templates, seed)
        return (self._loop.run(predictions.question(number)) for number in count())

    def show(self, claim: Claim) -> None:
        try:
            setup = claim.to_setup(self._course.templates)
            echo(plain_text.run(claim, self._loop.run(run_to_end(self._engine, setup))))
        except WhiteboardError as error:
            echo(f"It could not run: {error}")

    def close(self) -> None:
        self._loop.run(self._engine.close())
        self._loop.close()


def run_practice(course: Course, practice: Practice, profile: str | None, name: str | None = None) -> None:
    store, played = open_store(profile), QuizRound(practice.title, [], practice.mode, own=bool(practice.own))
    if (on_track := practice.on_default_track(course, store)) != practice:
        practice = on_track
        echo(f"Your track is {practice.topic.track}. `--track both` includes the other questions.")
    with closing(BlockingEngine(course)) as runtime:
        try:
            if practice.mode in ("mock", "exam"):
                take_mock(course, store, practice)
            elif practice.mode == "block":
                questions = islice(runtime.predictions(practice.seed), practice.count)
                _play(course, store, runtime, played, questions, practice.count)
            else:
                drawn = practice.round(course, store).questions
                _play(course, store, runtime, played, iter(drawn), len(drawn))
                if practice.homework and played.chosen:
                    from whiteboard_tui.cli.quiz.homework import hand_in_plainly

                    hand_in_plainly(course, practice, replace(played, questions=drawn), name)
        except NothingToPractice as news:
            echo(news)


def _play(
    course: Course,
    store: Store,
    runtime: BlockingEngine,
    round: QuizRound,
    questions: Iterator[Question],
    total: int | None,
) -> None:
    echo(f"{round.title}. Type your answer's numbers, or q to stop.")
    claim = None
    for position, question in enumerate(questions):
        echo(plain_text.question(question, position + 1, total))
        if (chosen := _ask(runtime, question, claim)) is None:
            claim = None
            break
        round.questions.append(question)
        round.chosen[position] = chosen
        saved = store.record(question, chosen, round.mode)
        echo(plain_text.feedback(question, chosen, saved, course.traps))
        if round.mode == "review" and (twin := course.twin_of(question)):
            echo(plain_report.twins(question, twin))
        claim = question.claim
        # A person gets a pause to hear the reasons. A pipe does not: one line of input is one answer.
        if sys.stdin.isatty() and not _pause(runtime, claim):
            break
    if claim and not sys.stdin.isatty():
        _pause(runtime, claim)
    echo(plain_report.report(round, course))


def _ask(runtime: BlockingEngine, question: Question, last: Claim | None) -> frozenset[int] | None:
    while (typed := read("Your answer")) != "q":
        if chosen := choice(question, typed):
            return chosen
        if typed == "s" and last:
            runtime.show(last)
        else:
            echo(plain_text.how_to_answer(question))
    return None


def _pause(runtime: BlockingEngine, claim: Claim | None) -> bool:
    while (typed := read("Enter to continue" + (", or s to see it run" if claim else ""))) == "s" and claim:
        runtime.show(claim)
    return typed != "q"
