"""`whiteboard present`, and the options that it shares with `whiteboard quiz --host`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from whiteboard_tui.cli.collect import collect
from whiteboard_tui.cli.launch import launch
from whiteboard_tui.course.course import Course

F = TypeVar("F", bound=Callable[..., Any])

FOLDER = click.Path(file_okay=False, path_type=Path)
_PLAN_HELP = "20, 45 or 90 for a ready plan, or the path of your own."


def room_options(command: F) -> F:
    options = [
        click.option("--phones", is_flag=True, help="Let students vote from a browser."),
        click.option("--port", type=click.IntRange(0, 65535), help="The phones' port.  [default: 8765]"),
        click.option("--timer", type=click.IntRange(5, 600), metavar="SECONDS", help="Time for each vote."),
        click.option(
            "--theme", type=click.Choice(["light", "dark", "high-contrast"]), help="For this class."
        ),
    ]
    for option in reversed(options):
        command = option(command)
    return command


@click.group(invoke_without_command=True)
@click.option("--plan", metavar="PLAN", help=f"{_PLAN_HELP} Without it, choose on screen.")
@room_options
@click.option("--host", metavar="ADDRESS", help="Where phones reach you.  [default: this computer only]")
@click.pass_context
def present(ctx: click.Context, /, plan: str | None, **room: Any) -> None:
    """Teach a class from a projector, with or without phones."""
    if ctx.invoked_subcommand is None:
        from whiteboard_tui.classroom.lesson.plan import find_plan

        launch(ctx.obj, "present", lesson=find_plan(plan, ctx.obj) if plan else None, **room)
    elif plan or any(room.values()):
        raise click.UsageError(f"Those options are for teaching a class, not for `{ctx.invoked_subcommand}`.")


@present.command()
@click.pass_obj
def notes(course: Course) -> None:
    """Follow the projector from a second terminal: notes, answers, the next step and the clock."""
    launch(course, "notes")


@present.command()
@click.argument("plan")
@click.option("--to", "folder", type=FOLDER, default=".", help="The folder to save in.  [default: this one]")
@click.pass_obj
def handout(course: Course, plan: str, folder: Path) -> None:
    """Save a printable handout and answer key. PLAN is 20, 45, 90 or the path of your own."""
    from whiteboard_tui.classroom.lesson.handout import save_handouts
    from whiteboard_tui.classroom.lesson.plan import find_plan

    for path in save_handouts(find_plan(plan, course), course, folder):
        click.echo(path)


@present.command()
@click.argument("plan")
@click.pass_obj
def outline(course: Course, plan: str) -> None:
    """Check a plan and list its parts. PLAN is 20, 45, 90 or the path of your own."""
    from whiteboard_tui.classroom.lesson.plan import find_plan, notices
    from whiteboard_tui.classroom.lesson.timing import Schedule

    lesson = find_plan(plan, course)
    schedule = Schedule(lesson, course)
    click.echo(f"{lesson.title}: {schedule.summary}")
    for part, minutes in zip(lesson.parts, schedule.parts, strict=True):
        content = f"scene {part.scene}" if part.scene else f"{len(part.questions)} to answer"
        click.echo(f"{minutes:5.1f}  {part.title} ({content}){', drop if late' * part.optional}")
    for notice in notices(lesson, course):
        click.echo(f"Note: {notice}")


@present.command()
@click.pass_obj
def scenes(course: Course) -> None:
    """List the scenes that a plan can name, with the minutes each takes in a room."""
    from whiteboard_tui.classroom.lesson.timing import scene_minutes, whole

    for chapter in course.chapters_and_labs:
        click.echo(f"{chapter.heading}")
        for scene in chapter.scenes:
            minutes = whole(scene_minutes(scene, course))
            click.echo(f"   {scene.id:<26}{minutes:2} min  {scene.track:<13}{scene.title}")


@present.command()
@click.argument("record", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--csv", "sheet", type=click.Choice(["questions", "traps"]), help="Write that table as CSV.")
@click.pass_obj
def report(course: Course, record: Path | None, sheet: str | None) -> None:
    """Show which traps students missed in the last class, or in the saved class RECORD."""
    from whiteboard_tui.classroom import archive
    from whiteboard_tui.classroom.report import ClassReport

    found = ClassReport(archive.read_room(record) if record else archive.last_with_votes(), course)
    if sheet:
        click.echo((found.traps_csv() if sheet == "traps" else found.questions_csv()).encode(), nl=False)
    else:
        click.echo(found.text())


present.add_command(collect)
