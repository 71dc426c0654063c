"""Runs with two faults at once. Neither may hide the other, or take its blame."""

import json
import re

import pytest

from tests.bundled import TEMPLATES
from tests.engine.test_explanations import ALLOWED, SHOP, commands, pay, setup, to_ada
from whiteboard_tui.engine.conversation import ScriptedCall
from whiteboard_tui.scenarios.outcome import outcome_of
from whiteboard_tui.scenarios.support.setup import Policy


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


@pytest.mark.parametrize("matcher", ["refund_customer", "Bash"])
async def test_a_guard_that_is_unread_and_misses_is_not_called_absent(engine, matcher):
    files = {".claude/settings.json": commands({"matcher": matcher, "command": "exit 2"})}
    code = f"options = ClaudeAgentOptions({ALLOWED}, setting_sources=[])"
    outcome = await outcome_of(engine, setup(code, pay(900), files=files))
    assert outcome.finding.cause == "settings-unread" and "also misses" in outcome.why


async def test_a_rule_with_a_short_name_is_named_beside_the_hooks_fault(engine):
    code = hooked(
        {"limit": "1 / 0"}, {"PreToolUse": "limit"}, f"{ALLOWED}, disallowed_tools=['refund_customer']"
    )
    why = (await outcome_of(engine, setup(code, pay(900)))).why
    assert "ZeroDivisionError" in why and "The deny rule refund_customer did not match" in why


def with_edits(setup, *edits):
    """Each edit is a pattern and what replaces it, and must change some file."""
    files = list(setup.files)
    for pattern, new in edits:
        before, files = files, [f.model_copy(update={"text": re.sub(pattern, new, f.text)}) for f in files]
        assert files != before
    return setup.but(files=files)


async def test_a_gate_whose_recorder_never_ran_names_the_matcher(engine):
    gate = TEMPLATES.get("verify-first").render({"customer": "genuine"})
    why = (await outcome_of(engine, with_edits(gate, ('"mcp__support__get_customer"', '"get_customer"')))).why
    assert "No PostToolUse matcher covered mcp__support__get_customer. Hint, about 'get_customer'" in why


@pytest.mark.parametrize("key", ["updatedOutput", "updatedToolOutput"])
async def test_a_wrong_reply_names_the_faults_of_the_hook_that_tidies(engine, key):
    tidy = with_edits(
        TEMPLATES.get("tidy").render({"fix": "hook"}),
        (r'matcher="mcp__support__\.\*"', 'matcher="mcp__support__get_invoice"'),
        ('"updatedToolOutput":', f'"{key}" :'),
    )
    why = (await outcome_of(engine, tidy)).why
    assert re.search("No PostToolUse matcher covered .*track_parcel", why)
    assert ("'updatedOutput', which is not a documented key" in why) == (key == "updatedOutput")


async def test_an_audit_log_that_lacks_one_ending_is_not_called_complete(engine):
    record = TEMPLATES.get("record").render({"events": "all"})
    outcome = await outcome_of(engine, with_edits(record, ('"PostToolUseFailure":', '"Notification":')))
    assert (outcome.finding.cause, outcome.tone) == ("audit-gap", "mixed")
    assert "get_invoice ran, and has only its PreToolUse entry" in outcome.why


async def test_a_plain_function_is_told_to_be_async_and_not_to_block_on_failure(engine):
    code = hooked({"limit": "return answer('deny')"}, {"PreToolUse": "limit"}).replace("async def", "def")
    outcome = await outcome_of(engine, setup(code, pay(900)))
    assert (outcome.refunded, outcome.finding.fix) == (900, "Define it with async def.")


async def test_a_callback_that_is_never_asked_is_named_beside_a_rule_that_missed(engine):
    options = f"{ALLOWED}, disallowed_tools=['refund_customer'], can_use_tool=limit"
    outcome = await outcome_of(engine, setup(hooked({"limit": "pass"}, {}, options), pay(900)))
    assert "did not match" in outcome.why and "can_use_tool was never asked" in outcome.why


async def test_payments_that_add_up_name_the_recorder_that_never_ran(engine):
    code = hooked({"limit": "return {}", "add": "return {}"}, {"PreToolUse": "limit", "PostToolUse": "add"})
    code = code.replace("hooks=[add]", "matcher='refund_customer', hooks=[add]")
    outcome = await outcome_of(engine, setup(code, pay(400), pay(401)))
    assert "No PostToolUse matcher covered" in outcome.why and "correct it first" in outcome.finding.fix


async def test_a_gate_that_blocks_its_own_lookup_gets_no_tick(engine):
    code = hooked({"gate": "return answer('deny')"}, {"PreToolUse": "gate"})
    lookup = ScriptedCall(tool="get_customer", input={"customer_id": "C-17"})
    code = code.replace('"lookup_order"', '"get_customer"')
    outcome = await outcome_of(engine, setup(code, lookup, policy=Policy(verify_first=True)))
    assert outcome.tone == "mixed" and "cannot be verified" in outcome.why


async def test_a_top_level_result_is_named(engine):
    tidy = TEMPLATES.get("tidy").render({"fix": "hook"})
    flat = with_edits(tidy, (r'return \{"hookSpecificOutput": \{', "return {**{"))
    assert "put updatedToolOutput at the top level" in (await outcome_of(engine, flat)).why
