"""Gathers and runs every claim and content check for `whiteboard verify`."""

from whiteboard_tui.claims.checker import Result, check_claims, few_at_once
from whiteboard_tui.claims.claim import Claim
from whiteboard_tui.classroom.lesson import plan
from whiteboard_tui.cli.meter import Meter
from whiteboard_tui.course import customer_audit, reference, setup_audit
from whiteboard_tui.course.challenges import audit as challenges
from whiteboard_tui.course.course import Course
from whiteboard_tui.course.quiz import audit as bank
from whiteboard_tui.course.story import audit as lessons
from whiteboard_tui.course.verify_report import VerifyReport
from whiteboard_tui.engine.engine import Engine
from whiteboard_tui.errors import InputError
from whiteboard_tui.scenarios.outcome import outcome_of
from whiteboard_tui.scenarios.support.matcher_probe import probe


async def run_verification(course: Course, only: str, as_shown: bool) -> VerifyReport:
    parts = (lessons, reference, bank)
    claims = [each for part in parts for each in part.claims(course) if _matches(only, *each)]
    proofs = [proof for proof in challenges.proofs(course.challenges_folder) if _matches(only, proof.place)]
    problems = _content_problems(course)
    async with Engine() as engine:
        # If the runtime cannot run at all, say so once, not for every claim. The probe needs no content.
        runtime = (await outcome_of(engine, probe("*", ["lookup_order"]))).started.runtime
        problems += await setup_audit.tool_problems(engine, course.templates)
        if not (claims or proofs or problems):
            raise InputError(
                f"The content keeps its rules, but no claim or challenge matches {only[:80]!r}. Give part "
                "of a file's path, or the id of a scene, question, setup or customer that has a claim."
            )
        with Meter("claims", len(claims)) as meter:
            results = await check_claims(engine, course.templates, claims, as_shown, lambda _: meter.tick())
        gradings = await _grade(engine, proofs)
    return VerifyReport(
        runtime, [_unless_reported(result, problems) for result in results], problems, gradings
    )


def _unless_reported(result: Result, problems: list[str]) -> Result:
    """One mistake in a setup is one failure, however many claims use the setup."""
    if len(result.problems) == 1 and result.problems[0] in problems:
        return Result(result.place, result.claim, skipped=f"the setup {result.claim.setup} has an error")
    return result


def _content_problems(course: Course) -> list[str]:
    """Never narrowed by --only: these take a second, and a file that does not load has no claims to match."""
    found: list[str] = []
    for problems in (
        setup_audit.problems(course.templates),
        lessons.problems(course),
        reference.problems(course),
        bank.problems(course),
        customer_audit.problems(course.templates),
        challenges.problems(course.challenges_folder),
        plan.problems(course),
    ):
        # A scene repeats the error of a setup that it cannot load, and a class plan that of a scene.
        found += [problem for problem in problems if not problem.endswith(tuple(found))]
    return found


def _matches(only: str, place: str, claim: Claim | None = None) -> bool:
    """Places are written with `/`, and a shell may complete a path as `./lessons` or `.\\lessons`."""
    if claim and only in (claim.setup, claim.set.get("customer")):
        return True
    return only.replace("\\", "/").removeprefix("./").rstrip("/") in place


async def _grade(engine: Engine, proofs: list[challenges.GradingCheck]) -> dict[str, str]:
    with Meter("challenge gradings", len(proofs)) as meter:

        async def one(proof: challenges.GradingCheck) -> tuple[str, str]:
            problem = await proof.problem(engine)
            meter.tick()
            return proof.place, problem

        return dict(await few_at_once(one, proofs))
