"""The `whiteboard` command. A subcommand's module loads only when it is used."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from whiteboard_tui.cli import endings
from whiteboard_tui.course.course import Course
from whiteboard_tui.errors import WhiteboardError

COMMANDS = {
    "story": "story",
    "sandbox": "sandbox",
    "quiz": "quiz.command",
    "challenge": "challenge.command",
    "present": "present",
    "run": "run.command",
    "check": "check.command",
    "progress": "progress.command",
    "verify": "verify.command",
    "doctor": "doctor",
}
"""Each command's module under `cli`, imported on first use."""


class LazyCommandGroup(click.Group):
    def main(self, *args: Any, **how: Any) -> Any:
        # On Windows click would expand $HOME, %PATH% and * in every argument, a call's --input included.
        how["windows_expand_args"] = False
        with endings.exit_on_full_disk():
            return super().main(*args, **how)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with endings.exit_on_interrupt():
            return super().parse_args(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"whiteboard_tui.cli.{COMMANDS[cmd_name]}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="replace")
        try:
            with endings.exit_on_interrupt():
                result = super().invoke(ctx)
        except WhiteboardError as error:
            click.echo(f"whiteboard: {error}", err=True)
            ctx.exit(error.exit_status)
        if endings.was_interrupted(ctx):
            ctx.exit(endings.INTERRUPTED)
        return result


def _print_notices(course: Course) -> None:
    while course.notices:
        click.echo(f"whiteboard: {course.notices.pop(0)}", err=True)


@click.group(
    cls=LazyCommandGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="whiteboard-tui", prog_name="whiteboard")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Study for the Claude Certified Architect Foundations exam, on the real Agent SDK runtime.

    With no command, opens the app on its home screen.
    """
    course = ctx.ensure_object(Course)
    ctx.call_on_close(lambda: _print_notices(course))
    if ctx.invoked_subcommand is None:
        from whiteboard_tui.cli.launch import launch

        launch(course, "home")
