"""`whiteboard doctor`."""

import click

from whiteboard_tui.course.course import Course

MARKS = {"ok": "ok  ", "note": "note", "failed": "FAIL"}


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.pass_obj
def doctor(course: Course, as_json: bool) -> None:
    """Say whether the sandbox can run on this machine, and why not."""
    import asyncio
    import json
    from dataclasses import asdict

    from whiteboard_tui.engine.engine import Engine
    from whiteboard_tui.errors import RunError
    from whiteboard_tui.scenarios.doctor import Diagnostic, diagnose

    async def look() -> list[Diagnostic]:
        async with Engine() as engine:
            return await diagnose(engine, course.templates.get())

    checks = asyncio.run(look())
    healthy = all(check.state != "failed" for check in checks)
    if as_json:
        click.echo(json.dumps({"ok": healthy, "checks": [asdict(check) for check in checks]}, indent=2))
    else:
        for check in checks:
            click.echo(f"{MARKS[check.state]}  {check.name}: {check.detail}")
        failure = "The sandbox cannot run here. The quiz and the story's text still work."
        click.echo("The sandbox can run here." if healthy else failure)
    if not healthy:
        raise SystemExit(RunError.exit_status)
