"""`whiteboard present collect`."""

import sys
from pathlib import Path

import click

from whiteboard_tui.course.course import Course

SHEETS = ("students", "traps", "tasks", "questions")


@click.command()
@click.argument("paths", nargs=-1, metavar="PATH...", type=click.Path(True, allow_dash=True, path_type=Path))
@click.option(
    "--quiz",
    "--file",
    "given",
    metavar="QUIZ",
    help="The exported page, your file of questions, or a quiz's id.  [default: found from the hand-ins]",
)
@click.option("--csv", "sheet", type=click.Choice(SHEETS), help="Write that table as CSV.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.pass_obj
def collect(
    course: Course, paths: tuple[Path, ...], given: str | None, sheet: str | None, as_json: bool
) -> None:
    """Read homework hand-ins, and show who is stuck on which trap and task.

    PATH is a folder of hand-ins, a saved chat, or the exported page. With - or no PATH, paste the chat.
    A hand-in can be forged, so this is for practice and not for grades.
    """
    import json

    from whiteboard_tui.classroom.homework import tables
    from whiteboard_tui.classroom.homework.cohort import Cohort
    from whiteboard_tui.classroom.homework.inbox import STANDARD_INPUT, Inbox
    from whiteboard_tui.classroom.homework.recognition import recognize

    if sheet and as_json:
        raise click.UsageError("--csv does not go with --json. Leave one out.")
    paths = paths or (STANDARD_INPUT,)
    if STANDARD_INPUT in paths and sys.stdin.isatty():
        keys = "ctrl+z and enter" if sys.platform == "win32" else "ctrl+d"
        click.echo(f"Paste the chat. Then press {keys} on a new line.", err=True)
    inbox = Inbox()
    inbox.read(paths, sys.stdin.buffer)
    cohort = Cohort(recognize(inbox, course, given), inbox, course)
    if as_json:
        click.echo(json.dumps(tables.as_json(cohort), indent=2, ensure_ascii=False))
    elif sheet:
        click.echo(tables.as_csv(cohort, sheet).encode(), nl=False)
        for line in tables.not_counted_lines(cohort):
            click.echo(line, err=True)
    else:
        click.echo(tables.as_text(cohort))
