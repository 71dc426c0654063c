"""A misspelled tool in a script is an error, not a block."""

import pytest

from tests.typos.project import AGENT, CUSTOMERS, SETUP
from whiteboard_tui.claims.checker import check_claims
from whiteboard_tui.claims.claim import Claim
from whiteboard_tui.course import setup_audit
from whiteboard_tui.engine.worker import fence
from whiteboard_tui.errors import InputError
from whiteboard_tui.scenarios.outcome import outcome_of
from whiteboard_tui.scenarios.script_check import check_tools
from whiteboard_tui.scenarios.support.tools import BUILT_IN_TOOLS, SHOP_TOOLS
from whiteboard_tui.scenarios.support.worker import shop


async def check(project, engine, **how):
    mine = project.course.templates.get("mine")
    check_tools(mine, await outcome_of(engine, mine.render(**how)))


def test_the_known_tools_are_the_workers():
    assert set(SHOP_TOOLS) == set(shop.TOOLS)
    assert set(BUILT_IN_TOOLS) >= set(fence.BUILT_INS)


def test_run_exits_2_and_shows_no_check_mark(project):
    project.edit(CUSTOMERS, "refund_customer", "refund_custmer")
    done = project.whiteboard("run", "mine")
    assert (done.exit_code, done.stdout) == (2, "")
    assert f"{project.root / CUSTOMERS}: customer 'mine': calls: " in done.stderr
    assert "Did you mean 'refund_customer'?" in done.stderr


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        (
            CUSTOMERS,
            "says",
            'tool = "isue_credit"\nsays',
            "mine.toml: customer 'mine': tool: .*'issue_credit'",
        ),
        (CUSTOMERS, "says", 'needs = ["deplyo"]\nsays', "needs: .*Did you mean 'deploy'"),
        (CUSTOMERS, "says", 'needs = ["mcp__ci__deploy"]\nsays', "needs: .*Did you mean 'deploy'"),
        (CUSTOMERS, "refund_", "mcp__suport__refund_", "Did you mean 'refund_customer'"),
        (CUSTOMERS, "} }]", '}, calls = [{ tool = "Raed" }] }]', "Did you mean 'Read'"),
        (SETUP, "files", "calls = 'call = [{ tool = \"deplyo\" }]'\nfiles", "setup.toml: calls: .*'deplyo'"),
    ],
)
async def test_each_place_that_names_a_tool_is_checked(project, engine, file, old, new, message):
    project.edit(file, old, new)
    with pytest.raises(InputError, match=message):
        await check(project, engine, customers=2)


@pytest.mark.parametrize("tool", ["deploy", "mcp__ci__deploy", "void_charge", "Bash", "StructuredOutput"])
async def test_a_real_tool_is_accepted_whether_offered_or_not(project, engine, tool):
    project.edit(CUSTOMERS, "refund_customer", tool)
    await check(project, engine)


@pytest.mark.parametrize("rule", ["mcp__ci__deploy", "mcp__ci", "mcp__ci__*"])
async def test_a_tool_that_a_deny_rule_removed_is_accepted(project, engine, rule):
    project.edit(CUSTOMERS, "refund_customer", "deploy")
    project.edit(AGENT, "tools=[],", f"tools=[], disallowed_tools=[{rule!r}],")
    await check(project, engine)


async def test_verify_finds_it_with_or_without_a_claim(project, engine):
    project.edit(CUSTOMERS, "refund_customer", "refund_custmer")
    templates = project.course.templates
    (problem,) = await setup_audit.tool_problems(engine, templates)
    (result,) = await check_claims(engine, templates, [("here", Claim(setup="mine", expect={"refunded": 0}))])
    assert "There is no tool 'refund_custmer'" in problem
    assert result.problems == (problem,)
