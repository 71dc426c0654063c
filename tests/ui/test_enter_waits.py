"""Paging with enter never answers anything."""

import pytest

from tests.bundled import COURSE
from tests.ui.helpers import SMALL, open_app, press, settle
from whiteboard_tui.course.story.steps import needs_action
from whiteboard_tui.course.story.walkthrough import StepPosition
from whiteboard_tui.progress.practice import Practice

ENTERS = ["enter"] * 4


def first(kind):
    return next(
        StepPosition(scene.id, number)
        for scene in COURSE.scenes.values()
        for number, step in enumerate(scene.steps)
        if step.kind == kind and needs_action(step)
    )


@pytest.mark.parametrize("kind", ["predict", "why", "compare", "choose", "sort", "fix"])
async def test_a_step_of_the_story_waits(kind, monkeypatch, tmp_path):
    monkeypatch.setattr("sys.executable", str(tmp_path / "no-python"))
    async with open_app("story", size=SMALL) as pilot:
        screen = pilot.app.screen
        screen.go(first(kind))
        await settle(pilot)
        await press(pilot, *ENTERS)
        assert screen.walkthrough.place == first(kind) and not screen.walkthrough.attempt.acted
        if kind != "fix":
            await press(pilot, "down", "enter")
            assert screen.walkthrough.attempt.acted
        if kind == "sort":
            await press(pilot, *ENTERS)
            assert screen.walkthrough.attempt.placed == ["prompt"]


@pytest.mark.parametrize("mode", ["quick", "cards", "block"])
async def test_a_quiz_waits(mode, engine):
    async with open_app("quiz", engine=engine, practice=Practice(mode, seed=1, count=2)) as pilot:
        await settle(pilot)
        await press(pilot, *ENTERS)
        assert pilot.app.screen.query_one("QuestionView").cursor is None
        assert pilot.app.store.answers() == []


async def test_exam_soon_waits():
    async with open_app("exam-soon") as pilot:
        await press(pilot, "enter")
        assert "1 of 10" in await press(pilot, *ENTERS)
        assert pilot.app.store.answers() == []


async def test_a_mock_is_neither_answered_nor_submitted():
    async with open_app("quiz", practice=Practice("mock", seed=1, count=1)) as pilot:
        await press(pilot, *ENTERS)
        mock = pilot.app.screen.mock
        assert mock.unanswered == [0]
        await press(pilot, *(str(index + 1) for index in mock.question.answer))
        assert "Before you submit" in await press(pilot, *ENTERS)
        assert "1 of 1 (100%)" in await press(pilot, "down", "enter")
