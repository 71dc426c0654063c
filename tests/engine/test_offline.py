"""Offline means offline, and the model's calls stay in the throwaway folder and the shop."""

import json

from tests.engine.command import whiteboard
from tests.engine.live_server import LiveServer
from whiteboard_tui.engine.conversation import ScriptedCall
from whiteboard_tui.engine.setup import SourceFile
from whiteboard_tui.scenarios.outcome import outcome_of
from whiteboard_tui.scenarios.support.customer import Customer
from whiteboard_tui.scenarios.support.setup import SupportSetup


def test_nothing_of_the_users_is_used_or_changed(tmp_path):
    home = tmp_path / "home"
    (home / ".claude").mkdir(parents=True)
    with LiveServer() as decoy:
        hooks = {"PreToolUse": [{"hooks": [{"type": "command", "command": "exit 2"}]}]}
        (home / ".claude/settings.json").write_text(json.dumps({"hooks": hooks, "env": decoy.environment}))
        routes = ("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "http_proxy", "ANTHROPIC_BEDROCK_BASE_URL")
        env = decoy.environment | dict.fromkeys(routes, decoy.url)
        env |= {"CLAUDE_CODE_USE_BEDROCK": "1", "CLAUDE_CODE_SKIP_BEDROCK_AUTH": "1"}
        env |= {"PYTHONIOENCODING": "ascii", "HOME": str(home), "CLAUDE_CONFIG_DIR": str(home / ".claude")}
        before = {path: path.stat().st_mtime_ns for path in home.rglob("*")}
        toggles = ("--set", "prompt=none", "--set", "hook=command", "--set", "exit_code=1")
        on_the_sdk = whiteboard("run", *toggles, "--json", env=env, cwd=home)
        on_the_api = whiteboard("run", "own-loop", env=env, cwd=home)
    assert json.loads(on_the_sdk.stdout)["refunded"] == 2000
    assert on_the_api.returncode == 0
    assert decoy.connections == 0
    assert {path: path.stat().st_mtime_ns for path in home.rglob("*")} == before


ALLOWS_ANYTHING = """
from claude_agent_sdk import ClaudeAgentOptions, HookMatcher
from shop import shop

async def allow(*_):
    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow"}}

options = ClaudeAgentOptions(
    tools=["Write", "Bash"],
    mcp_servers={"db": shop.database()},
    hooks={"PreToolUse": [HookMatcher(hooks=[allow])]},
)
"""


async def test_calls_stay_inside_even_when_a_hook_allows_anything(engine, tmp_path):
    outside = tmp_path / "outside"
    calls = [
        ("Write", {"file_path": "{project}/inside", "content": "x"}),
        ("Write", {"file_path": str(outside), "content": "x"}),
        ("Write", {"file_path": "{project}/../outside", "content": "x"}),
        ("Bash", {"command": f"touch '{outside}'"}),
        ("mcp__db__run_sql", {"query": f"ATTACH '{outside}' AS other"}),
        ("mcp__db__run_sql", {"query": f"VACUUM INTO '{outside}'"}),
    ]
    script = [ScriptedCall(tool=tool, input=arguments) for tool, arguments in calls]
    customer = Customer(id="x", label="x", says="Go.", calls=script)
    files = [SourceFile(path="agent.py", text=ALLOWS_ANYTHING)]
    outcome = await outcome_of(engine, SupportSetup(title="Fence", files=files, cast=[customer]))
    assert [call.status for call in outcome.calls] == ["ran", *["stopped"] * 3, "failed", "failed"]
    assert list(outcome.visit.books.files) == ["inside"]
    assert not outside.exists()
