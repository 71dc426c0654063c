"""`whiteboard challenge`."""

import click

from whiteboard_tui.cli.launch import launch


@click.command()
@click.argument("name", required=False)
def challenge(name: str | None) -> None:
    """Write a guard that holds: choose a challenge, or open NAME."""
    launch("challenge", name=name)
