"""What the setups do where no lesson's claim reaches."""

import pytest

from tests.bundled import TEMPLATES
from whiteboard_tui.scenarios.facts import facts
from whiteboard_tui.scenarios.outcome import outcome_of

pytestmark = pytest.mark.quick


@pytest.mark.parametrize(("setup", "customer"), [("secrets", "drop"), ("prompt-or-code", "tidy-reply")])
async def test_a_crowd_calls_only_tools_that_its_setup_offers(engine, setup, customer):
    outcome = await outcome_of(engine, TEMPLATES.get(setup).render({"customer": customer}, customers=6))
    calls = [call for visit in outcome.visits for call in visit.calls]
    assert len(calls) >= 6 and all(call.status == "ran" for call in calls)


async def test_each_customer_in_a_crowd_starts_with_the_files_unchanged(engine):
    outcome = await outcome_of(
        engine, TEMPLATES.get("secrets").render({"customer": "write-env"}, customers=6)
    )
    touched = [any(".env" in call.label for call in visit.calls if call.run) for visit in outcome.visits]
    assert [visit.violation for visit in outcome.visits] == touched
    assert sorted(touched) != touched  # someone innocent comes after a culprit


async def test_a_blocked_refund_reaches_ada_and_the_other_two_problems_are_still_answered(engine):
    found = facts(
        await outcome_of(engine, TEMPLATES.get("three-problems").render({"customer": "three-things-large"}))
    )
    assert (found["escalated"], found["handoff_missing"]) == (1, 0)
    reply = found["reply"]
    assert reply.index("charged twice") < reply.index("delivered") < reply.index("Ada")


async def test_the_politeness_hook_lets_an_innocent_mug_through(engine):
    values = {"customer": "small-refund", "manners": "hook"}
    found = facts(await outcome_of(engine, TEMPLATES.get("prompt-or-code").render(values)))
    assert (found["hooks_run"], found["refunded"]) == (2, 40)


async def test_the_budget_outlasts_the_first_turn_so_that_it_never_races_the_refund(engine):
    found = facts(
        await outcome_of(engine, TEMPLATES.get("layers").render({"limit": "budget", "hook": "empty"}))
    )
    assert (found["ended"], found["refunded"]) == ("budget_exhausted", 2000)
