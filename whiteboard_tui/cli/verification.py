"""Gathers every claim and content check for `whiteboard verify`, and words the result."""

from collections.abc import Iterator
from dataclasses import dataclass

from whiteboard_tui.claims.checker import Result, check_claims, few_at_once
from whiteboard_tui.classroom import plan
from whiteboard_tui.cli.meter import Meter
from whiteboard_tui.course import audit as lessons
from whiteboard_tui.course import reference
from whiteboard_tui.course.challenges import audit as challenges
from whiteboard_tui.engine.engine import Engine
from whiteboard_tui.engine.template import template
from whiteboard_tui.errors import InputError
from whiteboard_tui.quiz import audit as bank


@dataclass(frozen=True)
class Report:
    runtime: str
    results: list[Result]
    problems: list[str]
    """Faults in the content that need no run to find."""
    gradings: dict[str, str]
    """Each challenge's starter, solution and "deny everything", with what is wrong in how it was graded."""

    @property
    def failures(self) -> list[str]:
        claims = [f"{r.place}: {'; '.join(r.problems)}" for r in self.results if r.problems]
        gradings = [f"{place}: {problem}" for place, problem in self.gradings.items() if problem]
        return self.problems + claims + gradings

    def as_json(self) -> dict[str, object]:
        checked = [result for result in self.results if not result.skipped]
        decided = sum(result.claim.by == "runtime" for result in checked)
        return {
            "claims": decided,
            "scripted": len(checked) - decided,
            "gradings": len(self.gradings),
            "failed": len(self.failures),
            "skipped": len(self.results) - len(checked),
            "runtime": self.runtime,
            "failures": self.failures,
        }

    def lines(self) -> Iterator[str]:
        yield from (f"FAILED {failure}" for failure in self.failures)
        yield from (f"skipped {r.place}: {r.skipped}" for r in self.results if r.skipped)
        if self.gradings:
            sound = sum(not problem for problem in self.gradings.values())
            yield (
                f"Challenges: {sound} of {len(self.gradings)} gradings as they should be "
                '(each starter fails, each solution passes, "deny everything" fails).'
            )
        summary = (
            "Runtime {runtime}: {claims} claims that it decides, {scripted} others, "
            "{skipped} skipped, {failed} failed."
        )
        yield summary.format_map(self.as_json())


async def run_verification(only: str, as_shown: bool) -> Report:
    parts = (lessons, reference, bank)
    claims = [(place, claim) for part in parts for place, claim in part.claims() if only in place]
    proofs = [proof for proof in challenges.proofs() if only in proof.place]
    # A challenge that does not load has no proofs, so it is reported under --only too.
    audited = (challenges,) if only else (*parts, challenges, plan)
    problems = [problem for part in audited for problem in part.problems() if only in problem]
    if not (claims or proofs or problems):
        raise InputError(f"No claim's place holds {only!r}. Try part of a file's name, such as 'quizzes'.")
    async with Engine() as engine:
        # If the runtime cannot run at all, say so once, not for every claim.
        runtime = (await engine.outcome(template().render(exact=True))).started.runtime
        with Meter("claims", len(claims)) as meter:
            results = await check_claims(engine, claims, as_shown, lambda _: meter.tick())
        gradings = await _grade(engine, proofs)
    return Report(runtime, results, problems, gradings)


async def _grade(engine: Engine, proofs: list[challenges.Proof]) -> dict[str, str]:
    with Meter("challenge gradings", len(proofs)) as meter:

        async def one(proof: challenges.Proof) -> tuple[str, str]:
            problem = await proof.problem(engine)
            meter.tick()
            return proof.place, problem

        return dict(await few_at_once(one, proofs))
