"""Challenges without the app: the list, one grading, and grading on every save."""

import asyncio
import json
from collections.abc import Iterable, Iterator
from contextlib import suppress

import click

from whiteboard_tui.control_characters import CONTROL
from whiteboard_tui.course.challenges.challenge import Challenge
from whiteboard_tui.course.challenges.challenge_progress import ChallengeProgress
from whiteboard_tui.course.challenges.grading import Grade, grade
from whiteboard_tui.engine.engine import Engine
from whiteboard_tui.errors import InputError
from whiteboard_tui.progress.store import Store


def print_list(challenges: Iterable[Challenge], store: Store, as_json: bool) -> None:
    rows = [
        {
            "number": each.number,
            "name": each.id,
            "title": each.title,
            "kind": each.kind,
            "standing": ChallengeProgress(each, store).standing,
        }
        for each in challenges
    ]
    lines = ("{number:>2}  {name:<16} {kind:<13} {standing:<7} {title}".format_map(row) for row in rows)
    click.echo(json.dumps(rows, indent=2) if as_json else "\n".join(lines))


def grade_once(challenge: Challenge, store: Store, as_json: bool) -> int:
    """Returns the exit status."""
    record = ChallengeProgress(challenge, store)
    record.work.lay_out()

    async def run() -> Grade:
        async with Engine() as engine:
            return await _graded(engine, record)

    result = asyncio.run(run())
    if as_json:
        click.echo(json.dumps(_as_json(result, record), indent=2))
    else:
        _print(result)
        click.echo(f"Your files are in {record.work.folder}")
    return result.error.exit_status if result.error else int(not result.passed)


def watch(challenge: Challenge, store: Store) -> None:
    record = ChallengeProgress(challenge, store)
    record.work.lay_out()
    click.echo(f"{challenge.number}. {challenge.title}\n\n{challenge.task.replace('**', '')}")
    for path in challenge.edit:
        click.echo(f"Edit  {record.work.file(path)}")
    for source in challenge.given.values():
        click.echo(f"Read  {(challenge.folder / source).resolve()}")

    async def report(engine: Engine) -> None:
        click.echo("\nGrading…")
        try:
            _print(await _graded(engine, record))
        except InputError as error:
            click.echo(f"! {error}")
        click.echo("Save to grade again, or press Ctrl+C to stop.")

    async def follow() -> None:
        async with Engine() as engine:
            engine.keep_spare()
            await report(engine)
            async for _ in record.work.saves():
                await report(engine)

    with suppress(KeyboardInterrupt):
        asyncio.run(follow())


async def _graded(engine: Engine, record: ChallengeProgress) -> Grade:
    result = await grade(engine, record.work.challenge, record.work.read())
    if result.passed:
        record.mark_solved()
    return result


def _print(result: Grade) -> None:
    click.echo(CONTROL.sub("", "\n".join(_lines(result))))


def _lines(result: Grade) -> Iterator[str]:
    for mark in result.marks:
        who = mark.case.customer
        yield f"{'✗' if mark.fault else '✓'} {who.name}: {who.label}"
        yield from (f"    {line}" for line in ([mark.fault, mark.why, *mark.clues] if mark.fault else ()))
    yield f"{result.summary} {result.error or ''}".strip()


def _as_json(result: Grade, record: ChallengeProgress) -> dict[str, object]:
    customers = [
        {"label": mark.case.customer.label, "fault": mark.fault or None, "why": mark.why, "clues": mark.clues}
        for mark in result.marks
    ]
    return {
        "challenge": result.challenge.id,
        "passed": result.passed,
        "error": str(result.error) if result.error else None,
        "folder": str(record.work.folder),
        "customers": customers,
    }
