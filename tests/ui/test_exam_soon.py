from pathlib import Path

from tests.bundled import COURSE
from tests.ui.helpers import SMALL, open_app, press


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


async def test_a_diagnostic_left_halfway_goes_on_with_the_questions_that_remain():
    async with open_app("exam-soon", size=SMALL) as pilot:
        await press(pilot, "1")
        await answer_wrongly(pilot)
        await answer_wrongly(pilot)
        shown = await press(pilot, "escape")
        assert "0 of 2 right" in shown and "✓ 1" not in shown
        assert "1 of 4" in await press(pilot, "1")


async def test_the_saved_sheet_marks_what_was_missed_and_overwrites_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("review-sheet.txt").write_text("mine")
    async with open_app("exam-soon") as pilot:
        await press(pilot, "1")
        missed = [trap for _ in range(6) for trap in (await answer_wrongly(pilot)).traps]
        assert "✓ 1 Find your gaps" in await press(pilot, "enter")
        await press(pilot, "4", "e")
        assert "✓ 4 Review the rules" in await press(pilot, "escape")
    sheet = " ".join(Path("review-sheet-2.txt").read_text(encoding="utf-8").split())
    assert missed and all(f"! {COURSE.traps.rule(trap)}" in sheet for trap in missed)
    assert Path("review-sheet.txt").read_text() == "mine"


async def test_the_scenes_open_with_the_styles_of_the_story(engine):
    async with open_app("exam-soon", engine=engine) as pilot:
        assert "scene 1 of" in await press(pilot, "2")
        assert pilot.app.screen.styles.align_horizontal == "center"


async def test_the_diagnostic_changes_the_path_and_the_screen_says_how(engine):
    async with open_app("exam-soon", engine=engine, size=SMALL) as pilot:
        await press(pilot, "1")
        for _ in range(5):
            question = pilot.app.screen.query_one("QuestionView").question
            await press(
                pilot, *(str(index + 1) for index in question.answer), *["enter"] * min(question.pick, 2)
            )
        missed = await answer_wrongly(pilot)
        shown = " ".join((await press(pilot, "enter")).split())
        assert "Moved first" in shown and "Skipped, because" in shown
        await press(pilot, "5")
        skipped = pilot.app.screen.walkthrough.scenes
        assert all(scene.title in shown for scene in skipped)
        await press(pilot, "escape", "2")
        walkthrough = pilot.app.screen.walkthrough
        assert walkthrough.scene.chapter in {COURSE.traps[trap].chapter for trap in missed.traps}
        assert len(walkthrough.scenes) + len(skipped) == len(COURSE.exam_soon.scenes)
