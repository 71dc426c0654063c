"""Each phase of a call shows what it worked with."""

from tests.bundled import COURSE
from whiteboard_tui.engine.setup import SourceFile
from whiteboard_tui.explain.subjects import subjects
from whiteboard_tui.scenarios.outcome import outcome_of

REFUND = "mcp__support__refund_customer"
HOOKS = f"""
from claude_agent_sdk import HookMatcher


async def refuse(call, tool_use_id, context):
    return {{"hookSpecificOutput": {{"hookEventName": "PreToolUse", "permissionDecision": "deny"}}}}


async def other(call, tool_use_id, context):
    return {{}}


options.hooks = {{
    "PreToolUse": [HookMatcher("{REFUND}", [refuse]), HookMatcher("refund_customer", [other])],
    "PostToolUse": [HookMatcher("mcp__.*", [other])],
}}
options.disallowed_tools = ["Write"]
options.setting_sources = []
"""


def rows(outcome, phase):
    call = next(call for call in outcome.calls if call.tool == REFUND)
    found = subjects(phase, call, outcome.source, outcome.started.tools, outcome.setup.driver)
    return [" ".join(row).strip() for row in found]


async def test_matchers_hooks_and_rules_are_named(engine):
    challenge = COURSE.challenge("1")
    setup = challenge.setup({"agent.py": challenge.starter["agent.py"] + HOOKS})
    unread = SourceFile(path=".claude/settings.json", text='{"permissions": {"deny": ["Edit"]}}')
    outcome = await outcome_of(engine, setup.but(cast=setup.cast[:1], files=(*setup.files, unread)))
    assert rows(outcome, "matcher") == [
        f"Tool {REFUND}",
        f"PreToolUse {REFUND} hit",
        "PreToolUse refund_customer missed",
        "PostToolUse mcp__.* (not tried)",
    ]
    assert rows(outcome, "hook")[1:] == [
        "PreToolUse refuse (callback in agent.py): deny",
        "PreToolUse other (callback in agent.py): has not run for this call",
    ]
    assert {
        "disallowed_tools Write",
        "deny Edit (in .claude/settings.json, which was not loaded)",
        "can_use_tool not set",
    } <= set(rows(outcome, "permissions"))


async def test_a_command_hooks_matcher_hits_and_misses(engine):
    template = COURSE.templates.get("refund-limit")
    for matcher, mark in ((REFUND, "hit"), ("refund_customer", "missed")):
        outcome = await outcome_of(engine, template.render({"hook": "command", "matcher": matcher}))
        assert rows(outcome, "matcher")[1:] == [f"PreToolUse {matcher} {mark}"]
