"""`whiteboard challenge`."""

import click

from whiteboard_tui.cli.launch import launch
from whiteboard_tui.course.course import Course


@click.command()
@click.argument("name", required=False)
@click.option("--list", "listing", is_flag=True, help="Print the challenges, and which are solved.")
@click.option("--grade", is_flag=True, help="Grade your saved work without the app. Exits 1 if it fails.")
@click.option(
    "--watch", is_flag=True, help="Print the task, then grade whenever you save in your own editor."
)
@click.option("--hint", is_flag=True, help="With --grade, add the next general hint if your work fails.")
@click.option("--json", "as_json", is_flag=True, help="With --list or --grade, print JSON.")
@click.option("--profile", metavar="NAME", help="Keep this learner's work separate.")
@click.pass_obj
def challenge(
    course: Course,
    name: str | None,
    listing: bool,
    grade: bool,
    watch: bool,
    hint: bool,
    as_json: bool,
    profile: str | None,
) -> None:
    """Write a guard that works: choose a challenge, or open NAME (its name or its number).

    Grading runs your code on this machine, as you.
    """
    if listing + grade + watch > 1:
        raise click.UsageError("Give only one of --list, --grade and --watch.")
    if as_json and not (listing or grade):
        raise click.UsageError("--json goes with --list or --grade.")
    if hint and not grade:
        raise click.UsageError("--hint goes with --grade.")
    if listing and name is not None:
        raise click.UsageError("--list takes no NAME.")
    if (grade or watch) and name is None:
        raise click.UsageError("Name a challenge. `whiteboard challenge --list` prints them.")

    chosen = None if name is None else course.challenge(name)
    if not (listing or grade or watch):
        launch(course, "challenge", profile, name=name)
        return

    from whiteboard_tui.cli.challenge import plain as plain_challenge
    from whiteboard_tui.cli.progress.command import open_store

    store = open_store(profile)
    if chosen is None:
        plain_challenge.print_list(course.challenges.values(), store, as_json)
    elif watch:
        plain_challenge.watch(chosen, store)
    else:
        raise SystemExit(plain_challenge.grade_once(chosen, store, as_json, hint))
