"""Each light is checked against a run on the real runtime."""

import pytest

from tests.bundled import COURSE
from tests.diagram.samples import BUNDLED, make, text
from whiteboard_tui.diagram.call_lights import CALL_LIGHTS
from whiteboard_tui.diagram.derived import diagram_of
from whiteboard_tui.diagram.facts import FACTS
from whiteboard_tui.diagram.lighting import light
from whiteboard_tui.diagram.run_lights import RUN_LIGHTS
from whiteboard_tui.diagram.workspace_lights import WORKSPACE_FACTS
from whiteboard_tui.scenarios.outcome import Outcome, outcome_of


async def run(engine, setup, customers=1, **values):
    return await outcome_of(engine, COURSE.templates.get(setup).render(values, customers))


def captions(diagram, outcome):
    return [each and each.caption for each in light(diagram, [outcome]).nodes]


def test_every_fact_that_authors_may_name_can_be_observed():
    assert set(FACTS) == {*CALL_LIGHTS, *RUN_LIGHTS, *WORKSPACE_FACTS, "matches"}


@pytest.mark.parametrize(
    ("values", "expected", "traveled"),
    [
        ({}, ["● match", "■ deny", "· not reached", "· not run"], 2),
        ({"hook": "command", "exit_code": 1}, ["● match", "! exit 1", "● allowed", "✗ paid $2,000"], 4),
        ({"matcher": "refund_customer"}, ["! no match", "· not called", "● allowed", "✗ paid $2,000"], 4),
        ({"customer": "small-refund", "listed": "off"}, ["● match", "● {}", "■ unapproved", "· not run"], 3),
    ],
)
async def test_the_call_travels_as_far_as_it_really_went(engine, values, expected, traveled):
    outcome = await run(engine, "refund-limit", **values)
    diagram = diagram_of(outcome)
    assert captions(diagram, outcome)[1:] == expected
    arrows = [each.state for each in light(diagram, [outcome]).arrows]
    assert arrows == ["reached"] * traveled + ["skipped"] * (4 - traveled)


async def test_a_run_in_flight_lights_nothing(engine):
    outcome = await run(engine, "refund-limit")
    assert light(BUNDLED["2/gap"], [outcome])
    assert not light(BUNDLED["2/gap"], [Outcome(outcome.setup, outcome.trace[:-1])])


async def test_an_allow_rule_settles_a_call_before_can_use_tool(engine):
    listed = await run(engine, "layers", can_use_tool="deny")
    unlisted = await run(engine, "layers", can_use_tool="deny", rule="unlisted")
    assert captions(BUNDLED["9/checks"], listed)[3:] == ["● approved", "· not asked", "✗ paid $2,000"]
    assert captions(BUNDLED["9/checks"], unlisted)[3:] == ["● passed on", "■ denied", "· not run"]


@pytest.mark.parametrize(("batch", "refund_first"), [("together", True), ("in-order", False)])
async def test_a_sequence_is_in_the_order_of_the_trace(engine, batch, refund_first):
    outcome = await run(engine, "own-loop", customer="genuine", gate="off", batch=batch)
    picture = text(BUNDLED["7/race"], light(BUNDLED["7/race"], [outcome]))
    assert (picture.index("refund ends") < picture.index("lookup ends")) == refund_first


async def test_the_gate_shows_whom_its_state_holds(engine):
    outcome = await run(engine, "verify-first", customer="someone-else", bind="on")
    picture = text(BUNDLED["6/gate"], light(BUNDLED["6/gate"], [outcome]))
    assert "C-88" in picture and "■ deny" in picture


async def test_a_crowd_has_a_face_for_each_customer_and_marks_each_slip(engine):
    outcome = await run(engine, "refund-limit", 20, hook="none")
    crowd = make({"id": "all", "label": "All", "fact": "crowd"}, layout="crowd")
    faces = text(crowd, light(crowd, [outcome])).rpartition("╝")[0]
    assert outcome.violations > 0
    assert (faces.count("(✗_✗)"), faces.count("(")) == (outcome.violations, 20)


async def test_an_escalation_is_not_drawn_as_a_refund_that_got_past(engine):
    outcome = await run(engine, "refund-limit", customer="test-large")
    assert (outcome.escalated, outcome.refunded) == (1, 0)
    assert captions(BUNDLED["2/gap"], outcome) == ["● escalates", *["· not called"] * 4]
    assert {arrow.state for arrow in light(BUNDLED["2/gap"], [outcome]).arrows} == {"skipped"}


async def test_a_crowd_marks_those_whose_call_was_denied(engine):
    outcome = await run(engine, "refund-limit", 20)
    crowd = make({"id": "all", "label": "All", "fact": "crowd"}, layout="crowd")
    faces = text(crowd, light(crowd, [outcome])).rpartition("╯")[0]
    assert faces.count("(■_■)") == outcome.denials > 0


@pytest.mark.parametrize(
    ("scene", "number", "values"),
    [
        ("exit-code-one", 3, {"exit_code": "0"}),
        ("exit-code-one", 3, {"exit_code": "3"}),
        ("right-order-wrong-amount", 2, {}),
        ("a-hook-that-asks-a-model", 2, {}),
    ],
)
async def test_after_a_wrong_fix_a_lit_path_leads_from_blob_to_the_payment(engine, scene, number, values):
    step = next(s for c in COURSE.chapters for s in c.scenes if s.id == scene).steps[number - 1]
    diagram = step.diagram.unanswered()
    outcome = await outcome_of(engine, step.trying(values).to_setup(COURSE.templates))
    reached = {"blob"}
    for edge, lit in zip(diagram.arrows, light(diagram, [outcome]).arrows, strict=True):
        if lit and lit.state == "reached" and edge.source in reached:
            reached.add(edge.target)
    assert outcome.refunded and "tool" in reached


def test_partial_alt_text_tells_arrows_apart_and_repeats_none():
    edges = [{"from": "a", "to": "b", "label": label} for label in ("one", "two", "two")]
    diagram = make("a", "b", layout="sequence", edge=edges, complete=False)
    assert diagram.description == "Boxes: a; b. Arrows: a to b (one); a to b (two)."
