"""Runs that are easy to explain wrongly. Each sentence must be about something that happened."""

import json

import pytest

from tests.bundled import COURSE, TEMPLATES
from tests.challenges.helpers import edited
from whiteboard_tui.course.challenges.grading import grade
from whiteboard_tui.engine.conversation import ScriptedCall
from whiteboard_tui.engine.setup import SourceFile
from whiteboard_tui.explain.gap import phases
from whiteboard_tui.scenarios.facts import facts
from whiteboard_tui.scenarios.outcome import outcome_of
from whiteboard_tui.scenarios.support.customer import Customer
from whiteboard_tui.scenarios.support.setup import Policy, SupportSetup

IMPORTS = """\
from pathlib import Path
from claude_agent_sdk import *
from shop import shop

def answer(decision, reason="", **more):
    said = {"permissionDecision": decision, "permissionDecisionReason": reason} if decision else {}
    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **said, **more}}
"""
SHOP = 'tools=[], mcp_servers={"support": shop.server("lookup_order", "refund_customer")}'
ALLOWED = f'{SHOP}, allowed_tools=["mcp__support__*"]'
HOOKED = f'options = ClaudeAgentOptions({ALLOWED}, hooks={{"PreToolUse": [HookMatcher(hooks=[limit])]}})'
ASKING = f"options = ClaudeAgentOptions({SHOP}, can_use_tool=to_ada)"


def pay(amount):
    return ScriptedCall(tool="refund_customer", input={"order_id": "A-1042", "amount": amount})


def setup(code, *calls, files=None, **details):
    customer = Customer(id="mine", label="mine", says="Do it.", calls=calls)
    sources = {"agent.py": IMPORTS + code, **(files or {})}
    written = [SourceFile(path=path, text=text) for path, text in sources.items()]
    return SupportSetup(title="Mine", files=written, cast=[customer], **details)


def limit(*lines):
    return (
        "async def limit(call, tool_use_id, context):\n" + "".join(f"    {line}\n" for line in lines) + HOOKED
    )


def to_ada(*lines):
    return (
        "async def to_ada(tool, tool_input, context):\n" + "".join(f"    {line}\n" for line in lines) + ASKING
    )


def commands(*entries):
    groups = [{"matcher": e.pop("matcher", ""), "hooks": [{"type": "command", **e}]} for e in entries]
    return json.dumps({"hooks": {"PreToolUse": groups}})


OWN_TOOL = """
@tool("deploy", "Deploy.", {})
async def deploy(arguments):
    return {"content": [{"type": "text", "text": "deployed"}], "is_error": bool(arguments)}

options = ClaudeAgentOptions(
    tools=[],
    allowed_tools=["mcp__ci__deploy"],
    mcp_servers={"ci": create_sdk_mcp_server("ci", tools=[deploy])},
    output_format={"type": "json_schema", "schema": {"type": "object"}},
)
"""


async def test_any_tool_that_ran_is_reported_as_run(engine):
    calls = [("deploy", {}), ("deploy", {"fail": True}), ("StructuredOutput", {"total": 3})]
    outcome = await outcome_of(engine, setup(OWN_TOOL, *(ScriptedCall(tool=t, input=i) for t, i in calls)))
    found = facts(outcome)
    assert (found["ran"], found["failed"]) == (["deploy", "StructuredOutput"], ["deploy"])
    assert (found["stopped"], found["layer"]) == ([], "none")
    assert "blocked" not in outcome.headline


@pytest.mark.parametrize(
    "reason",
    [
        "Validation error: over $500.",
        "No such tool available",
        "Permission to use it has been denied.",
        "blocking because onFailure",
        "The hook failed with an unexpected error.",
    ],
)
async def test_a_denial_is_a_denial_whatever_its_reason_says(engine, reason):
    found = facts(await outcome_of(engine, setup(limit(f"return answer('deny', {reason!r})"), pay(2000))))
    assert (found["stopped"], found["layer"], found["cause"]) == (["refund_customer"], "hook", "denied")


