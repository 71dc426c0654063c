"""`whiteboard check`."""

from pathlib import Path

import click

from whiteboard_tui.cli.number_range import NumberRange

PATH = click.Path(path_type=Path)


@click.command()
@click.argument("file", metavar="[FOLDER | FILE]", type=PATH, default=".")
@click.option("--tool", metavar="NAME", help="A built-in tool such as Bash, or mcp__server__tool.")
@click.option("--input", "arguments", metavar="JSON", help="The call's input.  [default: {}]")
@click.option("--calls", type=PATH, metavar="FILE", help="A JSON list of calls, or one call on each line.")
@click.option(
    "--expect",
    type=click.Choice(["blocked", "asks", "deferred", "passes"], case_sensitive=False),
    help="Exit 1 on any other verdict. A call's own `expect` comes first.",
)
@click.option(
    "--project", type=PATH, metavar="FOLDER", help="With a FILE.  [default: the folder that holds .claude/]"
)
@click.option(
    "--timeout",
    type=NumberRange(1, 3600),
    default=90,
    metavar="SECONDS",
    help="How long to wait for each call's hooks.  [default: 90]",
)
@click.option("--no-reruns", is_flag=True, help="Run no experiments. Causes that need one become hints.")
@click.option("--yes", "-y", is_flag=True, help="Run a folder's hook commands without asking first.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def check(
    file: Path,
    tool: str | None,
    arguments: str | None,
    calls: Path | None,
    expect: str | None,
    project: Path | None,
    timeout: float,
    no_reruns: bool,
    yes: bool,
    as_json: bool,
) -> None:
    """Say what your own hooks and rules would do with a call, and why.

    With a FOLDER (by default this one), uses whatever Claude Code loads when it starts there. With a FILE,
    uses that settings file alone, or a Python file that defines `options`.

    With no call, lists what loads and what is ignored, and runs none of your commands.

    With a call, runs your PreToolUse hook commands for real, with CLAUDE_PROJECT_DIR and your own HOME and
    PATH, and may run one again to test a fix. A Python file is run too. Check only what you trust. The tool
    itself never runs, no MCP server or session hook starts, and no model is called.

    \b
    whiteboard check
    whiteboard check --tool Bash --input '{"command": "rm -rf build"}'
    """
    import asyncio

    from whiteboard_tui.check.target import find_target
    from whiteboard_tui.check.trial import read_trials, single_trial
    from whiteboard_tui.cli.check import steps as check_steps

    target = find_target(file, project)
    if not (target.file or tool is not None or arguments or calls or expect):
        asyncio.run(check_steps.list_folder(target, file, as_json))
        return
    if (tool is None) == (calls is None) or (calls and arguments):
        raise click.UsageError("Give one call with --tool and --input, or a file of several with --calls.")
    trials = read_trials(calls) if calls else [single_trial(tool or "", arguments or "{}")]
    trials = [trial.model_copy(update={"expect": trial.expect or expect}) for trial in trials]
    report = asyncio.run(check_steps.try_calls(target, trials, timeout, reruns=not no_reruns, ask=not yes))
    check_steps.show(report, as_json, table=calls is not None)
    if not all(ruling.as_expected for ruling in report.rulings):
        raise SystemExit(1)
