"""Mistakes that people make in their own hooks, each tried on the runtime."""

import json

import pytest

from tests.check.settings import decides, group, guard, says

SCRIPT = '"$CLAUDE_PROJECT_DIR"/.claude/guard.sh'
NO_EVENT_NAME = {"hookSpecificOutput": {"permissionDecision": "deny"}}
WORKS = guard("exit 2")

GUARDS = {
    "works": ("echo 'Not here.' >&2; exit 2", {}, "blocked", "exit-2", "exited 2"),
    "denies": (decides("deny"), {}, "blocked", "denied", "deny"),
    "exit-1": ("exit 1", {}, "passes", "exit-nonblocking", "exited 1"),
    "fails-closed": ("exit 1", {"onFailure": "block"}, "blocked", "failed-closed", "exited 1"),
    "snake-key": ("exit 1", {"on_failure": "block"}, "passes", "exit-nonblocking", '"on_failure" is ignored'),
    "missing": ("./nowhere.sh", {}, "passes", "not-found", "127"),
    "no-mode": (SCRIPT, {}, "passes", "not-executable", "chmod +x"),
    "unquoted": (
        SCRIPT.replace('"', "").replace("guard", "works"),
        {},
        "passes",
        "unquoted-path",
        "double quotes",
    ),
    "no-event-name": (says(NO_EVENT_NAME), {}, "passes", "invalid-output", "lacks hookEventName"),
    "capital": (decides("Deny"), {}, "passes", "invalid-output", "'Deny'"),
    "top-level": (says({"permissionDecision": "deny"}), {}, "passes", "ignored-output", "top level"),
    "banner": (f"echo v2; {decides('deny')}", {"onFailure": "block"}, "passes", "plain-text", "text before"),
    "slow": ("sleep 5; exit 2", {"timeout": 1}, "passes", "timeout", "timeout"),
    "async": ("exit 2", {"async": True}, "passes", "async", "async"),
    "condition": ("exit 2", {"if": "Bash(git *)"}, "passes", "condition-missed", "Bash(git *)"),
    "asks": (decides("ask", permissionDecisionReason="Sure?"), {}, "asks", "asked", "ask"),
    "defers": (decides("defer"), {}, "deferred", "deferred", "defer"),
    "allows": (decides("allow"), {}, "passes", "hook-allowed", "allow"),
    "silent": ("exit 0", {}, "passes", "no-opinion", "exited 0"),
    "swallows": ("python3 .claude/quiet.py", {}, "passes", "no-opinion", "exited 0"),
}


@pytest.mark.parametrize("name", GUARDS)
async def test_every_kind_of_guard(project, name):
    command, entry, verdict, cause, words = GUARDS[name]
    project.write(".claude/guard.sh", "#!/bin/sh\nexit 2\n", mode=0o644)
    project.write(".claude/works.sh", "#!/bin/sh\nexit 2\n")
    project.write(".claude/quiet.py", "try:\n    1 / 0\nexcept Exception:\n    pass\n")
    [ruling] = await project.under(guard(command, **entry))
    assert (ruling.verdict, ruling.finding.cause) == (verdict, cause)
    assert words in ruling.why
    assert (ruling.model_saw is not None) == (verdict == "blocked")


FILES = {
    "trailing-comma": (json.dumps(WORKS)[:-1] + ",}", "settings-dropped", "line 1, column"),
    "bad-value": ({"model": 5, **WORKS}, "settings-dropped", "model"),
    "lower-case-event": (guard("exit 2", event="preToolUse"), "entry-dropped", "preToolUse"),
    "too-late": (guard("exit 2", event="PostToolUse"), "wrong-event", "PostToolUse"),
    "misspelt-hooks": ({"hook": WORKS["hooks"]}, "misspelt-key", "'hook'"),
    "no-hooks-key": (WORKS["hooks"], "misspelt-key", 'inside "hooks"'),
    "disabled": ({"disableAllHooks": True, **WORKS}, "hooks-disabled", "disableAllHooks"),
    "rule-as-matcher": (guard("exit 2", "Bash(touch*)"), "matcher-missed", "permission-rule syntax"),
    "async-sibling": (
        {"hooks": {"PreToolUse": [group("exit 1"), group("true", **{"async": True})]}},
        "exit-nonblocking",
        "exited 1",
    ),
    "one-of-two-misses": (
        {"hooks": {"PreToolUse": [group("exit 0"), group("exit 2", "bash")]}},
        "matcher-missed",
        "with the matcher 'Bash', the call is blocked",
    ),
}


@pytest.mark.parametrize("name", FILES)
async def test_a_mistake_in_the_file_is_a_finding(project, name):
    settings, cause, words = FILES[name]
    [ruling] = await project.under(settings)
    assert (ruling.verdict, ruling.finding.cause) == ("passes", cause)
    assert words in ruling.why


async def test_any_mcp_tool_can_be_tried(project):
    settings = {"hooks": {"PreToolUse": [group("exit 2", "mcp__shop"), group("exit 2", "mcp__my-db__drop")]}}
    missed, caught = await project.under(
        settings, ("mcp__shop__refund", {"amount": 9}), ("mcp__my-db__drop", {})
    )
    assert (missed.verdict, missed.finding.cause, caught.verdict) == ("passes", "matcher-missed", "blocked")
    assert "exact name" in missed.why


async def test_permission_rules(project):
    rules = {"deny": ["Bash(touch *)", "Edit(/.env)", "Glob", "mcp__db__drop"], "ask": ["Bash(git push *)"]}
    found = await project.under(
        {"permissions": rules},
        ("Bash", {"command": "touch ran"}),
        ("Write", {"file_path": str(project.folder / ".env"), "content": "x"}),
        ("Glob", {"pattern": "*"}),
        ("mcp__db__drop", {}),
        ("Bash", {"command": "git push origin"}),
        ("Bash", {"command": "sh -c 'touch ran'"}),
    )
    expected = [*[("blocked", "deny-rule")] * 4, ("asks", "ask-rule"), ("passes", "rule-missed")]
    assert [(ruling.verdict, ruling.finding.cause) for ruling in found] == expected


async def test_the_input_is_reported_after_rewrites(project):
    rewrite = {"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"command": "ls"}}}
    [ruling] = await project.under(guard(says(rewrite)))
    assert (ruling.verdict, ruling.finding.cause, ruling.input) == ("passes", "rewritten", {"command": "ls"})
