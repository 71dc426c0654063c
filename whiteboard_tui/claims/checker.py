"""Runs claims on the runtime."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from whiteboard_tui.claims.claim import Claim
from whiteboard_tui.engine.engine import Engine
from whiteboard_tui.engine.setup import Setup
from whiteboard_tui.errors import InputError, RunError
from whiteboard_tui.scenarios.base_outcome import BaseOutcome
from whiteboard_tui.scenarios.scenario import outcome_from, run_to_end
from whiteboard_tui.scenarios.script_check import check_tools
from whiteboard_tui.scenarios.templates import Templates

AT_ONCE = 3
REFUSED_TO_ROOT = "root/sudo"
"""Text in the runtime's refusal to start bypassPermissions as root. Whiteboard does not override that."""

T = TypeVar("T")
R = TypeVar("R")


@dataclass(frozen=True)
class Result:
    place: str
    claim: Claim
    problems: tuple[str, ...] = ()
    skipped: str = ""


async def few_at_once(work: Callable[[T], Awaitable[R]], items: Sequence[T]) -> list[R]:
    slots = asyncio.Semaphore(AT_ONCE)

    async def one(item: T) -> R:
        async with slots:
            return await work(item)

    return await asyncio.gather(*map(one, items))


async def check_claims(
    engine: Engine,
    templates: Templates,
    claims: Sequence[tuple[str, Claim]],
    as_shown: bool = False,
    on_result: Callable[[Result], None] = lambda _: None,
) -> list[Result]:
    """The runtime's claims are run in exact mode unless `as_shown`. Claims that share a setup share a run."""
    results: list[Result] = []
    groups: dict[str, tuple[Setup, list[tuple[str, Claim]]]] = {}

    def note(result: Result) -> None:
        results.append(result)
        on_result(result)

    for place, claim in claims:
        try:
            setup = claim.to_setup(templates, exact=claim.by == "runtime" and not as_shown)
        except InputError as error:
            note(Result(place, claim, (str(error),)))
        else:
            groups.setdefault(setup.key, (setup, []))[1].append((place, claim))

    async def check_group(group: tuple[Setup, list[tuple[str, Claim]]]) -> None:
        setup, members = group
        try:
            outcome = await run_to_end(engine, setup)
        except RunError as error:
            types = outcome_from(setup).fact_types
            for place, claim in members:
                if REFUSED_TO_ROOT not in str(error):
                    note(Result(place, claim, (*claim.faults(types=types).values(), str(error))))
                elif faults := claim.faults(types=types):
                    note(Result(place, claim, tuple(faults.values())))
                else:
                    note(Result(place, claim, skipped=str(error)))
        else:
            for place, claim in members:
                note(Result(place, claim, _problems(claim, outcome, templates)))

    await few_at_once(check_group, sorted(groups.values(), key=lambda group: -len(group[0].conversations)))
    return results


def _problems(claim: Claim, outcome: BaseOutcome, templates: Templates) -> tuple[str, ...]:
    try:
        check_tools(templates.get(claim.setup), outcome)
    except InputError as error:
        return (str(error),)
    return tuple(claim.problems(outcome, templates))
