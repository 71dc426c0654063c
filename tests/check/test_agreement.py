"""`check` joins the files that load into one. The runtime, given the files themselves, must agree."""

from pathlib import Path

import pytest

from tests.check.settings import guard, plugin
from tests.engine import live_server
from tests.engine.command import python

USER, SHARED, LOCAL = "~/.claude/settings.json", ".claude/settings.json", ".claude/settings.local.json"
REFUSES = "cat >/dev/null; exit 2"
BLOCKS = guard(REFUSES, "Write")
IF_STRICT = guard('[ "$MODE" = strict ] && exit 2 || exit 0', "Write")
LAYOUTS = {
    "shared file cannot enable hooks": (
        {USER: {"disableAllHooks": True, **BLOCKS}, f"till/{SHARED}": {"disableAllHooks": False}},
        "passes",
    ),
    "local file enables hooks": (
        {USER: {"disableAllHooks": True, **BLOCKS}, LOCAL: {"disableAllHooks": False}},
        "blocked",
    ),
    "later file's env wins": (
        {USER: {"env": {"MODE": "strict"}, **IF_STRICT}, LOCAL: {"env": {"MODE": "easy"}}},
        "passes",
    ),
    "slash in the root's local file": ({LOCAL: {"permissions": {"deny": ["Edit(/note)"]}}}, "blocked"),
    "slash in the user's file": ({USER: {"permissions": {"deny": ["Edit(/note)"]}}}, "passes"),
    "same command twice, later one async": (
        {USER: BLOCKS, LOCAL: guard(REFUSES, "Write", **{"async": True})},
        "passes",
    ),
    "plugin": ({"plugin": guard('"${CLAUDE_PLUGIN_ROOT}"/guard.sh', "Write")}, "blocked"),
    "plugin in single quotes": ({"plugin": guard("'${CLAUDE_PLUGIN_ROOT}/guard.sh'", "Write")}, "passes"),
    "plugin with args": (
        {"plugin": guard("sh", "Write", args=["${CLAUDE_PLUGIN_ROOT}/guard.sh"])},
        "blocked",
    ),
    "plugin under disableAllHooks": ({"plugin": BLOCKS, LOCAL: {"disableAllHooks": True}}, "passes"),
}


@pytest.mark.parametrize("name", LAYOUTS)
async def test_the_runtime_started_in_the_folder_agrees(project, monkeypatch, name):
    files, verdict = LAYOUTS[name]
    project.make_repository()
    for path, content in files.items():
        plugin(project, "tidy", content) if path == "plugin" else project.write(path, content)
    arguments = {"file_path": str(project.folder / "till" / "note"), "content": "x"}
    ruling = await project.started_in("till", ("Write", arguments), reruns=0)

    replies = iter([{"type": "tool_use", "id": "toolu_1", "name": "Write", "input": arguments}])
    monkeypatch.setattr(live_server, "next_block", lambda _: next(replies, {"type": "text", "text": "Done."}))
    with live_server.LiveServer() as model:
        script, home = Path(__file__).with_name("direct.py"), {"HOME": str(project.home)}
        direct = python(script, model.url, env=home, cwd=project.folder / "till")
    assert (ruling.verdict, direct.stdout.strip()) == (verdict, verdict)
