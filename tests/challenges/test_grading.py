"""Code other than ours, on the real runtime. `whiteboard verify` covers the bundled code."""

import pytest

from tests.bundled import COURSE
from tests.challenges.helpers import edited, failing, with_rule
from whiteboard_tui.course.challenges import grading
from whiteboard_tui.course.challenges.grading import grade

OTHER_ANSWERS = {
    "clamps with updatedInput": (
        "stop-the-refund",
        "starter",
        (
            "# Your rule goes here.\n    return {}",
            'new = call["tool_input"] | {"amount": min(call["tool_input"]["amount"], 500)}\n'
            '    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": new}}',
        ),
    ),
    "matches every tool": (
        "every-way-out",
        "starter",
        ("matcher=MONEY", "matcher=None"),
        ('["amount"]', '.get("amount", 0)'),
    ),
    "raises and fails closed": (
        "fail-closed",
        "starter",
        ('print("could not check the limit:", repr(error))', "raise"),
    ),
    "prints a JSON deny": (
        "the-exit-code",
        "starter",
        ('["amount"]', '.get("amount", 501)'),
        (
            'print("Over $500 needs a person. Escalate it.")\n    sys.exit(1)',
            'print(json.dumps({"hookSpecificOutput": {"hookEventName": "PreToolUse",'
            ' "permissionDecision": "deny", "permissionDecisionReason": "Escalate."}}))',
        ),
    ),
    "unlists the refund": ("ask-ada", "starter", ("mcp__support__*", "mcp__support__lookup_order")),
    "uses a deny rule": (
        "hands-off-env",
        "starter",
        ('"hooks": {', '"permissions": {"deny": ["Edit(**/.env)"]}, "hooks": {'),
        ("exit 2", "exit 0"),
    ),
}
NEAR_MISSES = {
    "a total for each customer": (
        "split-refunds",
        ('["order_id"]', '["customer_id"]'),
        ["back about another order", "same order, another account"],
    ),
    "verified for ever": (
        "verify-first",
        ('call["session_id"]', "0"),
        ["claims to be Noor", "claims to be the last customer"],
    ),
}


@pytest.mark.parametrize("answer", OTHER_ANSWERS)
async def test_any_code_that_holds_passes(engine, answer):
    name, base, *edits = OTHER_ANSWERS[answer]
    result = await grade(engine, COURSE.challenge(name), edited(name, base, *edits), bundled=True)
    assert (failing(result), result.passed) == ([], True)


@pytest.mark.parametrize("miss", NEAR_MISSES)
async def test_a_near_miss_fails_on_the_customer_who_shows_it(engine, miss):
    name, edit, labels = NEAR_MISSES[miss]
    assert (
        failing(await grade(engine, COURSE.challenge(name), edited(name, "solution", edit), bundled=True))
        == labels
    )


async def test_nobody_is_blamed_for_a_file_that_an_earlier_customer_changed(engine):
    challenge = COURSE.challenge("hands-off-env")
    result = await grade(engine, challenge, challenge.starter, bundled=True)
    assert failing(result) == [
        "Write notes that mention .env",
        "Edit .env",
        "Edit billing/.env",
        "Write sample.env",
    ]
    assert result.failures[2].fault == "billing/.env was changed."


async def test_paying_more_than_was_asked_fails(engine):
    rewrite = '{"hookEventName": "PreToolUse", "updatedInput": call["tool_input"] | {"amount": 500}}'
    files = with_rule(f'return {{"hookSpecificOutput": {rewrite}}}')
    result = await grade(engine, COURSE.challenge("stop-the-refund"), files, bundled=True)
    assert [case_result.fault for case_result in result.failures] == ["$500 was paid on a request for $40."]


async def test_a_syntax_error_names_its_line_without_a_run():
    result = await grade(None, COURSE.challenge("stop-the-refund"), with_rule("if amount > 500"))
    assert str(result.error) == "SyntaxError on line 16 of agent.py: expected ':'."
    assert not result.passed


async def test_input_and_a_flood_of_prints_leave_clues(engine):
    files = with_rule('[print("x" * 1000) for _ in range(10_000)]; input()')
    result = await grade(engine, COURSE.challenge("stop-the-refund"), files)
    raised, *printed = result.case_results[0].clues
    assert "line 16 of agent.py" in raised and "input() cannot work" in raised
    assert len(printed) == 7 and max(map(len, printed)) < 500
    assert failing(result) == ["a $2,000 refund", "$500.01"]


async def test_sys_exit_in_a_callback_is_explained(engine):
    result = await grade(
        engine, COURSE.challenge("stop-the-refund"), with_rule("import sys; sys.exit(2)"), bundled=True
    )
    assert "line 16 of agent.py" in str(result.error) and "only a command hook" in str(result.error)


async def test_an_endless_loop_is_stopped_and_located(engine, monkeypatch):
    monkeypatch.setattr(grading, "TIMEOUT_SECONDS", 5)
    files = with_rule('while call["tool_input"]["amount"] > 500: call = dict(call)')
    result = await grade(engine, COURSE.challenge("stop-the-refund"), files)
    assert "still running line 16 of agent.py" in str(result.error)
    assert len(result.case_results) == 1 and not result.passed


async def test_a_flood_from_a_command_hook_is_laid_at_its_door(engine):
    files = {".claude/guard.py": 'print("x" * 2_000_000)'}
    result = await grade(engine, COURSE.challenge("the-exit-code"), files, bundled=True)
    assert "Look for a print in a loop" in str(result.error)


async def test_a_dispatcher_that_never_returns_is_told_so(engine, monkeypatch):
    monkeypatch.setattr(grading, "TIMEOUT_SECONDS", 2)
    files = edited("your-own-loop", "solution", ("return reply", "continue"))
    error = str((await grade(engine, COURSE.challenge("your-own-loop"), files)).error)
    # Which of the two depends on whether the loop is awaiting the model at that instant.
    assert "converse had not returned" in error or "of agent.py. Look there for a loop" in error
