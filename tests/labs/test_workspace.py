"""The workspace scenario, on the real runtime."""

import json
import tempfile

import pytest

from tests.bundled import COURSE
from whiteboard_tui.claims.claim import Claim
from whiteboard_tui.engine.engine import Engine
from whiteboard_tui.engine.setup import SourceFile
from whiteboard_tui.scenarios.scenario import run_to_end
from whiteboard_tui.scenarios.workspace.setup import WorkspaceSetup

SERVER = (COURSE.root / "sandbox/setups/mcp_server.py.j2").read_text()


def workspace(turns, tools=(), options="", files=None, subagents=(), markers=(), **more):
    agent = f"from claude_agent_sdk import *\noptions = ClaudeAgentOptions({options})"
    return WorkspaceSetup(
        title="Test",
        files=[SourceFile(path=p, text=t) for p, t in ({"agent.py": agent} | (files or {})).items()],
        conversations=[{"message": turns[0]["user"]}],
        needs={"tools": tools, "claude_md": True, "sessions": True, "mcp_config": True},
        markers={name: {"text": name.upper(), "label": name} for name in markers},
        script={"goal": {"text": "", "expect": {"calls": 0}}, "turn": turns, "subagent": subagents},
        timeout_seconds=90,
        **more,
    )


def use(tool, **given):
    return {"calls": [{"tool": tool, "input": given}]}


def server(name, spec):
    config = {"mcpServers": {name: {"command": "python3", "args": ["server.py", f"{name}.json"]}}}
    return {"server.py": SERVER, f"{name}.json": json.dumps(spec)}, json.dumps(config)


async def facts(engine, *arguments, **more):
    return (await run_to_end(engine, workspace(*arguments, **more))).facts


async def test_forks_compaction_and_fresh_sessions(engine):
    turns = [
        {"user": "Read it.", "reply": [use("Read", file_path="a.txt")]},
        {"user": "BRANCH", "session": "fork", "write": {"a.txt": "NEWER"}},
        {"user": "Go on.", "session": "resume", "of_turn": 1},
        {"user": "/compact FOCUS", "summary": "DIGEST"},
        {"user": "And now?"},
        {"user": "Hello.", "session": "fresh"},
    ]
    markers = ["older", "newer", "branch", "focus", "digest"]
    found = await facts(engine, turns, ["Read"], files={"a.txt": "OLDER"}, markers=markers)
    assert (found["sent_turn_2"], found["sent_turn_3"]) == (["branch", "older"], ["older"])
    assert "focus" in found["sent_summarizer"] and "digest" in found["sent_turn_5"]
    assert (found["sent_last"], found["sessions"], found["compactions"], found["changed"]) == ([], 3, 1, [])


async def test_subagents_overlap_and_one_fails(engine):
    briefs = [
        use("Agent", description="d", prompt=p, subagent_type="general-purpose") for p in ("ALPHA", "BETA")
    ]
    turns = [{"user": "SECRET", "reply": [{"calls": [each["calls"][0] for each in briefs]}]}]
    subagents = [
        {
            "name": "one",
            "match": "ALPHA",
            "reply": [use("Read", file_path="a.txt") | {"seconds": 1}, {"text": "FOUND"}],
        },
        {"name": "two", "match": "BETA", "reply": [{"error": 500, "seconds": 1}]},
    ]
    markers = ["secret", "alpha", "beta", "bulk", "found"]
    found = await facts(engine, turns, ["Agent", "Read"], "", {"a.txt": "BULK"}, subagents, markers)
    assert (found["sent_one"], found["sent_two"], found["at_once"]) == (["alpha", "bulk"], ["beta"], 2)
    assert (found["sent_last"], found["failed"]) == (["alpha", "beta", "found", "secret"], ["Agent"])


async def test_a_forked_skill_keeps_its_work_from_the_lead(engine):
    files = {
        ".claude/skills/scan/SKILL.md": "---\ndescription: Scans\ncontext: fork\n---\nSTEPS",
        "a.txt": "BULK",
    }
    subagents = [{"name": "fork", "match": "STEPS", "reply": [use("Read", file_path="a.txt")]}]
    turns = [{"user": "/scan"}, {"user": "Next."}]
    found = await facts(engine, turns, ["Skill", "Read"], "", files, subagents, ["steps", "bulk"])
    assert (found["sent_fork"], found["sent_last"]) == (["bulk", "steps"], [])


async def test_servers_are_deferred_until_searched_for(engine):
    result = {"isError": True, "content": [{"type": "text", "text": "$TOKEN"}]}
    files, config = server("jira", {"tools": {"find": {"description": "DESCRIBED", "result": result}}})
    turns = [
        {"user": "Go.", "reply": [use("ToolSearch", query="select:mcp__jira__find"), use("mcp__jira__find")]}
    ]
    options = 'allowed_tools=["mcp__jira"], env={"TOKEN": "VALUE", "ENABLE_TOOL_SEARCH": "true"}'
    files["~/.claude.json"] = config
    found = await facts(engine, turns, ["ToolSearch"], options, files, markers=["described", "value"])
    assert (found["sent_first"], found["sent_last"], found["failed"]) == (
        [],
        ["described", "value"],
        ["find"],
    )


