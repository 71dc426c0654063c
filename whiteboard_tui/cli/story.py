"""`whiteboard story`."""

import click

from whiteboard_tui.cli.launch import launch


@click.command()
@click.argument("chapter", required=False)
@click.option("--scene", metavar="ID", help="Start at one scene.")
@click.option("--list", "listing", is_flag=True, help="Print the chapters and their scenes' ids.")
@click.option("--exam-soon", is_flag=True, help="Take the short path through what the exam guide covers.")
@click.option("--profile", metavar="NAME", help="Keep this learner's progress apart.")
def story(
    chapter: str | None, scene: str | None, listing: bool, exam_soon: bool, profile: str | None
) -> None:
    """Play the story from where you left off, or from CHAPTER (a number, or a name such as the-gap)."""
    if sum((chapter is not None, scene is not None, listing, exam_soon)) > 1:
        raise click.UsageError("Give only one of CHAPTER, --scene, --list and --exam-soon.")
    if listing:
        _print_chapters()
    elif exam_soon:
        launch("exam-soon", profile)
    else:
        launch("story", profile, chapter=chapter, scene=scene)


def _print_chapters() -> None:
    from whiteboard_tui.course.story.chapters import chapters

    for chapter in chapters():
        click.echo(f"{chapter.number}. {chapter.title}")
        for scene in chapter.scenes:
            click.echo(f"   {scene.id:<28} {scene.track:<12} {scene.title}")
