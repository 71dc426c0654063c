"""`check FOLDER`: the runtime says which sources load."""

import json
import subprocess

import pytest

from tests.check.settings import group, guard, hooks, plugin

BLOCKS = guard("exit 2")
IN_PLUGIN = guard('"${CLAUDE_PLUGIN_ROOT}"/guard.sh')


async def test_every_source_takes_part_and_each_hook_is_named_with_its_file(project):
    names = ["~/.claude/settings.json", ".claude/settings.json", ".claude/settings.local.json"]
    for code, name in enumerate(names, 2):
        project.write(name, guard(f"exit {code}"))
    ruling = await project.started_in()
    assert (ruling.verdict, project.report.reruns) == ("blocked", 0)
    assert [(row.file, row.exit_code) for row in project.rows] == list(zip(names, (2, 3, 4), strict=True))


@pytest.mark.parametrize(
    ("in_user", "in_local", "verdict"), [(False, True, "passes"), (True, False, "blocked")]
)
async def test_the_last_disable_all_hooks_wins(project, in_user, in_local, verdict):
    project.write("~/.claude/settings.json", {"disableAllHooks": in_user})
    project.write(".claude/settings.local.json", {"disableAllHooks": in_local})
    project.write(".claude/settings.json", BLOCKS)
    ruling = await project.started_in()
    assert (ruling.verdict, "disableAllHooks in .claude/settings.local.json" in ruling.why) == (
        verdict,
        in_local,
    )


async def test_a_dropped_file_does_not_take_the_others_with_it(project):
    project.write(".claude/settings.local.json", {"statusLine": 5, **guard("exit 1")})
    project.write(".claude/settings.json", BLOCKS)
    ruling = await project.started_in()
    assert [found.cause for found in ruling.findings] == ["exit-2", "settings-dropped"]


@pytest.mark.parametrize(
    ("encoding", "verdict"),
    [("utf-16", "blocked"), ("utf-8-sig", "blocked"), ("cp1252", "blocked"), ("utf-16-be", "passes")],
)
async def test_the_runtime_judges_the_encoding(project, encoding, verdict):
    text = json.dumps(guard("echo café >&2; exit 2"), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    project.write(".claude/settings.json", text, encoding=encoding)
    ruling = await project.started_in()
    assert (ruling.verdict, "saved as UTF-8" in ruling.why) == (verdict, verdict == "passes")


async def test_below_a_repositorys_root_its_local_settings_load_and_its_shared_ones_do_not(project):
    project.make_repository()
    project.write(".claude/settings.json", BLOCKS)
    project.write(".claude/settings.local.json", guard(".claude/guard.sh"))
    project.write(".claude/guard.sh", "#!/bin/sh\nexit 2\n")
    ruling = await project.started_in("packages/till")
    assert [(found.cause, found.evidence) for found in ruling.findings] == [
        ("not-found", "tested"),
        ("never-loaded", "observed"),
    ]


async def test_outside_a_repository_nothing_above_loads(project):
    project.write(".claude/settings.local.json", BLOCKS)
    ruling = await project.started_in("packages")
    assert (ruling.verdict, ruling.finding.cause) == ("passes", "never-loaded")


async def test_a_worktree_gets_the_local_settings_of_its_main_checkout(project):
    git = ["git", "-C", project.folder, "-c", "user.name=Kai", "-c", "user.email=kai@example.com"]
    for arguments in (["init"], ["commit", "--allow-empty", "-m", "Start"], ["worktree", "add", "../tree"]):
        subprocess.run([*git, *arguments], check=True, capture_output=True)
    project.write(".claude/settings.local.json", BLOCKS)
    assert (await project.started_in("../tree")).verdict == "blocked"


@pytest.mark.parametrize(
    "name", [".claude/hooks.json", ".claude/settings.jsonc", "~/.claude/settings.local.json"]
)
async def test_a_file_that_is_never_read_is_named_and_its_commands_do_not_run(project, name):
    project.write(name, guard("touch ran; exit 2"))
    ruling = await project.started_in()
    assert (ruling.verdict, ruling.finding.cause, ruling.finding.subject) == ("passes", "never-loaded", name)


async def test_checking_such_a_file_by_name_says_the_same(project):
    [never] = await project.check(project.write(".claude/hooks.json", BLOCKS))
    [for_the_flag] = await project.check(project.write("ci/guards.json", BLOCKS))
    assert (never.verdict, never.finding.cause, for_the_flag.verdict) == ("passes", "never-loaded", "blocked")


async def test_a_slash_in_the_users_own_rules_starts_at_their_own_folder(project):
    project.write("~/.claude/settings.json", {"permissions": {"deny": ["Edit(/notes/**)"]}})
    paths = (project.home / ".claude/notes/a", project.folder / "notes/a")
    found = await project.check(
        project.folder, *(("Write", {"file_path": str(p), "content": ""}) for p in paths)
    )
    assert [ruling.verdict for ruling in found] == ["blocked", "passes"]


async def test_a_plugins_guard_runs_from_its_own_folder(project):
    root = plugin(project, "tidy", IN_PLUGIN)
    ruling = await project.started_in()
    assert (ruling.verdict, project.rows[0].stderr) == ("blocked", f"{root}\n")
    assert "export" not in ruling.model_saw


@pytest.mark.parametrize(
    ("details", "words"),
    [({"enabled": False}, "turned off"), ({"file": ".claude-plugin/hooks.json"}, "loaded no hook")],
)
async def test_a_plugin_whose_hooks_do_not_load(project, details, words):
    plugin(project, "tidy", IN_PLUGIN, **details)
    ruling = await project.started_in()
    assert (ruling.verdict, words in ruling.why) == ("passes", True)


async def test_with_no_call_it_lists_what_is_ignored_and_runs_nothing(project):
    touch = "touch ran"
    settings = hooks(
        *(
            group(touch, matcher)
            for matcher in ("Bash", "bash", "mcp__shop", "mcp__shop__.*", "Edit|Write", "Glob")
        ),
        group(".claude/missing.sh"),
        group('"$CLAUDE_PROJECT_DIR"/.claude/plain.sh'),
    )
    settings["hooks"] |= {"Stopp": [group(touch)], "SessionStart": [group(touch, "startup")]}
    project.write(".claude/settings.json", settings)
    project.write(".claude/plain.sh", "#!/bin/sh\n", mode=0o644)
    project.write(".claude/hooks.json", BLOCKS)
    project.write(".claude/settings.local.jsonc", "// mine\n" + json.dumps(BLOCKS))
    found = await project.inventory()
    expected = [
        "settings.local.jsonc",
        "hooks.json",
        "Stopp",
        "'bash'",
        "'mcp__shop'",
        "missing.sh",
        "plain.sh",
    ]
    assert len(found.ignored) == len(expected)
    assert all(words in each.text for words, each in zip(expected, found.ignored, strict=True))
    assert (len(found.hooks), found.suggestion.tool) == (9, "Bash")