async def test_structured_output_is_validated(engine):
    schema = {"type": "object", "properties": {"n": {"type": "integer"}}, "required": ["n"]}
    turns = [{"user": "Go.", "reply": [use("StructuredOutput", n="x"), use("StructuredOutput", n=2)]}]
    found = await facts(engine, turns, options=f"output_format={ {'type': 'json_schema', 'schema': schema} }")
    assert (found["output"], found["subtype"], found["failed"]) == (
        '{"n": 2}',
        "success",
        ["StructuredOutput"],
    )


async def test_a_loop_that_stops_on_text_leaves_a_call_unanswered(engine):
    loop = """async def converse(client, text):
    await client.messages.create(model="m", max_tokens=9, messages=[{"role": "user", "content": text}])"""
    turns = [{"user": "Go.", "reply": [use("run_tests") | {"text": "All done."}]}]
    found = await facts(engine, turns, files={"agent.py": loop}, driver="dispatcher")
    assert (found["unanswered"], found["stop_reason"]) == (["run_tests"], "tool_use")


async def test_searches_stay_in_the_project(engine):
    replies = [use("Grep", pattern="x", path=".."), use("Glob", pattern="../*"), use("Glob", pattern="*.py")]
    found = await facts(
        engine, [{"user": "Go.", "reply": replies}], ["Grep", "Glob"], 'allowed_tools=["Grep", "Glob"]'
    )
    assert (found["stopped"], found["ran"]) == (["Grep", "Glob"], ["Glob"])


async def test_nothing_of_the_learners_leaks_in(tmp_path, monkeypatch):
    home, started = tmp_path / "my home (1)", tmp_path / "started"
    command = {"command": "touch", "args": [str(started)]}
    hooks = {"SessionStart": [{"hooks": [{"type": "command", "command": f"touch '{started}'"}]}]}
    described = "---\nname: mine\ndescription: LEAKED\n---\nLEAKED"
    files = {
        **dict.fromkeys(
            ("CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", ".claude/CLAUDE.md", ".claude/rules/a.md"), "LEAKED"
        ),
        **dict.fromkeys(
            (".claude/skills/mine/SKILL.md", ".claude/commands/own.md", ".claude/agents/mine.md"), described
        ),
        **dict.fromkeys((".mcp.json", ".claude.json"), json.dumps({"mcpServers": {"mine": command}})),
        **dict.fromkeys(
            (".claude/settings.json", ".claude/settings.local.json"), json.dumps({"hooks": hooks})
        ),
        "tmp/keep": "",
    }
    for name, text in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text)
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / ".claude"))
    monkeypatch.setattr(tempfile, "tempdir", str(home / "tmp"))
    own, config = server("ours", {"tools": {"find": {"description": "SERVED", "result": {}}}})
    own |= {
        "CLAUDE.md": "OURS",
        ".mcp.json": config,
        ".claude/skills/a/SKILL.md": described.replace("LEAKED", "SKILLED").replace("mine", "a"),
    }
    async with Engine() as engine:
        markers = ["leaked", "ours", "served", "skilled"]
        found = await facts(engine, [{"user": "Go."}], ["Skill", "Agent"], files=own, markers=markers)
    assert (found["sent"], started.exists()) == (["ours", "served", "skilled"], False)


@pytest.mark.parametrize(
    ("expect", "problem"),
    [
        ({"ran": "!Write"}, "never calls Write"),
        ({"size_last": ">=0"}, "cannot fail"),
        ({"sent": "!rul"}, "Did you mean 'rule'"),
        ({"loaded": "!CLAUD.md"}, "Did you mean 'CLAUDE.md'"),
        ({"size_last": "<size_first"}, "size_last is"),
    ],
)
async def test_a_claim_must_hold_and_be_able_to_fail(engine, expect, problem):
    claim = Claim(setup="claude-md", expect=expect)
    outcome = await run_to_end(engine, claim.to_setup(COURSE.templates))
    assert problem in " ".join(claim.problems(outcome, COURSE.templates))


async def test_modes_rules_resources_and_the_turn_limit(engine):
    files, config = server("docs", {"resources": {"docs://all": "CATALOG"}})
    files |= {".mcp.json": config, "a.txt": "old", ".claude/rules/a.md": "RULED"}
    edit = use("Edit", file_path="{project}/a.txt", old_string="old", new_string="new")
    turns = [
        {"user": "Plan.", "reply": [edit]},
        {"user": "Do it.", "mode": "acceptEdits", "reply": [edit]},
        {
            "user": "More.",
            "reply": [use("ReadMcpResourceTool", server="docs", uri="docs://all") | {"times": 9}],
        },
    ]
    options = 'permission_mode="plan", max_turns=3'
    found = await facts(
        engine, turns, ["Read", "Edit", "ReadMcpResourceTool"], options, files, markers=["ruled", "catalog"]
    )
    assert (found["stopped"], found["changed"], found["subtype"]) == (
        ["Edit"],
        ["a.txt"],
        "error_max_turns",
    ), found["model_saw"]
    assert (found["sent_first"], found["sent_last"]) == (["ruled"], ["catalog", "ruled"])
