"""A call of any size under the stated limit gets a verdict, and only a hook that floods is blamed for it."""

import json
import sys

import pytest

from tests.check.settings import guard
from tests.engine.command import whiteboard

REWRITES = """import json, sys
given = json.load(sys.stdin)["tool_input"]
answer = {"hookEventName": "PreToolUse", "permissionDecision": "allow", "updatedInput": given}
print(json.dumps({"hookSpecificOutput": answer}))
"""


def check(tmp_path, hook, content):
    (script := tmp_path / "hook.py").write_text(hook)
    (settings := tmp_path / "settings.json").write_text(
        json.dumps(guard(f"'{sys.executable}' '{script}'", "Write"))
    )
    call = {"file_path": str(tmp_path / "big.txt"), "content": content}
    (given := tmp_path / "calls.json").write_text(json.dumps([{"tool": "Write", "input": call}]))
    return whiteboard("check", settings, "--calls", given, "--json")


@pytest.mark.parametrize(
    ("hook", "content", "verdict"),
    [
        ("import sys; sys.stdin.read(); sys.exit(2)", "x" * 1_500_000, "blocked"),
        (REWRITES, '"\n' * 490_000, "passes"),
        ('print("x" * 900_000)', "small", "passes"),
    ],
    ids=["large call", "large call printed back", "output under the limit"],
)
def test_it_gets_a_verdict(tmp_path, hook, content, verdict):
    done = check(tmp_path, hook, content)
    assert done.stdout, done.stderr
    assert json.loads(done.stdout)[0]["verdict"] == verdict


def test_a_flood_beside_a_large_call_is_still_reported(tmp_path):
    done = check(tmp_path, 'import sys; sys.stdin.read(); print("x" * 3_000_000)', "x" * 1_500_000)
    assert (done.returncode, "more than 1 MB of output" in done.stderr) == (2, True), done.stderr
