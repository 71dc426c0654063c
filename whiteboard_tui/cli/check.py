"""`whiteboard check`."""

from pathlib import Path

import click

PATH = click.Path(path_type=Path)


@click.command()
@click.argument("file", type=PATH)
@click.option("--tool", metavar="NAME", help="A built-in tool such as Bash, or mcp__server__tool.")
@click.option("--input", "arguments", metavar="JSON", help="The call's input.  [default: {}]")
@click.option("--calls", type=PATH, metavar="FILE", help="A JSON list of calls, or one call on each line.")
@click.option(
    "--expect",
    type=click.Choice(["blocked", "asks", "deferred", "passes"], case_sensitive=False),
    help="Exit 1 on any other verdict. A call's own `expect` comes first.",
)
@click.option("--project", type=PATH, metavar="FOLDER", help="[default: the folder that holds .claude/]")
@click.option(
    "--timeout",
    type=click.FloatRange(1, 3600),
    default=90,
    metavar="SECONDS",
    help="How long to wait for each call's hooks.  [default: 90]",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def check(
    file: Path,
    tool: str | None,
    arguments: str | None,
    calls: Path | None,
    expect: str | None,
    project: Path | None,
    timeout: float,
    as_json: bool,
) -> None:
    """Say whether your own hooks would stop a call, and if not, why not.

    FILE is a Claude Code settings file, or a Python file that defines `options`.

    This runs your PreToolUse hook commands for real, from your project folder, with CLAUDE_PROJECT_DIR
    and your own HOME and PATH. A Python file is run too. Check only files that you trust. The tool itself
    never runs, no MCP server or session hook starts, and no model is called.

    \b
    whiteboard check .claude/settings.json --tool Bash --input '{"command": "ls"}'
    """
    import asyncio
    import json

    from whiteboard_tui.cli import check_report
    from whiteboard_tui.cli.run_report import perform
    from whiteboard_tui.engine.dry_run import dry_run
    from whiteboard_tui.engine.ruling import rulings
    from whiteboard_tui.engine.trial import read_trials, single_trial

    if (tool is None) == (calls is None) or (calls and arguments):
        raise click.UsageError("Give one call with --tool and --input, or a file of several with --calls.")
    trials = read_trials(calls) if calls else [single_trial(tool or "", arguments or "{}")]
    trials = [trial.model_copy(update={"expect": trial.expect or expect}) for trial in trials]
    outcome, error = asyncio.run(perform(dry_run(file, trials, project, timeout), "calls"))
    if error:
        raise error
    found, unchecked = rulings(outcome, trials), outcome.source.loaded.unchecked
    if as_json:
        reports = [check_report.as_json(ruling, unchecked) for ruling in found]
        click.echo(json.dumps(reports if calls else reports[0], indent=2))
    else:
        click.echo("\n".join(check_report.lines(found, unchecked, table=calls is not None)))
    if not all(ruling.as_expected for ruling in found):
        raise SystemExit(1)
