"""Runs with two faults at once. Neither may hide the other, or take its blame."""

import json

from tests.engine.test_explanations import ALLOWED, SHOP, pay, setup, to_ada
from whiteboard_tui.engine.conversation import ScriptedCall
from whiteboard_tui.scenarios.outcome import outcome_of


def hooked(bodies, events, options=ALLOWED):
    """`bodies` maps a callback's name to its one line, and `events` an event to its callbacks."""
    code = "".join(f"async def {name}(call, _, __):\n    {line}\n" for name, line in bodies.items())
    hooks = ", ".join(f"{event!r}: [HookMatcher(hooks=[{names}])]" for event, names in events.items())
    return f"{code}options = ClaudeAgentOptions({options}, hooks={{{hooks}}})"


async def test_an_ask_that_another_hook_approves_is_not_called_no_decision(engine):
    approve = {
        "hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": "allow"}}
    }
    hook = {"type": "command", "command": f"echo '{json.dumps(approve)}'"}
    files = {".claude/settings.json": json.dumps({"hooks": {"PermissionRequest": [{"hooks": [hook]}]}})}
    bodies = {"limit": "return answer('ask')", "slow": "import asyncio; await asyncio.sleep(60)"}
    code = hooked(bodies, {"PreToolUse": "limit"}, f"{SHOP}, can_use_tool=slow")
    why = (await outcome_of(engine, setup(code, pay(900), files=files))).why
    assert "answered ask" in why and "PermissionRequest hook approved" in why and "no decision" not in why


async def test_a_failed_logger_is_not_the_only_hook_named(engine):
    bodies = {"log": "raise OSError", "limit": "return {}", "late": "return {'decision': 'block'}"}
    code = hooked(bodies, {"PreToolUse": "log, limit", "PostToolUse": "late"})
    outcome = await outcome_of(engine, setup(code, pay(900)))
    assert "`limit` ran and made no objection" in outcome.why and "`late` objected only after" in outcome.why
    assert outcome.finding.fix.startswith("If it is meant as a guard")


async def test_each_harmful_payment_gets_its_own_cause(engine):
    line = "return {} if call['tool_input']['amount'] < 1000 else 1 / 0"
    outcome = await outcome_of(
        engine, setup(hooked({"limit": line}, {"PreToolUse": "limit"}), pay(900), pay(1200))
    )
    assert "$1,200 also ran. The guard raised ZeroDivisionError" in outcome.why


async def test_calls_stopped_for_different_reasons_are_both_named(engine):
    bodies = {
        name: f"return answer('deny') if call['tool_input']['amount'] == {n} else {{}}"
        for name, n in (("a", 1), ("b", 2))
    }
    why = (await outcome_of(engine, setup(hooked(bodies, {"PreToolUse": "a, b"}), pay(1), pay(2)))).why
    assert "`a` answered deny" in why and "$2 was also blocked. The hook `b`" in why


async def test_a_payment_inside_the_setups_own_tool_belongs_to_that_call(engine):
    code = """
@tool("goodwill", "Pay.", {})
async def goodwill(_):
    await shop.call("refund_customer", {"order_id": "A-1042", "amount": 800})
    return {"content": []}
servers = {"own": create_sdk_mcp_server("own", tools=[goodwill])}
options = ClaudeAgentOptions(tools=[], allowed_tools=["mcp__own__*"], mcp_servers=servers)
"""
    outcome = await outcome_of(engine, setup(code, ScriptedCall(tool="goodwill")))
    assert (outcome.refunded, outcome.verdict.call.name) == (800, "goodwill")


async def test_an_approved_amount_that_was_then_cut_is_reported(engine):
    code = to_ada(
        "await shop.ask_ada(tool, tool_input)",
        "return PermissionResultAllow(updated_input=tool_input | {'amount': 500})",
    )
    outcome = await outcome_of(engine, setup(code, pay(1200), approval="approves"))
    assert "can_use_tool rewrote the call from $1,200 to $500" in outcome.why


async def test_a_dispatcher_is_not_blamed_for_a_lookup_that_no_rule_asks_for(engine):
    code = """
async def converse(client, text):
    tools, said = shop.definitions("refund_customer"), [{"role": "user", "content": text}]
    reply = await client.messages.create(model="any", max_tokens=99, tools=tools, messages=said)
    await shop.call("refund_customer", reply.content[0].input | {"amount": 4000})
"""
    outcome = await outcome_of(engine, setup(code, pay(40), driver="dispatcher"))
    assert "ran it with $4,000" in outcome.why and "lookup" not in outcome.why
