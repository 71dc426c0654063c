"""`whiteboard progress`."""

import json
from contextlib import suppress
from pathlib import Path

import click

from whiteboard_tui.cli.last_write import last_write
from whiteboard_tui.errors import InputError
from whiteboard_tui.progress.store import Store

GROUP_PROFILE = "whiteboard.profile"
"""Where the context keeps a --profile that was given before the subcommand."""

profile_option = click.option("--profile", metavar="NAME", help="This learner's progress.")


def open_store(profile: str | None) -> Store:
    """What the disk refuses gets a last write when the command ends."""
    store = Store.open(profile, _warn)
    save = last_write(lambda: [lost] if (lost := store.last_write()) else [], ask=True)
    click.get_current_context().with_resource(save)
    return store


def _warn(problem: str) -> None:
    # The messages may be going to the same full disk.
    with suppress(OSError):
        click.echo(f"whiteboard: {problem}", err=True)


def _readable_store(profile: str | None) -> Store:
    """For commands that are about the store, an empty answer from a damaged one would mislead."""
    store = Store.open(profile or click.get_current_context().meta[GROUP_PROFILE])
    store.answers()
    store.values()
    if store.unreadable:
        raise InputError(str(store.problem))
    for notice in store.damaged_values.values():
        _warn(notice)
    return store


@click.group(invoke_without_command=True, subcommand_metavar="[export|import|reset ...]")
@click.option(
    "--json", "as_json", is_flag=True, help="Print everything, every task and trap included, as JSON."
)
@profile_option
@click.pass_context
def progress(context: click.Context, as_json: bool, profile: str | None) -> None:
    """Show what you have mastered, what is shaky, and what to do next."""
    context.meta[GROUP_PROFILE] = profile
    if context.invoked_subcommand is None:
        from whiteboard_tui.cli.progress import report as progress_report

        report = progress_report.as_json(context.obj, _readable_store(profile))
        click.echo(json.dumps(report, indent=2) if as_json else progress_report.as_text(report))


@progress.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@profile_option
def export(file: Path | None, profile: str | None) -> None:
    """Write your progress as JSON, to FILE or to standard output."""
    from whiteboard_tui.progress import transfer

    store = _readable_store(profile)
    if file is None or file == Path("-"):
        click.echo(transfer.to_json(store), nl=False)
    else:
        transfer.export_to(store, file)
        click.echo(f"Exported to {file}.")


@progress.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@profile_option
def import_(file: Path, profile: str | None) -> None:
    """Add the answers in an exported FILE. Nothing is removed or counted twice."""
    from whiteboard_tui.progress import transfer
    from whiteboard_tui.progress.advice import count

    click.echo(f"Imported {count(transfer.import_from(_readable_store(profile), file), 'new answer')}.")


@progress.command()
@click.option("--yes", is_flag=True, help="Do not ask first.")
@profile_option
def reset(yes: bool, profile: str | None) -> None:
    """Erase your progress, after asking."""
    from whiteboard_tui.progress import transfer

    store = _readable_store(profile)
    if not yes and not click.confirm(f"{transfer.reset_warning(store)}\nErase it all?"):
        click.echo("Nothing was erased.")
    elif store.reset():
        click.echo("Progress was reset.")
    else:
        raise InputError(str(store.problem))
