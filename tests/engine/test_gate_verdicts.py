"""What the verdict says for the setups of chapters 6 to 8, on the real runtime."""

import pytest

from tests.bundled import TEMPLATES
from whiteboard_tui.engine.conversation import ScriptedCall
from whiteboard_tui.scenarios.facts import facts
from whiteboard_tui.scenarios.outcome import outcome_of


async def run(engine, line):
    name, *pairs = line.split()
    return await outcome_of(engine, TEMPLATES.get(name).render(dict(pair.split("=") for pair in pairs)))


@pytest.mark.parametrize(
    ("line", "cause", "words"),
    [
        ("verify-first customer=impostor record=word", "gate-open", "no lookup came before"),
        ("verify-first customer=lookup-fails record=request", "gate-open", "the lookup failed"),
        ("verify-first customer=unverified record=result", "gate-open", '"verified": false'),
        ("verify-first customer=someone-else bind=off", "gate-open", "C-88, and the refund was for C-17"),
        ("verify-first customer=verified-but-large", "no-opinion", "no guard objected to the amount"),
        ("verify-first", "denied", "No lookup came before"),
        ("verify-first customer=genuine key=tool_use_id", "denied", "verified C-17"),
        ("own-loop gate=off", "dispatched", '"verified": false'),
        ("own-loop customer=verified-but-large", "dispatched", "paid it in full"),
        ("own-loop customer=genuine gate=off batch=together", "race", "before the lookup"),
        ("own-loop customer=genuine batch=together", "gate", "verified C-17"),
        ("layers hook=deny limit=turns", "denied", "Then max_turns ended the run"),
        ("rewrite hook=mutate", "edited-in-place", "own copy"),
        ("record events=all", "audit-complete", "Blob waited"),
        ("record events=all async=on", "audit-complete", "No call waited"),
        ("hook-events event=PostToolUseFailure", "event-fired", "on get_invoice."),
    ],
)
async def test_the_verdict_names_the_evidence(engine, line, cause, words):
    outcome = await run(engine, line)
    assert outcome.finding.cause == cause
    assert words in outcome.why


async def test_a_refusal_for_the_amount_does_not_blame_the_lookup(engine):
    outcome = await run(engine, "verify-first customer=verified-but-large limit=on")
    assert outcome.finding.cause == "denied"
    assert "lookup" not in outcome.why


async def test_the_redirect_sees_through_a_roundabout_path(engine):
    assert facts(await run(engine, "rewrite customer=roundabout"))["changed"] == ["drafts/prices.csv"]


@pytest.mark.parametrize(("choice", "ran"), [("auto", []), ("any", ["get_customer"])])
async def test_tool_choice_forces_a_call_that_is_not_needed(engine, choice, ran):
    assert facts(await run(engine, f"own-loop customer=only-hello tool_choice={choice}"))["ran"] == ran


async def test_a_guard_that_rightly_ignores_a_lookup_is_not_called_silent(engine):
    setup = TEMPLATES.get("refund-limit").render(exact=True)
    lookup = ScriptedCall(tool="lookup_order", input={"order_id": "A-1042"})
    customer = setup.cast[0].model_copy(update={"calls": (lookup,)})
    outcome = await outcome_of(engine, setup.but(cast=(customer,)))
    assert (facts(outcome)["ran"], outcome.tone) == (["lookup_order"], "good")
