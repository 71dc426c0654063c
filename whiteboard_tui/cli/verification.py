"""Gathers every claim and content check for `whiteboard verify`, and words the result."""

from collections.abc import Iterator
from dataclasses import dataclass

from whiteboard_tui.claims.checker import Result, check_claims
from whiteboard_tui.cli.meter import Meter
from whiteboard_tui.course import audit as lessons
from whiteboard_tui.course import reference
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

    @property
    def failures(self) -> list[str]:
        return self.problems + [f"{r.place}: {'; '.join(r.problems)}" for r in self.results if r.problems]

    def as_json(self) -> dict[str, object]:
        checked = [result for result in self.results if not result.skipped]
        decided = sum(result.claim.by == "runtime" for result in checked)
        return {
            "claims": decided,
            "scripted": len(checked) - decided,
            "failed": len(self.failures),
            "skipped": len(self.results) - len(checked),
            "runtime": self.runtime,
            "failures": self.failures,
        }

    def lines(self) -> Iterator[str]:
        yield from (f"FAILED {failure}" for failure in self.failures)
        yield from (f"skipped {r.place}: {r.skipped}" for r in self.results if r.skipped)
        summary = "Runtime {runtime}: {claims} claims that it decides, {scripted} others, {skipped} skipped, {failed} failed."
        yield summary.format_map(self.as_json())


async def run_verification(only: str, as_shown: bool) -> Report:
    parts = (lessons, reference, bank)
    claims = [(place, claim) for part in parts for place, claim in part.claims() if only in place]
    if not claims:
        raise InputError(f"No claim's place holds {only!r}. Try part of a file's name, such as 'quizzes'.")
    problems = [] if only else [problem for part in parts for problem in part.problems()]
    async with Engine() as engine:
        # If the runtime cannot run at all, say so once, not for every claim.
        runtime = (await engine.outcome(template().render(exact=True))).started.runtime
        with Meter("claims", len(claims)) as meter:
            results = await check_claims(engine, claims, as_shown, lambda _: meter.tick())
    return Report(runtime, results, problems)
