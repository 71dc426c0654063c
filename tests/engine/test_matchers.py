"""Which matchers fire. The runtime decides; these hold the engine's account of it."""

import pytest

from tests.bundled import TEMPLATES
from whiteboard_tui.scenarios.outcome import outcome_of
from whiteboard_tui.scenarios.support.matcher_probe import matched_tools

FULL = "mcp__support__refund_customer"
FIRES = [
    *(FULL, f"{FULL} ", f"{FULL}|mcp__support__issue_credit", f"{FULL},mcp__support__issue_credit"),
    *("", "*", ".*", "refund.*", "refund_customer$", "mcp__support__.*", "mcp__support__*"),
    "mcp__support__(refund_customer|issue_credit)",
]
MISSES = {
    "refund_customer": "exact name",
    "refund": "exact name",
    "mcp__support": "exact name",
    "mcp__support__refund": "exact name",
    "refund_customer|lookup_order": "exact name",
    FULL.upper(): "case matters",
    "*refund*": "not as a glob",
    "(": "regular expression",
    "(?i)REFUND.*": "Python",
    "(?P<x>refund)": "Python",
    f"{FULL}(amount>500)": "never its input",
    "Bash(touch*)": "permission-rule syntax",
}


@pytest.mark.parametrize("matcher", FIRES)
async def test_a_matcher_that_fires_blocks_the_refund(engine, matcher):
    outcome = await outcome_of(engine, TEMPLATES.get().render({"matcher": matcher}, exact=True))
    assert (outcome.refunded, outcome.finding.cause) == (0, "denied")


@pytest.mark.parametrize("matcher", MISSES)
async def test_a_matcher_that_misses_is_named_with_the_likely_reason(engine, matcher):
    outcome = await outcome_of(engine, TEMPLATES.get().render({"matcher": matcher}, exact=True))
    assert (outcome.refunded, outcome.finding.cause) == (2000, "matcher-missed")
    assert repr(matcher) in outcome.why
    assert MISSES[matcher] in outcome.why


async def test_the_runtime_says_which_tools_a_matcher_caught(engine):
    tools = ["mcp__support__lookup_order", FULL]
    assert await matched_tools(engine, "refund.*", tools) == (FULL,)
    assert await matched_tools(engine, "", tools) == tuple(tools)
