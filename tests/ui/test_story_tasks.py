"""A task shows what it is about, and does not show its answer."""

from contextlib import asynccontextmanager

import pytest

from tests.bundled import COURSE
from tests.ui.helpers import MEDIUM, SMALL, open_app, press
from whiteboard_tui.content import validate
from whiteboard_tui.course.story.code_audit import code_faults
from whiteboard_tui.course.story.steps import FixStep
from whiteboard_tui.course.story.walkthrough import StepPosition
from whiteboard_tui.errors import InputError


@asynccontextmanager
async def task(engine, scene, number, size=SMALL):
    async with open_app("story", engine=engine, size=size, scene=scene) as pilot:
        pilot.app.screen.go(StepPosition(scene, number - 1))
        yield pilot


@pytest.mark.parametrize("size", [SMALL, MEDIUM])
@pytest.mark.parametrize(
    ("scene", "line"), [("wrong-shape", "print(json.dumps("), ("too-slow", '"on_failure": "continue"')]
)
async def test_the_code_panel_opens_at_the_line_that_the_task_is_about(engine, scene, line, size):
    async with task(engine, scene, 2, size) as pilot:
        assert line in await press(pilot)


async def test_the_hooks_memory_shows_its_value_on_a_small_screen(engine):
    async with task(engine, "what-counts-as-verified", 3) as pilot:
        assert "'C-17'}" in await press(pilot)
        assert "'C-17'}" in await press(pilot, "h")


async def test_picking_is_offered_only_while_there_are_two_controls(engine):
    async with task(engine, "skipped-step", 3) as pilot:
        assert "pick," not in await press(pilot)
        assert "pick," in await press(pilot, "right")


async def test_the_verdict_names_neither_the_answer_nor_an_internal_id(engine):
    async with task(engine, "exit-code-one", 3, MEDIUM) as pilot:
        assert "exit 2" not in (await press(pilot)).lower()
        await press(pilot, "right")
        shown = await press(pilot, "right")
        assert "another reason" in shown and "nonblocking" not in shown


async def test_a_task_can_rename_a_choice(engine):
    async with task(engine, "too-slow", 2) as pilot:
        assert "key is on_failure" in await press(pilot)


async def test_the_chat_box_has_room_for_the_whole_order(engine):
    async with task(engine, "talk-to-blob", 1, MEDIUM) as pilot:
        shown = await press(pilot)
        assert "telescope, $2,000." in shown and "/2,000" not in shown


def test_a_label_for_a_choice_that_is_not_offered_is_refused():
    step = {
        "kind": "fix",
        "goal": "Stop it.",
        "hint": "Deny.",
        "start": {"set": {"reason": "vague"}, "expect": {"escalated": 0}},
        "claim": {"expect": {"escalated": 1}},
        "labels": {"reason": {"clear": "Escalate it"}},
    }
    with pytest.raises(InputError, match="not offered"):
        validate(FixStep, step, "here")


def test_verify_reports_a_code_line_that_is_not_in_the_code():
    scene = next(s for s in COURSE.chapter(4).scenes if s.id == "wrong-shape")
    step = scene.steps[1].model_copy(update={"code_line": "no such line"})
    assert "no such line" in next(code_faults(step, scene, COURSE.templates))


async def test_tabs_follow_the_order_of_the_steps_panels(engine):
    async with task(engine, "too-slow", 2) as pilot:
        assert "Code  Gap  Shop  Whiteboard" in await press(pilot)
        assert "proposal →" in await press(pilot, "v")
