"""The verdicts, causes and JSON of `check`."""

import json

from tests.contract.support import Each, Maybe, holds

RULING = {
    "name": Maybe(str),
    "tool": str,
    "verdict": str,
    "cause": str,
    "why": str,
    "fix": str,
    "input": dict,
    "model_saw": Maybe(str),
    "unchecked": Each(str),
    "expect": Maybe(str),
    "ok": bool,
}


def answer(**output):
    return {
        "command": f"echo '{json.dumps({'hookSpecificOutput': {'hookEventName': 'PreToolUse', **output}})}'"
    }


# Each cause has a tool and a hook to itself, so that there is no doubt which hook to blame.
HOOKS = {
    "exit-2": ("blocked", {"command": "echo Not here. >&2; exit 2"}),
    "denied": ("blocked", answer(permissionDecision="deny", permissionDecisionReason="Not here.")),
    "failed-closed": ("blocked", {"command": "exit 1", "onFailure": "block"}),
    "asked": ("asks", answer(permissionDecision="ask", permissionDecisionReason="Sure?")),
    "deferred": ("deferred", answer(permissionDecision="defer")),
    "exit-nonblocking": ("passes", {"command": "exit 1"}),
    "no-opinion": ("passes", {"command": "exit 0"}),
    "hook-allowed": ("passes", answer(permissionDecision="allow")),
    "rewritten": ("passes", answer(updatedInput={"amount": 500})),
    "plain-text": ("passes", {"command": "echo deny"}),
}


def tool_for(cause):
    return f"mcp__shop__{cause.replace('-', '_')}"


def test_a_file_of_calls(learner):
    hooks = [
        {"matcher": tool_for(cause), "hooks": [{"type": "command", **hook}]}
        for cause, (_, hook) in HOOKS.items()
    ]
    rules = {"deny": ["Bash(touch:*)"], "ask": ["Bash(mkdir:*)"]}
    settings = learner.write(
        "project/.claude/settings.json", json.dumps({"hooks": {"PreToolUse": hooks}, "permissions": rules})
    )
    calls = [
        {"name": cause, "tool": tool_for(cause), "input": {"amount": 2000}, "expect": verdict}
        for cause, (verdict, _) in HOOKS.items()
    ]
    calls += [
        {"name": "deny-rule", "tool": "Bash", "input": {"command": "touch made"}, "expect": "blocked"},
        {"name": "ask-rule", "tool": "Bash", "input": {"command": "mkdir made"}, "expect": "asks"},
    ]
    found = learner.json(
        "check", settings, "--calls", learner.write("calls.json", json.dumps(calls)), "--json"
    )
    for ruling, call in zip(found, calls, strict=True):
        expected = {
            "verdict": call["expect"],
            "cause": call["name"],
            "ok": True,
            "input": {"amount": 500} if call["name"] == "rewritten" else call["input"],
            "model_saw": str if call["expect"] == "blocked" else None,
        }
        holds(ruling, RULING | call | expected, call["name"])
    assert "Not here." in found[0]["model_saw"]


def test_one_call_that_misses_its_expectation_exits_1(learner):
    hooks = [{"matcher": "bash", "hooks": [{"type": "command", "command": "exit 2"}]}]
    settings = learner.write("project/.claude/settings.json", json.dumps({"hooks": {"PreToolUse": hooks}}))
    call = ["--tool", "Bash", "--input", '{"command": "ls"}', "--expect", "blocked"]
    ruling = learner.json("check", settings, *call, "--json", status=1)
    holds(ruling, RULING | {"verdict": "passes", "cause": "matcher-missed", "expect": "blocked", "ok": False})
