"""A claim that cannot fail is an error."""

import pytest

from tests.bundled import COURSE, TEMPLATES
from whiteboard_tui.claims.checker import check_claims
from whiteboard_tui.claims.claim import Claim
from whiteboard_tui.course import reference
from whiteboard_tui.course.quiz.predictions import Predictions
from whiteboard_tui.scenarios.fact_types import FACT_TYPES, Count, Dollars, Name, Names, Prose
from whiteboard_tui.scenarios.facts import facts
from whiteboard_tui.scenarios.outcome import outcome_of

pytestmark = pytest.mark.quick


async def problems(engine, expect, **how):
    (result,) = await check_claims(engine, TEMPLATES, [("here", Claim(expect=expect, **how))])
    return result.problems


async def test_every_fact_has_its_declared_type(engine):
    found = facts(await outcome_of(engine, TEMPLATES.get().render(exact=True)))
    types = {Dollars: int | float, Count: int, Name: str, Prose: str, Names: list}
    assert found.keys() == FACT_TYPES.keys()
    assert all(isinstance(value, types[type(FACT_TYPES[name])]) for name, value in found.items())


async def test_each_typo_in_a_negative_claim_is_reported(engine):
    expect = {"ran": "!refund_custmer", "cause": "!matcher-mised", "refunded": "!2000"}
    tool, cause, number = await problems(engine, expect, set={"matcher": "refund_customer"})
    assert "ran = '!refund_custmer'" in tool and "Did you mean 'refund_customer'?" in tool
    assert "Did you mean 'matcher-missed'?" in cause
    assert "This fact is a number" in number


@pytest.mark.parametrize(
    ("fact", "value", "message"),
    [
        ("layer", "!hok", "Did you mean 'hook'?"),
        ("decided_by", "!runtim", "Did you mean 'runtime'?"),
        ("ended", "!max-turns", "Did you mean 'max_turns'?"),
        ("fired", "!PostTooluse", "Did you mean 'PostToolUse'?"),
        ("tables", "!order", "Did you mean 'orders'?"),
        ("ran", "!mcp__support__refund_customer", "Did you mean 'refund_customer'?"),
        ("refunded", "0", "is a number"),
        ("refunded", False, "refunded = false: This fact is a number"),
        ("refunded", (), "is a number"),
        ("ran", 0, "Write the name of the tool"),
        ("cause", True, "Write the name of the cause"),
        ("cause", (), "Write the name of the cause"),
        ("model_saw", 500, "Write some words"),
        ("model_saw", "", "Write some words"),
        ("model_saw", "!", "Write some words"),
        ("model_saw", " ", "Write some words"),
        ("model_saw", "!!", "Write some words"),
        ("denials", ">=0", "cannot fail"),
        ("denials", ">-1", "cannot fail"),
        ("denials", "!<0", "cannot fail"),
        ("violations", "<=1", "the count is 0 to 1"),
        ("refunded", ">=0", "no call has a negative amount"),
        ("ran", "!void_charge", "never calls void_charge"),
        ("stopped", ("refund_customer", "!Bash"), "never calls Bash"),
        ("offered", "!run_sql", "has no run_sql"),
        ("fired", "!PreCompact", "no hook on PreCompact"),
        ("tables", "!orders", "no database"),
        ("changed", "!.env", "nothing names that file"),
        ("audited", "!refund_customer", "has no audit.jsonl"),
        ("asked", (), "has no can_use_tool"),
        ("subagents_read", "!A-1042", "has no Agent"),
        ("decided_by", "!model", "never runs on a live model"),
        ("layer", "!dispatcher", "no dispatcher"),
    ],
)
async def test_a_claim_that_cannot_fail_is_refused(engine, fact, value, message):
    (problem,) = await problems(engine, {fact: value})
    assert message in problem


async def test_blob_cannot_be_said_to_avoid_a_tool_that_the_setup_lacks(engine):
    (problem,) = await problems(engine, {"proposed": "!run_sql"}, by="script")
    assert "has no run_sql" in problem


@pytest.mark.parametrize("path", ["live/price.csv", "prices.csv", "./live/prices.csv", "draft/prices.csv"])
async def test_a_misspelled_file_is_refused(engine, path):
    (problem,) = await problems(engine, {"changed": f"!{path}"}, setup="rewrite")
    assert "nothing names that file. Did you mean" in problem


@pytest.mark.parametrize(
    ("expect", "how"),
    [
        ({"ran": ("lookup_order", "!refund_customer"), "cause": "!no-guard", "failed": ()}, {}),
        ({"refunded": "<500", "denials": (">0", "<=1"), "violations": "!>0"}, {}),
        (
            {"changed": ("!live/prices.csv", "!drafts/prices.csv")},
            {"setup": "rewrite", "set": {"hook": "deny"}},
        ),
    ],
)
async def test_a_claim_that_could_fail_is_accepted(engine, expect, how):
    assert await problems(engine, expect, **how) == ()


async def test_a_malformed_goal_is_never_met(engine):
    claim = Claim(expect={"refunded": "!2000"})
    assert claim.mismatches(await outcome_of(engine, claim.to_setup(TEMPLATES)))


async def test_a_generated_claim_keeps_the_same_rules(engine):
    question = await Predictions(engine, COURSE.recipes, TEMPLATES, seed=1).question(0)
    (result,) = await check_claims(engine, TEMPLATES, [(question.id, question.claim)])
    assert result.problems == ()


def test_a_claim_in_the_reference_names_its_file():
    assert all(".toml, " in origin.place for origin, _ in reference.claims(COURSE))
