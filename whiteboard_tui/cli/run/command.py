"""`whiteboard run`."""

from pathlib import Path

import click

from whiteboard_tui.cli.live_options import chosen_live, live_options
from whiteboard_tui.cli.number_range import NumberRange
from whiteboard_tui.course.course import Course


def pairs(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    if odd := [each for each in given if "=" not in each]:
        raise click.BadParameter(f"write KEY=VALUE, such as hook=command, not {odd[0]!r}.")
    return {key.strip(): value for key, _, value in (each.partition("=") for each in given)}


@click.command()
@click.argument("name", metavar="[SETUP]", required=False)
@click.option("--set", "values", multiple=True, metavar="KEY=VALUE", callback=pairs, help="Set a toggle.")
@click.option(
    "--say",
    multiple=True,
    metavar="TEXT",
    help="Be the customer: send this message, of up to 2,000 characters. Repeat it for each turn.",
)
@click.option("--customers", default=1, metavar="N", help="Run a crowd of N seeded customers.")
@click.option(
    "--seed", default=0, metavar="N", help="Choose another crowd, and other random choices for Blob."
)
@click.option(
    "--slip-rate", type=NumberRange(0, 1), metavar="RATE", help="The assumed rate of slips.  [default: 0.05]"
)
@click.option("--exact", is_flag=True, help="Make the scripted calls whatever the prompt says.")
@click.option("--code", is_flag=True, help="Also print the code that ran.")
@click.option(
    "--export", "folder", type=click.Path(path_type=Path), help="Save the setup in a new folder instead."
)
@click.option("--list", "listing", is_flag=True, help="List the setups, or one setup's toggles.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@live_options
@click.pass_obj
def run(
    course: Course,
    name: str | None,
    values: dict[str, str],
    say: tuple[str, ...],
    customers: int,
    seed: int,
    slip_rate: float | None,
    exact: bool,
    code: bool,
    folder: Path | None,
    listing: bool,
    as_json: bool,
    live: bool,
    model: str | None,
    budget: float | None,
) -> None:
    """Run one setup without the app. The default is refund-limit."""
    import asyncio
    import json

    from whiteboard_tui.cli.run import report as run_report
    from whiteboard_tui.errors import CodeError
    from whiteboard_tui.scenarios.export import export
    from whiteboard_tui.scenarios.script_check import check_tools
    from whiteboard_tui.scenarios.support.live import go_live
    from whiteboard_tui.scenarios.support.setup import with_customers
    from whiteboard_tui.scenarios.support.typed import checked, with_typed
    from whiteboard_tui.scenarios.template import DEFAULT

    others = {"--customers": customers != 1, "--exact": exact, "--export": folder, "--list": listing}
    if say and (clash := next((flag for flag, given in others.items() if given), None)):
        raise click.UsageError(f"--say runs one conversation in your own words. Use it without {clash}.")
    say = tuple(map(checked, say))
    templates = course.templates
    if listing:
        lines = run_report.toggles(templates.get(name)) if name else run_report.setups(templates)
        click.echo("\n".join(lines))
        for broken, problem in ({} if name else templates.errors()).items():
            click.echo(f"whiteboard: the setup {broken} cannot run: {problem}", err=True)
        return
    source = templates.get(name or DEFAULT)
    setup = source.render(values, customers, seed, slip_rate, exact)
    if folder:
        saved = export(setup, folder, course.export_folder)
        click.echo(f"Saved in {saved}. Its README says how to run it.")
        return
    if chosen := chosen_live(live, model, budget):
        setup = go_live(with_customers(setup), chosen)
    if say:
        setup = with_typed(with_customers(setup), say)
    outcome, error = asyncio.run(run_report.perform(setup))
    check_tools(source, outcome)
    if outcome.served:
        report = (
            json.dumps(run_report.as_json(outcome), indent=2)
            if as_json
            else "\n".join(run_report.lines(outcome, code))
        )
        click.echo(report)
    if isinstance(error, CodeError):
        origin = f"That code is rendered from the `files` of {source.file}; --export saves it."
        raise CodeError(f"{error}\n{origin}") from error
    if error:
        raise error
