"""`whiteboard verify`."""

import click

from whiteboard_tui.course.course import Course


@click.command()
@click.option(
    "--only",
    metavar="TEXT",
    default="",
    help="Run only what TEXT names: a file, a folder, or the id of a scene, question, setup or customer.",
)
@click.option(
    "--as-shown", is_flag=True, help="Run the runtime's claims with Blob in character, as learners see them."
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.pass_obj
def verify(course: Course, only: str, as_shown: bool, as_json: bool) -> None:
    """Run every claim on the runtime, and check all content."""
    import asyncio
    import json

    from whiteboard_tui.classroom.lesson import plan
    from whiteboard_tui.cli.meter import Meter
    from whiteboard_tui.course.verify import run_verification

    report = asyncio.run(run_verification(course, only, as_shown, plan.problems(course), Meter))
    click.echo(json.dumps(report.as_json(), indent=2) if as_json else "\n".join(report.lines()))
    if report.failures:
        raise SystemExit(1)
