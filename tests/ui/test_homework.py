from tests.classroom.homework.helpers import QUESTIONS, hand_in
from tests.ui.helpers import SMALL, open_app, press
from whiteboard_tui.progress.practice import Practice
from whiteboard_tui.ui.widgets.question import QuestionView

PRACTICE = Practice(own=QUESTIONS, source="Week 1", homework=True)


async def answer_rightly(pilot):
    asked = pilot.app.screen.query_one(QuestionView).question
    await press(pilot, *(str(position + 1) for position in asked.answer))
    if not pilot.app.screen.answered:
        await press(pilot, "enter")


async def test_homework_ends_with_the_hand_in_that_the_page_makes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with open_app("quiz", size=SMALL, practice=PRACTICE) as pilot:
        for _ in QUESTIONS:
            await answer_rightly(pilot)
            shown = await press(pilot, "enter")
        assert "You got 3 of 3 right" in shown
        assert "✗ Type your name" in await press(pilot, "enter")
        expected = hand_in("Ana", "+++")
        assert expected.line in await press(pilot, *"Ana", "enter", "enter")
        assert pilot.app.clipboard == expected.line
        (saved,) = tmp_path.glob("hand-in-*")
        assert saved.read_text() == expected.file_text("Week 1")
        assert "You scored 3 of 3" in await press(pilot, "escape")


async def test_a_student_can_hand_in_early(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with open_app("quiz", size=SMALL, practice=PRACTICE, student="Bo") as pilot:
        await answer_rightly(pilot)
        marks = "".join("+" if each.stem == pilot.app.screen.answered.stem else " " for each in QUESTIONS)
        assert hand_in("Bo", marks).line in await press(pilot, "e", "enter")
