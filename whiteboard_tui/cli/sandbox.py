"""`whiteboard sandbox`."""

import click

from whiteboard_tui.cli.launch import launch
from whiteboard_tui.cli.live_options import chosen_live, live_options
from whiteboard_tui.cli.run.command import pairs
from whiteboard_tui.course.course import Course


@click.command()
@click.argument("setup", default="refund-limit")
@click.option("--set", "values", multiple=True, metavar="KEY=VALUE", callback=pairs, help="Set a toggle.")
@live_options
@click.pass_obj
def sandbox(
    course: Course, setup: str, values: dict[str, str], live: bool, model: str | None, budget: float | None
) -> None:
    """Open the sandbox on SETUP: change a control and watch the real runtime decide."""
    launch(course, "sandbox", setup=setup, values=values, live=chosen_live(live, model, budget))
