"""Gathers and runs every claim and content check for `whiteboard verify`."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from typing import Protocol

from whiteboard_tui.claims.checker import Result, check_claims, few_at_once
from whiteboard_tui.course import customer_audit, reference, setup_audit
from whiteboard_tui.course.challenges import audit as challenges
from whiteboard_tui.course.course import Course
from whiteboard_tui.course.origin import match
from whiteboard_tui.course.quiz import audit as bank
from whiteboard_tui.course.story import audit as lessons
from whiteboard_tui.course.verify_report import VerifyReport
from whiteboard_tui.engine.engine import Engine
from whiteboard_tui.errors import InputError
from whiteboard_tui.scenarios.outcome import outcome_of
from whiteboard_tui.scenarios.support.matcher_probe import probe


class Progress(Protocol):
    def tick(self) -> None: ...


ShowProgress = Callable[[str, int], AbstractContextManager[Progress]]
"""Takes what is counted, and how many there are."""


async def run_verification(
    course: Course, only: str, as_shown: bool, plan_problems: list[str], show: ShowProgress
) -> VerifyReport:
    """The caller checks the class plans, because the classroom is a layer above this one."""
    found = [each for part in (lessons, reference, bank) for each in part.claims(course)]
    located = [(origin.with_ids_of(claim), claim) for origin, claim in found]
    grading_checks = challenges.grading_checks(course.challenges_folder)
    origins = [*(origin for origin, _ in located), *(check.origin for check in grading_checks)]
    matched = match(only, origins) if only else None
    if matched:
        located = [(origin, claim) for origin, claim in located if origin in matched.origins]
        grading_checks = [check for check in grading_checks if check.origin in matched.origins]
    claims = [(origin.place, claim) for origin, claim in located]
    problems = _content_problems(course, plan_problems)
    async with Engine() as engine:
        # If the runtime cannot run at all, say so once, not for every claim. The probe needs no content.
        runtime = (await outcome_of(engine, probe("*", ["lookup_order"]))).started.runtime
        problems += await setup_audit.tool_problems(engine, course.templates)
        if not (claims or grading_checks or problems):
            raise InputError(
                f"The content passes its checks, but no claim or challenge matches {only[:80]!r}. Give part "
                "of a file's path, or the id of a scene, question, setup or customer that has a claim."
            )
        with show("claims", len(claims)) as meter:
            results = await check_claims(engine, course.templates, claims, as_shown, lambda _: meter.tick())
        gradings = await _grade(engine, grading_checks, show)
    return VerifyReport(
        runtime,
        [_unless_reported(result, problems) for result in results],
        problems,
        gradings,
        matched,
        _tasks(course),
    )


def _tasks(course: Course) -> dict[str, set[str]]:
    tasks: dict[str, set[str]] = {}
    with suppress(InputError):  # the audit of the bank reports it
        tasks = {task: set() for task in course.tasks}
    return dict(sorted((tasks | lessons.places_by_task(course)).items()))


def _unless_reported(result: Result, problems: list[str]) -> Result:
    """One mistake in a setup is one failure, however many claims use the setup."""
    if len(result.problems) == 1 and result.problems[0] in problems:
        return Result(result.place, result.claim, skipped=f"the setup {result.claim.setup} has an error")
    return result


def _content_problems(course: Course, plan_problems: list[str]) -> list[str]:
    """Never narrowed by --only: these take a second, and a file that does not load has no claims to match."""
    found: list[str] = []
    for problems in (
        setup_audit.problems(course.templates),
        lessons.problems(course),
        reference.problems(course),
        bank.problems(course),
        customer_audit.problems(course.templates),
        challenges.problems(course.challenges_folder),
        plan_problems,
    ):
        # A scene repeats the error of a setup that it cannot load, and a class plan that of a scene.
        found += [problem for problem in problems if not problem.endswith(tuple(found))]
    return found


async def _grade(
    engine: Engine, grading_checks: list[challenges.GradingCheck], show: ShowProgress
) -> dict[str, str]:
    with show("challenge gradings", len(grading_checks)) as meter:

        async def one(check: challenges.GradingCheck) -> tuple[str, str]:
            problem = await check.problem(engine)
            meter.tick()
            return check.origin.place, problem

        return dict(await few_at_once(one, grading_checks))
