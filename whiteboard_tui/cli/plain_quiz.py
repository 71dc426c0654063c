"""`whiteboard quiz --plain`: every way to practise, a line at a time, in words and with no colour."""

import asyncio
import re
import sys
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count, islice

from click import echo

from whiteboard_tui.claims.claim import Claim
from whiteboard_tui.cli import plain_text
from whiteboard_tui.cli.progress import open_store
from whiteboard_tui.engine.engine import Engine
from whiteboard_tui.errors import WhiteboardError
from whiteboard_tui.progress.mock import Mock
from whiteboard_tui.progress.practice import NothingToPractise, Practice
from whiteboard_tui.progress.store import Store
from whiteboard_tui.quiz.predictions import Predictions
from whiteboard_tui.quiz.question import Question
from whiteboard_tui.quiz.round import Round

MOCK_KEYS = (
    "Type your answer's numbers. Enter alone skips, b goes back, g 3 goes to question 3, f flags, "
    "done hands in, new starts afresh, and q pauses."
)


class Runtime:
    """The engine, for code that waits on a person between runs. It starts only if a run is asked for."""

    def __init__(self) -> None:
        self._loop = asyncio.Runner()
        self._engine = Engine()

    def predictions(self, seed: int | None) -> Iterator[Question]:
        predictions = Predictions(self._engine, seed)
        return (self._loop.run(predictions.question(number)) for number in count())

    def show(self, claim: Claim) -> None:
        try:
            echo(plain_text.run(claim, self._loop.run(self._engine.outcome(claim.to_setup()))))
        except WhiteboardError as error:
            echo(f"It could not run: {error}")

    def close(self) -> None:
        self._loop.run(self._engine.close())
        self._loop.close()


def practise(practice: Practice, profile: str | None) -> None:
    store = open_store(profile)
    with closing(Runtime()) as runtime:
        try:
            if practice.mode == "mock":
                _sit(store, practice)
            elif practice.mode == "block":
                questions = islice(runtime.predictions(practice.seed), practice.count)
                _play(store, runtime, Round(practice.title, [], practice.mode), questions, practice.count)
            else:
                drawn = practice.round(store).questions
                _play(store, runtime, Round(practice.title, [], practice.mode), iter(drawn), len(drawn))
        except NothingToPractise as news:
            echo(news)


def _read(prompt: str) -> str:
    """A line of input. The end of the input, like ctrl+c, is a `q`."""
    echo(f"{prompt}: ", nl=False)
    line = b""
    with suppress(KeyboardInterrupt):
        line = sys.stdin.buffer.readline(10_000) if sys.stdin else b""
    if not line or not sys.stdin.isatty():
        echo()
    typed = line.decode(errors="replace").strip().lower() if line else "q"
    return "q" if typed == "quit" else typed


def _choice(question: Question, typed: str) -> frozenset[int] | None:
    """Numbers with anything between them, or the start of a word such as True that is a whole option."""
    if re.fullmatch(r"[1-9](?:(?:[\s,;.+&]|and)*[1-9])*\.?", typed):
        chosen = frozenset(int(digit) - 1 for digit in re.findall("[1-9]", typed))
    elif typed and question.kind in ("card", "prediction"):
        texts = [option.text.lower() for option in question.options]
        chosen = frozenset(index for index, text in enumerate(texts) if text.startswith(typed))
    else:
        return None
    return chosen if len(chosen) == question.pick and max(chosen) < len(question.options) else None


def _play(
    store: Store, runtime: Runtime, round: Round, questions: Iterator[Question], total: int | None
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
        echo(plain_text.feedback(question, chosen, saved))
        claim = question.claim
        # A person gets a pause to hear the reasons. A pipe does not: one line of input is one answer.
        if sys.stdin.isatty() and not _pause(runtime, claim):
            break
    if claim and not sys.stdin.isatty():
        _pause(runtime, claim)
    echo(plain_text.report(round))


def _ask(runtime: Runtime, question: Question, last: Claim | None) -> frozenset[int] | None:
    while (typed := _read("Your answer")) != "q":
        if chosen := _choice(question, typed):
            return chosen
        if typed == "s" and last:
            runtime.show(last)
        else:
            echo(plain_text.how_to_answer(question))
    return None


def _pause(runtime: Runtime, claim: Claim | None) -> bool:
    while (typed := _read("Enter to go on" + (", or s to see it run" if claim else ""))) == "s" and claim:
        runtime.show(claim)
    return typed != "q"


def _sit(store: Store, practice: Practice) -> None:
    mock = Mock.resume(store)
    echo(f"Resuming your mock: {mock.summary}." if mock else "Timed mock.")
    mock = mock or Mock.start(store, practice)
    echo(MOCK_KEYS)
    at_the_end = False
    while mock.seconds_left:
        echo(plain_text.mock_overview(mock) if at_the_end else plain_text.mock_question(mock))
        typed = _read("Type done to hand in, or g and a number" if at_the_end else "Your answer")
        if typed == "q":
            mock.keep()
            echo(store.problem or f"Paused: {mock.summary}. `whiteboard quiz --mock` resumes it.")
            return
        if typed == "done":
            break
        if typed == "new":
            mock, at_the_end = Mock.start(store, practice), False
        else:
            at_the_end = _act(mock, typed, at_the_end)
    else:
        echo("Time is up.")
    echo(plain_text.report(mock.finish()))


def _act(mock: Mock, typed: str, at_the_end: bool) -> bool:
    """Do what was typed, and say whether that leads past the last question."""
    position = mock.paper.position
    if wanted := re.fullmatch(r"g ?([0-9]{1,4})", typed):
        mock.go(int(wanted[1]) - 1)
    elif typed == "b":
        mock.go(position if at_the_end else position - 1)
    elif at_the_end:
        return True
    elif typed == "f":
        mock.flag()
    elif (chosen := _choice(mock.question, typed)) or not typed:
        if chosen:
            mock.choose(position, chosen)
        mock.go(position + 1)
        return position + 1 == len(mock.paper.questions)
    else:
        echo(f"{plain_text.how_to_answer(mock.question)} {MOCK_KEYS}")
    return False
