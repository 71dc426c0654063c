"""Quitting the app with work that the disk refused: a last write, or a question."""

import pytest

from tests.bundled import COURSE
from tests.classroom.helpers import cast, make_lesson
from tests.full_disk import room_for
from tests.quiz.samples import question
from tests.ui.helpers import SMALL, open_app, screen_text
from whiteboard_tui.classroom import archive
from whiteboard_tui.classroom.classroom import Classroom
from whiteboard_tui.course.challenges.challenge_progress import ChallengeProgress
from whiteboard_tui.progress.store import Store


@pytest.mark.parametrize("key", ["q", "ctrl+q"])
async def test_an_answer_is_written_on_quitting_once_there_is_room(key):
    async with open_app() as pilot:
        with room_for(0):
            saved = pilot.app.store.record(question(), [0], "quick")
        await pilot.press(key)
        assert (saved, pilot.app.return_code, len(Store.open().answers())) == (False, 0, 1)


@pytest.mark.parametrize(("keys", "kept"), [(["enter"], 1), (["tab", "enter"], 0)])
async def test_with_no_room_quitting_asks(keys, kept):
    async with open_app(size=SMALL) as pilot:
        with room_for(0):
            pilot.app.store.record(question(), [0], "quick")
            await pilot.press("q", "escape", "q", "ctrl+q", "enter")
        assert pilot.app.return_code is None and len(pilot.app.screen_stack) == 2
        for words in ("still cannot be saved", "Not saved: 1 answer.", "Quit and lose it"):
            assert words in screen_text(pilot.app)
        await pilot.press(*keys)
        assert (pilot.app.return_code, len(Store.open().answers())) == (0, kept)


async def test_code_outlives_its_screen_and_is_written_on_quitting(engine, monkeypatch):
    monkeypatch.setattr(engine, "keep_spare", lambda wanted=True: None)
    files = ChallengeProgress(COURSE.challenge("1"), Store.open()).learner_files
    async with open_app("challenge", engine=engine, name="1") as pilot:
        app = pilot.app
        with room_for(0):
            await pilot.press("m", *"xyz", "ctrl+q")
            asked = screen_text(app)
            await pilot.press("escape")
            app.go("home")
            await pilot.pause()
            app.go("challenge", name="1")
            await pilot.pause()
            await pilot.pause()
            reopened = app.screen.file_editors.files["agent.py"]
            app.go("home")
            await pilot.pause()
        assert "Not saved: your code" in asked and "xyz" in reopened
        assert "xyz" not in files.read()["agent.py"]
        await pilot.press("q")
        assert app.return_code == 0 and files.read()["agent.py"] == reopened


@pytest.mark.parametrize("from_the_start", [True, False])
async def test_a_class_is_written_whole_once_there_is_room(from_the_start):
    classroom = None if from_the_start else Classroom(COURSE)
    with room_for(0):
        classroom = classroom or Classroom(COURSE)
        classroom.begin(make_lesson()).next()
        cast(classroom.room, 1, 0, 1)
        await classroom.close()
        refused = classroom.last_write()
    assert "Not saved: the class" in refused and classroom.last_write() is None
    [path] = archive.saved()
    assert archive.read_room(path).ballots == classroom.room.ballots


async def test_quitting_a_class_asks_and_then_writes_it():
    async with open_app("present", lesson=make_lesson()) as pilot:
        await pilot.pause()
        room = pilot.app.screen.presentation.room
        with room_for(0):
            room.join()
            await pilot.press("ctrl+q")
        assert "Not saved: the class" in screen_text(pilot.app)
        await pilot.press("enter")
    assert archive.read_room(room.log.path).students == room.students
