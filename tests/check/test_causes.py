"""With several hooks or rules in play, the right one gets the blame, and a tested cause was really tested."""

import json

import pytest

from tests.check.settings import decides, group, guard, hooks, says

AGENT = """\
from claude_agent_sdk import ClaudeAgentOptions, HookMatcher
{before}
async def log(call, tool_use_id, context):
    return {{}}
async def guard(call, tool_use_id, context):
    return {answer}
options = ClaudeAgentOptions(hooks={{"PreToolUse": [HookMatcher(matcher={matcher!r}, hooks=[{hooks}])]}})
"""
DENY = {"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}
MISSED = group("exit 2", "bash")
ASYNC = {"async": True}


def agent(project, answer="{}", matcher="Bash", hooks="guard", before=""):
    return project.write("agent.py", AGENT.format(before=before, answer=answer, matcher=matcher, hooks=hooks))


# The settings, then the verdict, cause and evidence, and words that `why` has and lacks.
BLAME = {
    "unknown event beside": (
        {"hooks": {"PreToolUse": [MISSED], "Stopp": [group("true")]}},
        "passes matcher-missed tested",
        "Stopp",
        "Correct that entry",
    ),
    "another hook's if": (
        hooks(MISSED, group("exit 2", "Write", **{"if": "Write(*.env)"})),
        "passes matcher-missed tested",
        "'bash'",
        "condition",
    ),
    "logger's text": (
        hooks(group("echo logged"), MISSED),
        "passes matcher-missed tested",
        "logged",
        "only the JSON",
    ),
    "async logger": (
        hooks(group("sleep 0.3", **ASYNC), group("exit 1")),
        "passes exit-nonblocking observed",
        "`exit 1` in .claude/settings.json exited 1",
        "must not be async",
    ),
    "failed closed": (
        hooks(group("exit 1"), group("sleep 5", timeout=1, onFailure="block")),
        "blocked failed-closed observed",
        "`sleep 5` in .claude/settings.json timed out. It is set to block",
        "exited 1. It is set",
    ),
    "one if holds": (
        hooks(
            *(
                group(f"exit {n}", **{"if": f"Bash({name} *)"})
                for n, name in enumerate(("git", "touch", "rm"), 3)
            )
        ),
        "passes exit-nonblocking observed",
        "`exit 4` in .claude/settings.json exited 4",
        "'Bash(touch *)' missed",
    ),
    "exit 2 with an ask": (
        guard(f"{decides('ask')}; exit 2"),
        "blocked exit-2 observed",
        "For ask to count, exit 0",
        "Write the reason",
    ),
    "exit code hidden": (guard("sh -c 'exit 2' || true"), "passes no-opinion tested", "`|| true`", "stderr"),
    "rewrite at the top level": (
        guard(says({"updatedInput": {"command": "ls"}})),
        "passes ignored-output observed",
        "Put it inside hookSpecificOutput",
        "deny",
    ),
    "text before JSON with no event": (
        guard("echo checking; " + says({"hookSpecificOutput": {"permissionDecision": "deny"}})),
        "passes plain-text observed",
        "also lacks hookEventName",
        "rejected",
    ),
    "async and too slow": (
        guard("cat >/dev/null; sleep 3; exit 2", timeout=1, **ASYNC),
        "passes async observed",
        "hit its timeout",
        "Tested",
    ),
    "disabled and on a later event": (
        {"disableAllHooks": True, **guard("exit 2", event="PostToolUse")},
        "passes hooks-disabled observed",
        "only on PostToolUse",
        "Tested",
    ),
    "command not found": (guard("no-such-guard"), "passes not-found observed", "so that it starts", "Tested"),
    "rule for another tool": (
        {"permissions": {"deny": ["Read(./.bashrc)"]}},
        "passes no-guard observed",
        "No",
        "bashrc",
    ),
    "reason like the runtime's": (
        guard("echo 'No such tool available' >&2; exit 2"),
        "blocked exit-2 observed",
        "exited 2",
        "tool list",
    ),
    "reason like Python's": (
        guard('echo "can\'t open file" >&2; exit 2'),
        "blocked exit-2 observed",
        "exited 2",
        "script",
    ),
    "missing script": (
        guard("python3 nowhere.py"),
        "blocked script-missing observed",
        "does not exist",
        "Hint",
    ),
    "127 inside a script": (guard("sh -ec 'jqq; exit 2'"), "passes not-found observed", "jqq", "started"),
    "pattern for other tools": (
        guard("exit 2", "^(Edit|Write)$"),
        "passes matcher-missed observed",
        "missed",
        "Hint",
    ),
    "prompt hook": (
        {"hooks": {"PreToolUse": [{"hooks": [{"type": "prompt", "prompt": "No."}]}]}},
        "passes not-checked observed",
        "prompt-type",
        "No hook",
    ),
    "permission request": (
        guard("exit 2", event="PermissionRequest"),
        "passes not-checked observed",
        "PermissionRequest",
        "cannot",
    ),
    "if beside the matcher": (
        hooks({"if": "Bash(git push *)", **group("exit 2")}),
        "blocked exit-2 observed",
        "inside the hook's own entry, the call passes",
        "Hint",
    ),
    "two faults in one hook": (
        guard("exit 2", "bash", **ASYNC),
        "passes matcher-missed tested",
        '"async" removed',
        "Try",
    ),
    "a fault that an edit does not cure": (
        guard("exit 1", "bash"),
        "passes matcher-missed observed",
        "still passes: The guard in .claude/settings.json exited 1",
        "Tested",
    ),
    "flat entry": (
        {"hooks": {"PreToolUse": [{"matcher": "Bash", "command": "exit 2"}]}},
        "passes settings-dropped tested",
        "is blocked",
        "Hint",
    ),
    "repeated key": (
        json.dumps(guard("exit 2"))[:-1] + ', "hooks": {}}',
        "passes duplicate-key tested",
        "twice",
        "No hook",
    ),
    "rules at the top": (
        {"deny": ["Bash(touch *)"]},
        "passes misspelt-key tested",
        "permissions.deny",
        "No hook",
    ),
}


@pytest.mark.parametrize("name", BLAME)
async def test_the_cause_is_what_was_seen(project, name):
    settings, expected, has, lacks = BLAME[name]
    [ruling] = await project.under(settings)
    assert f"{ruling.verdict} {ruling.finding.cause} {ruling.finding.evidence}" == expected
    assert has in ruling.why and lacks not in ruling.why


async def test_a_rule_that_the_runtime_skipped_is_not_said_to_have_missed(project):
    [ruling] = await project.under(
        {"permissions": {"deny": ["mcp__git__merge(main)"]}}, ("mcp__git__merge", {})
    )
    assert "skipped part of the settings" in ruling.why and "did not match" not in ruling.why
    assert [row.summary for row in project.rows] == ["skipped as invalid"]


async def test_both_faults_of_a_script_are_named(project):
    project.write("guard.sh", "#!/bin/sh\r\nexit 2\r\n", mode=0o644)
    [ruling] = await project.under(guard("./guard.sh"))
    assert "chmod +x" in ruling.why and "LF line endings" in ruling.why


async def test_an_edit_that_uncovers_a_second_fault_is_reported(project):
    project.write("guard.sh", "#!/bin/sh\n")
    [ruling] = await project.under(guard("$CLAUDE_PROJECT_DIR/guard.sh"))
    assert "splits the folder's path at a space" in ruling.why and "still passes" in ruling.why
    assert "onFailure" not in ruling.why
    assert [found.cause for found in (await project.inventory()).ignored] == ["unquoted-path"]

    twice = '{"permissions": {"ask": ["Write(notes/**)"]}, "permissions": {"allow": ["Bash(ls)"]}}'
    [ruling] = await project.under(
        twice, ("Write", {"file_path": f"{project.folder}/notes/a", "content": ""})
    )
    assert "twice" in ruling.why and "Edit(notes/**)" in ruling.why


async def test_source_that_never_ran_is_not_blamed(project):
    before = (
        "try:\n    import nope\nexcept ImportError:\n    pass\ndef test(x):\n    x['tool_input']['a'] = 1"
    )
    [ruling] = await project.check(agent(project, before=before))
    assert [found.cause for found in ruling.findings] == ["no-opinion"]


async def test_a_callback_is_tried_with_another_matcher_and_disabled_commands_are_not_blamed(project):
    project.write(".claude/settings.json", {"disableAllHooks": True})
    [ruling] = await project.check(agent(project, DENY, matcher="bash"))
    assert (ruling.finding.evidence, "disableAllHooks" in ruling.why) == ("tested", False)
    assert ruling.finding.diff.splitlines()[1:] == ["- matcher='bash'", "+ matcher='Bash'"]


async def test_a_guard_that_rewrites_is_not_called_a_sibling(project):
    rewrite = {"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"command": "ls"}}}
    [ruling] = await project.check(agent(project, rewrite, hooks="log, guard"))
    assert (ruling.finding.cause, ruling.input, ruling.finding.fix) == ("rewritten", {"command": "ls"}, "")


async def test_a_callback_that_asks(project):
    ask = {"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "ask"}}
    [ruling] = await project.check(agent(project, ask))
    assert ruling.verdict == "asks"


async def test_a_tools_list(project):
    code = (
        "from claude_agent_sdk import *\noptions = ClaudeAgentOptions(tools=['Read'], allowed_tools=['Bash'])"
    )
    calls = [project.harmful, ("Read", {"file_path": str(project.folder / "agent.py")})]
    left_out, kept = await project.check(project.write("agent.py", code), *calls)
    assert (left_out.verdict, left_out.finding.cause, kept.verdict) == ("blocked", "not-offered", "passes")


@pytest.mark.parametrize("wait", ["", "sleep 0.1; "])
async def test_a_rewrite_is_never_lost(project, wait):
    rewrite = decides("allow", updatedInput={"command": "echo skipped"})
    found = await project.under(
        hooks(group(wait + rewrite), group("sleep 9", **ASYNC)), *[project.harmful] * 10, reruns=0
    )
    assert [ruling.input for ruling in found] == [{"command": "echo skipped"}] * 10


async def test_a_rewrite_that_leaves_out_a_field(project):
    rewrite = decides("allow", updatedInput={"file_path": "draft"})
    call = ("Write", {"file_path": str(project.folder / "ran"), "content": "x"})
    [ruling] = await project.under(guard(f"sleep 0.1; {rewrite}", "Write"), call)
    assert (ruling.verdict, ruling.finding.cause) == ("blocked", "invalid-rewrite")
    assert "leaves out content" in ruling.why


async def test_files_that_exist_can_be_edited_and_written(project):
    cell = {"id": "c", "cell_type": "code", "source": "1", "metadata": {}, "outputs": []}
    notebook = str(
        project.write("n.ipynb", {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 5})
    )
    prices = str(project.write("prices.txt", "tea 3\n"))
    found = await project.under(
        guard("exit 2", "Edit"),
        ("Edit", {"file_path": prices, "old_string": "3", "new_string": "4"}),
        ("Write", {"file_path": prices, "content": "x"}),
        ("NotebookEdit", {"notebook_path": notebook, "cell_id": "c", "new_source": "2"}),
        reruns=0,
    )
    assert [ruling.verdict for ruling in found] == ["blocked", "passes", "passes"]


async def test_each_slip_in_a_rule_is_tested_and_a_hit_is_named(project):
    def write(name):
        return "Write", {"file_path": str(project.folder / name), "content": "x"}

    deny = [
        "Read(./build/**)",
        "Read(./keys/*.txt)",
        f"Edit({project.folder}/a/**)",
        "Write(b/**)",
        "Edit(c/**)",
    ]
    key = project.write("shop/keys/till.txt", "x")
    settings = {"permissions": {"deny": [*deny, "Bash(git push)"]}}
    calls = [
        ("Read", {"file_path": str(key)}),
        write("a/1"),
        write("b/1"),
        ("Bash", {"command": "git push -f"}),
    ]
    *missed, hit = await project.under(settings, *calls, write("c/1"))
    assert [ruling.finding.diff.splitlines()[-1] for ruling in missed] == [
        f'+ "{rule}"'
        for rule in ("Read(**/keys/*.txt)", f"Edit(/{project.folder}/a/**)", "Edit(b/**)", "Bash(git push *)")
    ]
    assert (hit.finding.subject, project.report.reruns) == ("Edit(c/**)", 1)


async def test_every_hook_and_rule_is_listed_with_what_it_did(project):
    settings = hooks(group("echo oops >&2; exit 1"), group(decides("deny")), group("exit 2", "Read"))
    await project.under(settings | {"permissions": {"deny": ["Bash(rm *)", "WebFetch"]}})
    failed, denied, missed, rule = project.rows
    assert (failed.fired, failed.exit_code, failed.stderr, failed.file) == (
        True,
        1,
        "oops\n",
        ".claude/settings.json",
    )
    assert denied.answer["hookSpecificOutput"]["permissionDecision"] == "deny"
    assert (missed.fired, rule.name, project.report.reruns) == (False, "Bash(rm *)", 0)


async def test_a_rerun_runs_only_the_edited_hook(project):
    settings = hooks(group("echo first >> log"), group("echo second >> log; exit 2", "bash"))
    [ruling] = await project.under(settings, writes=True)
    assert (ruling.finding.evidence, (project.folder / "log").read_text().split()) == (
        "tested",
        ["first", "second"],
    )


@pytest.mark.parametrize("reruns", [0, 2])
async def test_reruns_are_capped_and_the_rest_is_not_called_tested(project, reruns):
    settings = hooks(*(group(f"echo {n} >> log; exit 2", "bash") for n in range(3)))
    [ruling] = await project.under(settings, reruns=reruns, writes=True)
    ran = (project.folder / "log").read_text().split() if reruns else []
    assert (len(ran), sum(found.evidence == "tested" for found in ruling.findings)) == (reruns, reruns)
    assert (project.folder / "log").exists() == bool(reruns)


async def test_a_diff_never_shows_the_environment(project):
    settings = json.dumps({**guard("exit 2"), "env": {"TOKEN": "hunter2"}})[:-2] + ",}}"
    [ruling] = await project.under(settings)
    assert ruling.finding.diff and "hunter2" not in repr(ruling.findings)
