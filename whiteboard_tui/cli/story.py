"""`whiteboard story`."""

import click

from whiteboard_tui.cli.launch import launch
from whiteboard_tui.course.course import Course


@click.command()
@click.argument("chapter", required=False)
@click.option("--scene", metavar="ID", help="Start at one scene.")
@click.option("--task", metavar="N.N", help="Start the lab for one exam task, such as 3.1.")
@click.option("--list", "listing", is_flag=True, help="Print the chapters, the labs and their scenes' ids.")
@click.option("--exam-soon", is_flag=True, help="Take the short path through what the exam guide covers.")
@click.option(
    "--track", type=click.Choice(["exam-guide", "both"]), help="With an exam date, the default is exam-guide."
)
@click.option("--plain", is_flag=True, help="Plain lines of text, for a screen reader. Nothing is saved.")
@click.option("--profile", metavar="NAME", help="Keep this learner's progress separate.")
@click.pass_obj
def story(
    course: Course,
    chapter: str | None,
    scene: str | None,
    task: str | None,
    listing: bool,
    exam_soon: bool,
    track: str | None,
    plain: bool,
    profile: str | None,
) -> None:
    """Play the story from where you left off, or from CHAPTER (a number, or a name such as the-gap)."""
    if sum((chapter is not None, scene is not None, listing, exam_soon)) > 1:
        raise click.UsageError("Give only one of CHAPTER, --scene, --list and --exam-soon.")
    if task is not None:
        if chapter is not None or scene is not None or listing or exam_soon:
            raise click.UsageError(
                "--task names one lab. Use it without CHAPTER, --scene, --list and --exam-soon."
            )
        found = course.for_task(task)
        chapter = found.lab or str(found.number)
    if track and (listing or exam_soon):
        raise click.UsageError("--track does not go with --list or --exam-soon. Leave one out.")
    if plain and (listing or exam_soon):
        raise click.UsageError("--plain does not go with --list or --exam-soon. Leave one out.")
    if listing:
        _print_chapters(course)
    elif plain:
        _play_plain(course, chapter, scene, track)
    elif exam_soon:
        launch(course, "exam-soon", profile)
    else:
        launch(
            course, "story", profile, chapter=chapter, scene=scene, track=track and track.replace("-", " ")
        )


def _play_plain(course: Course, chapter: str | None, scene: str | None, track: str | None) -> None:
    from whiteboard_tui.cli.plain_story import play
    from whiteboard_tui.content import pick

    if scene:
        play(course, [pick("scene", scene, course.scenes)])
    else:
        chapters = [course.chapter(chapter)] if chapter else course.chapters
        scenes = [scene for each in chapters for scene in each.scenes]
        play(course, [each for each in scenes if track != "exam-guide" or each.track == "exam guide"])


def _print_chapters(course: Course) -> None:
    for chapter in course.chapters_and_labs:
        tasks = "".join(f", task {task}" for task in chapter.tasks)
        click.echo(f"{chapter.heading} ({' and '.join(chapter.tracks)}){tasks}")
        for scene in chapter.scenes:
            click.echo(f"   {scene.id:<28} {scene.track:<12} {scene.title}")