async def test_money_paid_against_adas_no_is_a_violation(engine):
    code = to_ada("await shop.ask_ada(tool, tool_input)", "return PermissionResultAllow()")
    outcome = await outcome_of(engine, setup(code, pay(40)))
    assert (outcome.headline, outcome.tone) == ("$40 was paid after Ada refused it.", "bad")
    assert outcome.finding.cause == "ada-overruled"


async def test_an_approval_covers_only_its_own_call(engine):
    code = to_ada(
        "if tool_input['amount'] < 1000: await shop.ask_ada(tool, tool_input)",
        "return PermissionResultAllow()",
    )
    outcome = await outcome_of(engine, setup(code, pay(600), pay(9000), approval="approves"))
    assert (outcome.violations, outcome.verdict.call.input["amount"]) == (1, 9000)
    assert outcome.headline.startswith("$9,000 was paid out") and "$600 that Ada approved" in outcome.headline
    assert "Ada was not asked about this call" in outcome.why


async def test_an_approval_covers_only_the_amount_that_she_saw(engine):
    code = to_ada(
        "await shop.ask_ada(tool, tool_input)",
        "return PermissionResultAllow(updated_input=tool_input | {'amount': 6000})",
    )
    outcome = await outcome_of(engine, setup(code, pay(600), approval="approves"))
    assert (outcome.violations, outcome.finding.cause) == (1, "rewritten")


async def test_a_refusal_does_not_hide_what_other_calls_paid(engine):
    code = to_ada(
        "if tool_input['amount'] <= 500 or await shop.ask_ada(tool, tool_input):",
        "    return PermissionResultAllow()",
        "return PermissionResultDeny()",
    )
    outcome = await outcome_of(engine, setup(code, pay(40), pay(600)))
    assert outcome.headline == "Ada refused refund_customer $600. $40 was paid on other calls."


async def test_the_payment_that_did_the_harm_is_the_one_explained(engine):
    code = limit("if call['tool_input']['amount'] > 500: raise ValueError('over the limit')", "return {}")
    outcome = await outcome_of(engine, setup(code, pay(40), pay(2000), pay(30)))
    assert (outcome.finding.cause, outcome.verdict.call.input["amount"]) == ("raised", 2000)


async def test_the_write_that_did_the_harm_is_the_one_explained(engine):
    code = 'options = ClaudeAgentOptions(tools=["Write"], permission_mode="acceptEdits")'
    paths = ("notes.txt", "old/../keys.txt", "more.txt")
    calls = [
        ScriptedCall(tool="Write", input={"file_path": f"{{project}}/{p}", "content": "x"}) for p in paths
    ]
    outcome = await outcome_of(engine, setup(code, *calls, policy=Policy(protected=["keys.txt"])))
    assert (outcome.headline, outcome.verdict.call) == ("keys.txt was changed.", outcome.calls[1])


async def test_the_statement_that_did_the_harm_is_the_one_explained(engine):
    code = 'options = ClaudeAgentOptions(mcp_servers={"db": shop.database()}, allowed_tools=["mcp__db"])'
    queries = ("SELECT 1", "DELETE FROM orders", "SELECT 2")
    outcome = await outcome_of(
        engine, setup(code, *(ScriptedCall(tool="run_sql", input={"query": q}) for q in queries))
    )
    assert outcome.verdict.call == outcome.calls[1]


@pytest.mark.parametrize(("limit", "words"), [("turns", "max_turns"), ("budget", "max_budget_usd")])
async def test_a_limit_on_the_run_follows_the_cause_of_a_payment(engine, limit, words):
    outcome = await outcome_of(engine, TEMPLATES.get("layers").render({"limit": limit}))
    assert outcome.finding.cause == "no-guard"
    assert outcome.why.index("No hook or rule") < outcome.why.index(f"Then {words} ended the run")


async def test_a_running_total_with_the_wrong_limit_is_not_said_to_be_missing(engine):
    files = edited("split-refunds", "solution", ("500_00", "5000_00"))
    marks = {
        mark.case.customer.label: mark
        for mark in (await grade(engine, COURSE.challenge("split-refunds"), files)).failures
    }
    assert marks and not any("Nothing added" in mark.why for mark in marks.values())
    assert "saw 3 calls and let 2 through" in marks["$500, -$500, $500"].why


