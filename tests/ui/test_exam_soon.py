from pathlib import Path

from tests.quiz.exam_bank import EXAM_COURSE
from tests.ui.helpers import SMALL, open_app, press

TWENTY_MINUTES, TWO_HOURS = "1", "5"


async def answer_wrongly(pilot):
    """Miss the question on screen, and return it."""
    question = pilot.app.screen.query_one("QuestionView").question
    picks = sorted(range(len(question.options)), key=lambda index: index in question.answer)
    keys = [str(index + 1) for index in picks[: len(question.answer)]]
    await press(pilot, *keys)
    if not pilot.app.screen.query_one("QuestionView").revealed:
        await press(pilot, "enter")
    await press(pilot, "enter")
    return question


async def test_it_asks_for_the_time_once_and_says_what_it_left_out():
    async with open_app("exam-soon", size=SMALL, course=EXAM_COURSE) as pilot:
        assert "How much time" in await press(pilot)
        shown = await press(pilot, TWENTY_MINUTES)
        assert "Your plan for 20 minutes" in shown and "Left out" in shown and "No question or lab" in shown
        await press(pilot, "t")
        assert "Your plan for 2 hours" in await press(pilot, TWO_HOURS)
        assert "Your plan for 2 hours" in await press(pilot, "escape", "4")


async def test_a_diagnostic_left_halfway_goes_on_with_the_questions_that_remain():
    async with open_app("exam-soon", size=SMALL, course=EXAM_COURSE) as pilot:
        await press(pilot, TWENTY_MINUTES)
        await press(pilot, "1")
        await answer_wrongly(pilot)
        await answer_wrongly(pilot)
        shown = await press(pilot, "escape")
        assert "0 of 2 right" in shown and "✓ 1" not in shown
        assert "1 of 3" in await press(pilot, "1")


async def test_the_saved_sheet_marks_what_was_missed_and_overwrites_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("review-sheet.txt").write_text("mine")
    async with open_app("exam-soon", course=EXAM_COURSE) as pilot:
        await press(pilot, TWENTY_MINUTES)
        await press(pilot, "1")
        missed = [await answer_wrongly(pilot) for _ in range(5)]
        assert "✓ 1 Find your gaps" in await press(pilot, "enter")
        last = str(len(pilot.app.screen.parts))
        await press(pilot, last, "e")
        assert f"✓ {last} Review the rules" in await press(pilot, "escape")
    sheet = " ".join(Path("review-sheet-2.txt").read_text(encoding="utf-8").split())
    assert all(f"! {question.rule}" in sheet for question in missed) and "Is one failure" in sheet
    assert Path("review-sheet.txt").read_text() == "mine"


async def test_the_scenes_open_with_the_styles_of_the_story(engine):
    async with open_app("exam-soon", engine=engine) as pilot:
        await press(pilot, TWO_HOURS)
        assert "scene 1 of" in await press(pilot, "2")
        assert pilot.app.screen.styles.align_horizontal == "center"
