"""The steps of `whiteboard check`."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from whiteboard_tui.check.discovery import discover
from whiteboard_tui.check.experiments import MOST_RERUNS
from whiteboard_tui.check.inventory import take_inventory
from whiteboard_tui.check.report import Report, check_calls
from whiteboard_tui.check.runner import Runner
from whiteboard_tui.check.target import CheckTarget
from whiteboard_tui.check.trial import Trial
from whiteboard_tui.cli.check import inventory as check_inventory
from whiteboard_tui.cli.check import report as check_report
from whiteboard_tui.cli.check.consent import ask_first_time
from whiteboard_tui.cli.meter import Meter
from whiteboard_tui.engine.engine import Engine


async def list_folder(target: CheckTarget, as_typed: Path, as_json: bool) -> None:
    async with Engine() as engine:
        runner = Runner(engine, target)
        inventory = await take_inventory(runner, await discover(runner))
    if as_json:
        click.echo(json.dumps(check_inventory.as_json(inventory, as_typed), indent=2))
    else:
        _echo(check_inventory.lines(inventory, as_typed))


async def try_calls(
    target: CheckTarget, trials: Sequence[Trial], timeout: float, reruns: bool, ask: bool
) -> Report:
    async with Engine() as engine:
        runner = Runner(engine, target, timeout)
        config = await discover(runner)
        if ask and target.file is None:
            ask_first_time(config)
        with Meter("calls", len(trials)) as meter:
            return await check_calls(runner, config, trials, MOST_RERUNS if reruns else 0, meter.tick)


def show(report: Report, as_json: bool, table: bool) -> None:
    if as_json:
        reports = [check_report.as_json(ruling, report) for ruling in report.rulings]
        click.echo(json.dumps(reports if table else reports[0], indent=2))
    else:
        _echo(check_report.lines(report, table))


def _echo(lines: Iterable[str]) -> None:
    click.echo("\n".join(map(check_report.printable, lines)))