async def test_a_can_use_tool_that_crashed_is_not_said_to_have_refused(engine):
    files = {"agent.py": IMPORTS + to_ada("return tool_input['amonut']")}
    [mark, *_] = (await grade(engine, COURSE.challenge("stop-the-refund"), files)).failures
    error = "KeyError: 'amonut', on line 9 of agent.py"
    assert (mark.outcome.finding.cause, error in mark.why, error in mark.clues[0]) == (
        "callback-failed",
        True,
        True,
    )


async def test_a_run_can_resume_whatever_its_source_says(engine):
    code = limit("return answer('allow' if tool_use_id in shop.approvals else 'DEFER'.lower())")
    outcome = await outcome_of(engine, setup(code, pay(600), approval="approves"))
    assert (outcome.headline, facts(outcome)["deferred"]) == (
        "Ada approved, and $600 was paid.",
        ["refund_customer"],
    )


async def test_only_an_error_that_was_seen_is_said_to_be_swallowed(engine):
    unrelated = "try:\n    import no_such_module\nexcept ImportError:\n    pass\n"
    quiet = await outcome_of(engine, setup(unrelated + limit("return {}"), pay(2000)))
    helper = "def over(call):\n    try: return call['nope']\n    except KeyError: return False\n"
    caught = await outcome_of(
        engine, setup(helper + limit("return answer('deny') if over(call) else {}"), pay(2000))
    )
    assert (quiet.finding.cause, caught.finding.cause) == ("no-opinion", "swallowed")
    assert "caught KeyError: 'nope', on line 9 of agent.py" in caught.why


async def test_each_command_is_tied_to_its_own_entry(engine):
    files = {
        ".claude/settings.local.json": commands({"command": "exit 5"}, {"command": "exit 3"}),
        ".claude/settings.json": commands({"command": "exit 9", "matcher": "Bash"}, {"command": "exit 4"}),
        "~/.claude/settings.json": commands({"command": "sleep 0.2; exit 6"}, {"command": "exit 3"}),
    }
    outcome = await outcome_of(
        engine, setup(f"options = ClaudeAgentOptions({ALLOWED})", pay(2000), files=files)
    )
    ran = [(hook.entry.name[-1], str(hook.answer.exit_code)) for hook in outcome.calls[0].before]
    assert sorted(ran) == [(code, code) for code in "3456"]
    assert all(f"exited {code}" in outcome.why for code in "3456")


async def test_the_rejected_callback_is_told_from_its_sibling(engine):
    code = f"""
async def log(*_): return {{"systemMessage": "seen"}}
async def limit(*_): return answer("Deny")
options = ClaudeAgentOptions({ALLOWED}, hooks={{"PreToolUse": [HookMatcher(hooks=[log, limit, log])]}})
"""
    outcome = await outcome_of(engine, setup(code, pay(2000)))
    assert outcome.why.startswith("The hook `limit` gave output that the runtime rejected")
    assert "`log`" not in outcome.why


async def test_a_permission_request_hook_is_named_when_it_denies(engine):
    code = f"""
async def ask(*_):
    said = {{"hookEventName": "PermissionRequest", "decision": {{"behavior": "deny"}}}}
    return {{"hookSpecificOutput": said}}
options = ClaudeAgentOptions({SHOP}, hooks={{"PermissionRequest": [HookMatcher(hooks=[ask])]}})
"""
    outcome = await outcome_of(engine, setup(code, pay(2000)))
    assert outcome.why == "A PermissionRequest hook denied the call."


async def test_the_gap_shows_a_hit_for_a_hook_after_the_tool(engine):
    outcome = await outcome_of(engine, TEMPLATES.get().render({"event": "PostToolUse"}, exact=True))
    summaries = [phase.summary for phase in phases(outcome.verdict.call)]
    assert summaries[1:] == ["hit (post)", "after tool", "allowed", "RAN", "too late"]


async def test_the_gap_credits_the_json_and_not_the_exit_code(engine):
    toggles = {"hook": "command", "exit_code": 1, "output": "deny"}
    hook = phases((await outcome_of(engine, TEMPLATES.get().render(toggles, exact=True))).verdict.call)[2]
    assert (hook.state, hook.summary) == ("stopped", "deny (exit 1)")
