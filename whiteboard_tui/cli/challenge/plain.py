"""Challenges without the app: the list, one grading, and grading on every save."""

import asyncio
import json
from collections.abc import Iterable, Iterator
from difflib import unified_diff

import click

from whiteboard_tui.control_characters import CONTROL
from whiteboard_tui.course.challenges.case_hint import case_hint
from whiteboard_tui.course.challenges.challenge import HINTS, Challenge, Files, file_name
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
            "standing": ChallengeProgress(each, store).status,
        }
        for each in challenges
    ]
    lines = ("{number:>2}  {name:<16} {kind:<13} {standing:<7} {title}".format_map(row) for row in rows)
    click.echo(json.dumps(rows, indent=2) if as_json else "\n".join(lines))


def grade_once(challenge: Challenge, store: Store, as_json: bool, hint: bool = False) -> int:
    """Returns the exit status. `hint` takes one more general hint if the code fails."""
    progress = ChallengeProgress(challenge, store)
    progress.learner_files.copy_starter()

    async def run() -> Grade:
        async with Engine() as engine:
            return await _graded(engine, progress)

    result = asyncio.run(run())
    if hint and not result.passed:
        progress.take_hint()
    if as_json:
        click.echo(json.dumps(_as_json(result, progress), indent=2))
    else:
        _print(result, progress)
        click.echo(f"Your files are in {progress.learner_files.folder}")
    return result.error.exit_status if result.error else int(not result.passed)


def watch(challenge: Challenge, store: Store) -> None:
    progress = ChallengeProgress(challenge, store)
    progress.learner_files.copy_starter()
    click.echo(f"{challenge.number}. {challenge.title}\n\n{challenge.task.replace('**', '')}")
    for path in challenge.edit:
        click.echo(f"Edit  {progress.learner_files.file(path)}")
    for source in challenge.given.values():
        click.echo(f"Read  {(challenge.folder / source).resolve()}")

    async def report(engine: Engine) -> None:
        click.echo("\nGrading…")
        try:
            _print(await _graded(engine, progress), progress)
        except InputError as error:
            click.echo(f"! {error}")
        click.echo("Save to grade again, or press Ctrl+C to stop.")

    async def follow() -> None:
        async with Engine() as engine:
            engine.keep_spare()
            await report(engine)
            async for _ in progress.learner_files.saves():
                await report(engine)

    asyncio.run(follow())


async def _graded(engine: Engine, progress: ChallengeProgress) -> Grade:
    result = await grade(engine, progress.learner_files.challenge, progress.learner_files.read())
    if result.passed:
        progress.mark_solved()
    return result


def _print(result: Grade, progress: ChallengeProgress) -> None:
    ending = _takeaway(result.challenge, result.files) if result.passed else _hints(result, progress)
    click.echo(CONTROL.sub("", "\n".join((*_lines(result), *ending))))


def _hints(result: Grade, progress: ChallengeProgress) -> Iterator[str]:
    if hint := case_hint(result):
        yield f"\n{hint.title}\n    {hint.text}"
    for number, text in enumerate(result.challenge.hints[: progress.hints], 1):
        yield f"General hint {number} of {HINTS}\n    {text}"
    if result.failures and progress.hints < HINTS:
        yield f"For a general hint: whiteboard challenge {result.challenge.id} --grade --hint"


def _takeaway(challenge: Challenge, yours: Files) -> Iterator[str]:
    if challenge.takeaway:
        yield f"\nTakeaway: {challenge.takeaway}"
    yield f"\n{challenge.reasons.strip()}\n"
    if yours == challenge.solution:
        yield "Your code is the same as our solution."
    for path, ours in challenge.solution.items():
        names = f"your {file_name(path)}", f"our {file_name(path)}"
        yield from unified_diff(yours[path].splitlines(), ours.splitlines(), *names, lineterm="")


def _lines(result: Grade) -> Iterator[str]:
    for case_result in result.case_results:
        who = case_result.case.customer
        yield f"{'✗' if case_result.fault else '✓'} {who.name}: {who.label}"
        yield from (
            f"    {line}"
            for line in (
                [case_result.fault, case_result.why, *case_result.clues] if case_result.fault else ()
            )
        )
    yield f"{result.summary} {result.error or ''}".strip()


def _as_json(result: Grade, progress: ChallengeProgress) -> dict[str, object]:
    customers = [
        {
            "label": case_result.case.customer.label,
            "fault": case_result.fault or None,
            "why": case_result.why,
            "clues": case_result.clues,
        }
        for case_result in result.case_results
    ]
    return {
        "challenge": result.challenge.id,
        "passed": result.passed,
        "error": str(result.error) if result.error else None,
        "folder": str(progress.learner_files.folder),
        "customers": customers,
        "hint": hint.text if (hint := case_hint(result)) else None,
        "general_hints": result.challenge.hints[: progress.hints],
        "takeaway": result.challenge.takeaway if result.passed else None,
    }
