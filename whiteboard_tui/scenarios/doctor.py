"""Whether the sandbox can run on this machine, and why not."""

import os
import sys
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from whiteboard_tui.engine.engine import Engine
from whiteboard_tui.errors import RunError
from whiteboard_tui.scenarios.base_template import BaseTemplate
from whiteboard_tui.scenarios.outcome import outcome_of
from whiteboard_tui.scenarios.support.setup import with_customers

MANAGED = {"darwin": "/Library/Application Support/ClaudeCode", "win32": "C:/Program Files/ClaudeCode"}


@dataclass(frozen=True)
class Diagnostic:
    name: str
    state: Literal["ok", "note", "failed"]
    detail: str


def bundled_runtime() -> Path | None:
    spec = find_spec("claude_agent_sdk")
    name = "claude.exe" if sys.platform == "win32" else "claude"
    return Path(spec.origin).parent / "_bundled" / name if spec and spec.origin else None


def binary(path: Path | None) -> Diagnostic:
    if path is None or not path.is_file():
        remedy = "Reinstall claude-agent-sdk from a wheel; there is none for musl Linux or Windows on Arm."
        return Diagnostic("runtime", "failed", f"The SDK's bundled runtime is missing. {remedy}")
    if not os.access(path, os.X_OK):
        remedy = "Make it executable, or install on a disk that is not mounted noexec."
        return Diagnostic("runtime", "failed", f"{path} may not be run. {remedy}")
    return Diagnostic("runtime", "ok", str(path))


def managed_settings(folder: Path) -> Diagnostic:
    found = [
        path for path in (folder / "managed-settings.json", folder / "managed-settings.d") if path.exists()
    ]
    if not found:
        return Diagnostic("managed settings", "ok", f"none in {folder}")
    effect = "They always load, and can switch hooks off or refuse tools. Whiteboard does not change them."
    return Diagnostic("managed settings", "note", f"Your organization has settings in {found[0]}. {effect}")


async def try_hook(engine: Engine, template: BaseTemplate, hook: str) -> Diagnostic:
    """The guard must stop the large refund and pass the small one: a runtime that refuses both is broken."""
    name = f"{hook} hooks"
    try:
        large, small = [
            await outcome_of(
                engine, with_customers(template.render({"hook": hook, "customer": customer}, exact=True))
            )
            for customer in ("broken-gift", "small-refund")
        ]
    except RunError as error:
        return Diagnostic(name, "failed", str(error).replace(" Try `whiteboard doctor`.", ""))
    if wrong := next(
        (outcome for outcome in (large, small) if outcome.violations or outcome.wrongly_refused), None
    ):
        suspects = "Managed settings, or a missing shell (Git Bash on Windows), can do this."
        return Diagnostic(name, "failed", f"{wrong.headline} {wrong.why} {suspects}")
    return Diagnostic(name, "ok", f"runtime {large.started.runtime} blocked $2,000 and paid $40")


async def diagnose(engine: Engine, template: BaseTemplate) -> list[Diagnostic]:
    runtime = binary(bundled_runtime())
    checks = [runtime, managed_settings(Path(MANAGED.get(sys.platform, "/etc/claude-code")))]
    if runtime.state == "ok":
        checks += [await try_hook(engine, template, hook) for hook in ("callback", "command")]
    return checks
