"""The track on every chapter and question, the default that an exam date sets, and a chapter's ending."""

from datetime import date, timedelta

import pytest

from tests.bundled import COURSE
from tests.ui.helpers import MEDIUM, SMALL, open_app, press, screen_text, settle
from whiteboard_tui.course.quiz.selection import Topic
from whiteboard_tui.course.story.walkthrough import StepPosition
from whiteboard_tui.progress.practice import Practice
from whiteboard_tui.progress.store import Store
from whiteboard_tui.progress.track import EXAM_DATE, default_track, set_exam_date
from whiteboard_tui.ui.story.ending_screen import ChapterEndScreen


@pytest.fixture(autouse=True)
def no_runtime(monkeypatch, tmp_path):
    monkeypatch.setattr("sys.executable", str(tmp_path / "no-python"))


@pytest.fixture
def dated():
    store = Store.open()
    set_exam_date(store, str(date.today() + timedelta(days=9)))
    return store


async def finish_chapter(pilot, number):
    closing = COURSE.chapter(number).scenes[-1]
    pilot.app.screen.go(StepPosition(closing.id, len(closing.steps) - 1))
    await settle(pilot)
    return " ".join((await press(pilot, "space")).split())


@pytest.mark.parametrize(
    ("practice", "track"),
    [
        (Practice(), "exam guide"),
        (Practice("mock"), "exam guide"),
        (Practice("cards", Topic(chapters=(6,))), "exam guide"),
        (Practice(topic=Topic(track="in practice")), "in practice"),
        (Practice(both_tracks=True), None),
        (Practice(seed=1), None),
        (Practice("review"), None),
        (Practice(topic=Topic(chapters=(4, 5))), None),
    ],
)
def test_an_exam_date_sets_the_track_unless_something_else_was_asked_for(dated, practice, track):
    assert practice.on_default_track(COURSE, dated).topic.track == track


def test_the_default_ends_with_the_exam(dated):
    dated.set(EXAM_DATE, str(date.today() - timedelta(days=1)))
    assert default_track(dated) is None


@pytest.mark.parametrize("mode", ["quick", "cards", "mock"])
@pytest.mark.parametrize(
    ("track", "label"), [("exam guide", "◆ exam guide"), ("in practice", "◇ in practice")]
)
async def test_a_question_shows_its_track(mode, track, label):
    async with open_app("quiz", size=SMALL, practice=Practice(mode, Topic(track=track), seed=1)) as pilot:
        assert label in await press(pilot, "enter")


async def test_the_quiz_menu_shows_the_default_and_keeps_a_change(dated):
    async with open_app("quiz") as pilot:
        assert "Exam guide only" in screen_text(pilot.app)
        assert "exam guide only" in await press(pilot, "1")
        await press(pilot, "escape")
        pilot.app.screen.query_one("#track").value = ""
        await settle(pilot)
        assert "guide only" not in await press(pilot, "1")
    assert default_track(dated) is None


async def test_the_story_skips_to_the_exam_guide_and_says_so(dated):
    async with open_app("story", size=SMALL) as pilot:
        assert "exam guide only" in screen_text(pilot.app)
        ending = await finish_chapter(pilot, 2)
        assert "Next: 5. After the no" in ending and "skips chapters 3 and 4" in ending
        assert "the exam guide covers this chapter" in await press(pilot, "enter")
        await press(pilot, "backspace")
        assert pilot.app.screen.walkthrough.scene.id == "closing-2"
        pilot.app.screen.action_chapters()
        assert "both tracks" in await press(pilot, "d")
        await press(pilot, "escape")
        assert "Next: 3. Aim the hook" in await finish_chapter(pilot, 2)


async def test_a_chapter_or_a_track_that_is_asked_for_wins(dated):
    async with open_app("story", size=SMALL, chapter=4) as pilot:
        text = screen_text(pilot.app)
        assert "the exam guide does not cover this chapter" in text and "scene 1 of 7" in text
    async with open_app("story", chapter=2, track="both") as pilot:
        assert "Next: 3. Aim the hook" in await finish_chapter(pilot, 2)


async def test_the_ending_has_first_answers_after_a_restart_and_they_cost_nothing():
    async with open_app("story", scene="too-late") as pilot:
        for key in ("3", "r", "2"):
            await press(pilot, key)
    async with open_app("story", scene="who-pays") as pilot:
        (answer,) = pilot.app.screen.walkthrough.question.answer
        await press(pilot, str(answer + 1))
        story = pilot.app.screen
        ending = await finish_chapter(pilot, 2)
        assert "1 of 2 right" in ending and "Answer: Gone" in ending and "Rules to remember" in ending
        assert pilot.app.screen.query_one("WhiteboardView").diagram == COURSE.chapter(2).main_drawing
        assert pilot.app.store.answers() == []
        await press(pilot, "left")
        assert pilot.app.screen is story and story.walkthrough.scene.id == "closing-2"


async def test_the_last_ending_leads_home():
    async with open_app("story") as pilot:
        assert "Next: the Quiz" in await finish_chapter(pilot, 11)
        assert "That is the whole story" in await press(pilot, "space")


@pytest.mark.parametrize("size", [SMALL, MEDIUM])
async def test_every_ending_has_room_for_its_drawing(size):
    async with open_app(size=size) as pilot:
        cramped = []
        for chapter in COURSE.chapters:
            await pilot.app.push_screen(ChapterEndScreen(chapter, COURSE.chapter(3)))
            await settle(pilot)
            board = pilot.app.screen.query_one("TitledWhiteboard")
            cramped += [] if board.view.has_room(*board.size) else [chapter.number]
            await pilot.app.pop_screen()
    assert cramped == []
