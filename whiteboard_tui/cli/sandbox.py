"""`whiteboard sandbox`."""

import click

from whiteboard_tui.cli.launch import launch


@click.command()
@click.argument("setup", default="refund-limit")
@click.option("--set", "settings", multiple=True, metavar="KEY=VALUE", help="Start with this toggle value.")
def sandbox(setup: str, settings: tuple[str, ...]) -> None:
    """Open the sandbox on SETUP: change a control and watch the real runtime decide."""
    launch("sandbox", setup=setup, values=dict(each.partition("=")[::2] for each in settings))
