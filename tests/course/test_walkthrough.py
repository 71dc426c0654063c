import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.bundled import COURSE, TEMPLATES
from tests.course.samples import CHOOSE, FIX, PREDICT, SORT, TALK
from whiteboard_tui.course.story.walkthrough import StepPosition, Walkthrough
from whiteboard_tui.scenarios.outcome import outcome_of

pytestmark = pytest.mark.quick


async def run_and_judge(walkthrough, engine):
    (claim,) = walkthrough.showing
    return walkthrough.judge(await outcome_of(engine, claim.to_setup(TEMPLATES)), TEMPLATES)


def test_it_moves_across_scenes_and_stops_at_both_ends(scene):
    walkthrough = Walkthrough([scene(TALK, TALK, id="one"), scene(TALK, id="two")])
    assert not walkthrough.back()
    assert [walkthrough.next() for _ in range(3)] == [True, True, False]
    assert walkthrough.place == StepPosition("two", 0)
    assert walkthrough.back()
    assert walkthrough.place == StepPosition("one", 1)


def test_a_stored_place_survives_edits_to_the_lessons(scene):
    walkthrough = Walkthrough([scene(TALK, id="one"), scene(TALK, TALK, id="two")])
    assert not walkthrough.go(StepPosition("removed", 1))
    assert walkthrough.place == StepPosition("one", 0)
    assert walkthrough.go(StepPosition("two", 7))
    assert walkthrough.place == StepPosition("two", 1)


def test_a_prediction_hides_its_run_and_takes_one_answer(scene):
    walkthrough = Walkthrough([scene(PREDICT, TALK)])
    assert walkthrough.showing == ()
    walkthrough.answer({1})
    walkthrough.answer({0})
    walkthrough.next()
    walkthrough.back()
    assert walkthrough.attempt.chosen == {1}
    assert walkthrough.showing == (walkthrough.step.claim,)
    walkthrough.replay()
    assert walkthrough.showing == ()


@pytest.mark.parametrize(
    ("key", "value", "passes"),
    [("exit_code", "2", True), ("on_failure", "block", True), ("exit_code", "3", False)],
)
async def test_any_fix_whose_run_meets_the_goal_passes(scene, engine, key, value, passes):
    walkthrough = Walkthrough([scene(FIX)])
    assert not await run_and_judge(walkthrough, engine)
    walkthrough.toggle(key, value)
    assert await run_and_judge(walkthrough, engine) == passes


async def test_the_late_result_of_an_earlier_try_does_not_pass_a_fix(scene, engine):
    walkthrough = Walkthrough([scene(FIX)])
    walkthrough.toggle("exit_code", "2")
    late = await outcome_of(engine, walkthrough.showing[0].to_setup(TEMPLATES))
    walkthrough.toggle("exit_code", "3")
    assert not walkthrough.judge(late, TEMPLATES)


def test_a_fix_offers_only_its_own_toggles_and_skipping_shows_the_solution(scene):
    walkthrough = Walkthrough([scene(FIX)])
    walkthrough.toggle("hook", "callback")
    assert walkthrough.showing[0].set["hook"] == "command"
    walkthrough.reveal()
    assert walkthrough.showing == (walkthrough.step.claim,)


def test_a_choice_can_be_changed(scene):
    walkthrough = Walkthrough([scene(CHOOSE)])
    for index in (1, 0):
        walkthrough.answer({index})
        assert walkthrough.showing == (walkthrough.step.runs[index].claim,)


def test_a_sort_is_revealed_one_rule_at_a_time(scene):
    walkthrough = Walkthrough([scene(SORT)])
    walkthrough.reveal()
    assert not walkthrough.attempt.settled
    walkthrough.reveal()
    assert walkthrough.attempt.settled


def test_the_sandbox_opens_on_an_unsolved_fix_without_giving_it_away(scene):
    walkthrough = Walkthrough([scene(TALK, FIX, id="one"), scene(TALK, id="closing")])
    assert walkthrough.nearest_claim.set["exit_code"] == 1
    walkthrough.go(StepPosition("closing"))
    assert walkthrough.nearest_claim.set["exit_code"] == 2


@given(st.lists(st.sampled_from(["next", "next_scene", "back", "reveal", "replay", "hint"])))
def test_from_wherever_any_moves_lead_next_reaches_the_end(moves):
    walkthrough = Walkthrough(COURSE.scenes.values())
    for move in moves:
        getattr(walkthrough, move)()
    while walkthrough.next():
        pass
    assert walkthrough.scene is walkthrough.scenes[-1]
    assert walkthrough.ends_scene


def test_the_sandbox_never_opens_on_another_labs_run():
    walkthrough = Walkthrough(COURSE.scenes.values())
    for lab, runs in (("3.1", True), ("4.2", False)):
        walkthrough.go(StepPosition(COURSE.chapter(lab).scenes[0].id))
        assert bool(walkthrough.nearest_claim) == runs
