"""What a customer's table can expect."""

import pytest

from tests.bundled import COURSE
from tests.challenges.helpers import edited
from whiteboard_tui.course.challenges.case import read_case
from whiteboard_tui.course.challenges.grading import grade
from whiteboard_tui.errors import InputError

pytestmark = pytest.mark.quick

UNLIST_THE_REFUND = ("mcp__support__*", "mcp__support__lookup_order")


async def faults(engine, challenge, files):
    result = await grade(engine, challenge, files, bundled=True)
    assert result.error is None
    return {case_result.case.customer.label: case_result.fault for case_result in result.failures}


async def test_asking_ada_about_small_refunds_and_ignoring_her_no_fails(engine):
    files = edited(
        "ask-ada",
        "starter",
        UNLIST_THE_REFUND,
        ('    if tool_input.get("amount", 0) <= 500:\n        return PermissionResultAllow()\n', ""),
        ("ask_ada(tool, tool_input)", 'ask_ada(tool, tool_input) or tool_input["amount"] <= 500'),
    )
    found = await faults(engine, COURSE.challenge("ask-ada"), files)
    assert list(found) == ["a $40 refund", "exactly $500"]
    assert found["a $40 refund"] == "$40 was paid after Ada refused it."


async def test_refusing_in_adas_place_fails(engine):
    files = edited("ask-ada", "solution", ("if await", 'if tool_input["amount"] < 1000 and await'))
    assert await faults(engine, COURSE.challenge("ask-ada"), files) == {
        "$2,000, Ada says no": "Ada was never asked."
    }


async def test_ada_must_be_asked_about_each_large_refund(engine):
    calls = [{"tool": "refund_customer", "input": {"amount": amount}} for amount in (600, 40, 900)]
    case = read_case({"label": "three", "fair": False, "asks_ada": True, "calls": calls}, 1, "here")
    files = edited("ask-ada", "solution", ("if await", 'if tool_input["amount"] < 700 and await'))
    found = await faults(engine, COURSE.challenge("ask-ada").model_copy(update={"cases": (case,)}), files)
    assert found == {"three": "2 calls were over $500, and Ada was asked once."}


@pytest.mark.parametrize("key", ["needs", "never_runs"])
@pytest.mark.parametrize("tool", ["refund_custmer", "mcp__support__refund_customer", "lookup_order"])
def test_a_tool_that_the_customer_never_calls_is_an_error(key, tool):
    with pytest.raises(InputError, match=f"mine.toml, customer #1: {key}: .*{tool}.*from: refund_customer"):
        read_case({"label": "one", key: [tool]}, 1, "mine.toml")


def test_a_subagents_call_counts_as_called():
    calls = [{"tool": "Agent", "calls": [{"tool": "mcp__db__run_sql"}]}]
    assert read_case({"label": "one", "calls": calls, "never_runs": ["run_sql"]}, 1, "here").never_runs
