"""Projects with two mistakes. The one that bears on the call comes first, and the other is still named."""

import json

from tests.check.settings import decides, group, guard, hooks, says

BAD_LOGGER = guard("true", event="PostToolUse", timeout="30")


async def test_a_skipped_hook_on_another_event_does_not_take_the_blame_for_a_rule(project):
    for reruns, evidence in ((0, "observed"), (6, "tested")):
        [ruling] = await project.under(
            BAD_LOGGER | {"permissions": {"deny": ["Bash (touch *)"]}}, reruns=reruns
        )
        assert (ruling.finding.cause, ruling.finding.evidence) == ("rule-missed", evidence)
        assert "entry-dropped" in [finding.cause for finding in ruling.findings]
    assert ruling.finding.fix == "Write Bash(touch *)."


async def test_a_skipped_hook_is_not_listed_as_loaded(project):
    project.write(".claude/settings.json", {"hooks": BAD_LOGGER["hooks"] | guard("exit 2")["hooks"]})
    assert [hook.name for hook in (await project.inventory()).hooks] == ["exit 2"]


async def test_a_logger_that_hides_the_guard_is_not_called_the_guard_or_run_again(project, tmp_path):
    log = tmp_path / "log"
    groups = [group(f"echo debug; {decides('deny')}"), group(f"echo ran >> '{log}'")]
    twice = ", ".join(f'"PreToolUse": {json.dumps([each])}' for each in groups)
    [ruling] = await project.under(f'{{"hooks": {{{twice}}}}}')
    assert ruling.finding.cause == "duplicate-key" and "The guard" not in ruling.why
    assert log.read_text() == "ran\n"


async def test_an_ignored_rewrite_is_named_when_another_hook_blocks(project):
    [ruling] = await project.under(hooks(group(says({"updatedInput": {"command": "ls"}})), group("exit 2")))
    assert [finding.cause for finding in ruling.findings] == ["exit-2", "ignored-output"]


async def test_a_misspelled_list_of_ask_rules_is_tested(project):
    [ruling] = await project.under({"permissions": {"asks": ["Bash(touch *)"]}})
    assert "with them in permissions.ask, the call goes to a person" in ruling.why


async def test_an_answer_on_stderr_is_sent_to_stdout(project):
    [ruling] = await project.under(guard(f"{decides('deny')} >&2"))
    assert (ruling.verdict, ruling.finding.fix) == ("passes", "Its JSON went to stderr. Print it on stdout.")


async def test_a_rule_and_a_matcher_that_both_misspell_an_mcp_tool(project):
    settings = guard("exit 2", "mcp__prod_db__.*") | {"permissions": {"deny": ["mcp_prod-db_drop"]}}
    [ruling] = await project.under(settings, ("mcp__prod-db__drop", {}))
    assert {finding.cause for finding in ruling.findings} == {"matcher-missed", "rule-missed"}


async def test_a_wrong_matcher_does_not_hide_that_hooks_are_off(project):
    [ruling] = await project.under(guard("exit 2", "Shell") | {"disableAllHooks": True})
    assert {finding.cause for finding in ruling.findings} == {"matcher-missed", "hooks-disabled"}
