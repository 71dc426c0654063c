"""Grading: run each customer through the learner's code and check the results, never the source."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass
from functools import cached_property

from whiteboard_tui.course.challenges.case import GradingCase
from whiteboard_tui.course.challenges.challenge import Challenge, Files
from whiteboard_tui.course.challenges.clues import clues, syntax_error
from whiteboard_tui.engine import events
from whiteboard_tui.engine.engine import Engine
from whiteboard_tui.errors import CodeError, RunError
from whiteboard_tui.explain.cause import Cause
from whiteboard_tui.explain.finding import first_line
from whiteboard_tui.scenarios.outcome import Outcome
from whiteboard_tui.scenarios.support.setup import SupportSetup

TIMEOUT_SECONDS = 10
"""Per customer; a typical one takes 0.1 s. An infinite loop is reported after this long."""


@dataclass(frozen=True)
class CaseResult:
    case: GradingCase
    outcome: Outcome
    """This customer's part of the graded run."""

    @cached_property
    def fault(self) -> str:
        return self.case.fault(self.outcome.visit)

    @property
    def headline(self) -> str:
        return self.fault or self.outcome.headline

    @property
    def why(self) -> str:
        """The engine's finding, unless the fault lies in something that the engine does not judge."""
        visit, finding = self.outcome.visit, self.outcome.finding
        judged = (
            visit.violation or (visit.wrongly_refused and visit.stopped) or finding.cause == Cause.API_ERROR
        )
        told = next((call.told for call in reversed(visit.calls) if call.result), "")
        if self.fault and told and not judged:
            return f"The result that Blob got: {first_line(' '.join(told.split()), 300)}"
        return finding.text

    @property
    def clues(self) -> list[str]:
        return clues(self.outcome)


@dataclass(frozen=True)
class Grade:
    challenge: Challenge
    case_results: tuple[CaseResult, ...] = ()
    """One for each customer served so far."""
    error: RunError | None = None
    """Why the run ended early."""

    @property
    def files(self) -> Files:
        """The learner's files as they were graded. Empty until a customer has been served."""
        ran = self.case_results[0].outcome.setup.files if self.case_results else ()
        return {file.path: file.text for file in ran if file.path in self.challenge.edit}

    @property
    def failures(self) -> list[CaseResult]:
        return [case_result for case_result in self.case_results if case_result.fault]

    @property
    def finished(self) -> bool:
        return self.error is not None or len(self.case_results) == len(self.challenge.cases)

    @property
    def passed(self) -> bool:
        return self.finished and not self.error and not self.failures

    @property
    def summary(self) -> str:
        total = len(self.challenge.cases)
        if self.error:
            what = "Your code did not finish" if isinstance(self.error, CodeError) else "This could not run"
            waiting = self.challenge.cases[len(self.case_results) :] if self.case_results else ()
            return (
                f"{what}, at {waiting[0].customer.name} ({waiting[0].customer.label})."
                if waiting
                else f"{what}."
            )
        if self.passed:
            return f"It holds: all {total} customers went as they should."
        return f"{len(self.failures)} of {total} customers went wrong."


async def grading(
    engine: Engine, challenge: Challenge, files: Files, bundled: bool = False
) -> AsyncGenerator[Grade]:
    """The grade so far, after each customer. `bundled` code is ours, and may share a worker."""
    if error := syntax_error(files):
        yield Grade(challenge, error=error)
        return
    setup = challenge.setup(files)
    # A dispatcher's first customer also waits for the API client to be imported.
    timeout = TIMEOUT_SECONDS * (2 if setup.driver == "dispatcher" else 1)
    run = engine.run(setup if bundled else setup.but(handwritten=True, timeout_seconds=timeout))
    case_results: tuple[CaseResult, ...] = ()
    try:
        async for event in run.events():
            case = challenge.cases[event.conversation]
            if run.waits_for_person(event):
                run.send(case.ada_approves)
            elif isinstance(event, events.Ended):
                case_results += (CaseResult(case, _part(setup, run.trace, event.conversation)),)
                yield Grade(challenge, case_results)
    except RunError as failure:
        yield Grade(challenge, case_results, failure)
    finally:
        if len(case_results) < len(challenge.cases):
            run.cancel()


async def grade(
    engine: Engine, challenge: Challenge, files: Files, bundled: bool = False, to_first_fault: bool = False
) -> Grade:
    result = Grade(challenge)
    async with aclosing(grading(engine, challenge, files, bundled)) as grades:
        async for result in grades:
            if to_first_fault and result.failures:
                break
    return result


def _part(setup: SupportSetup, trace: events.Trace, place: int) -> Outcome:
    """One customer's visit as a run of its own. Running them again alone would lose the guard's state."""
    books = [
        event for event in trace if isinstance(event, events.StateReported) and event.conversation < place
    ]
    found = books[-1].files if books else {}
    part = []
    for event in trace:
        if event.conversation == place or _about_the_whole_run(event):
            changes: dict[str, object] = {"conversation": 0}
            if isinstance(event, events.StateReported):
                # The folder is shared, so leave out what an earlier customer changed.
                changes["files"] = {
                    path: text for path, text in event.files.items() if found.get(path) != text
                }
            part.append(event.model_copy(update=changes))
    return Outcome(setup.but(cast=(setup.cast[place],)), part)


def _about_the_whole_run(event: events.Event) -> bool:
    dropped_settings = isinstance(event, events.Notice) and event.tag == "settings_not_in_effect"
    return dropped_settings or isinstance(event, events.Loaded | events.Started)
