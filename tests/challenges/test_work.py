import asyncio

import pytest

from tests.bundled import COURSE
from whiteboard_tui.course.challenges.challenge_progress import ChallengeProgress
from whiteboard_tui.course.challenges.learner_files import LearnerFiles
from whiteboard_tui.errors import InputError
from whiteboard_tui.progress.store import Store

pytestmark = pytest.mark.quick

AGENT = "agent.py"


@pytest.fixture
def work(tmp_path):
    work = LearnerFiles(COURSE.challenge("stop-the-refund"), tmp_path)
    work.copy_starter()
    return work


def test_an_update_to_the_starter_leaves_saved_work_alone(work, tmp_path):
    work.save(AGENT, "mine = 1\n")
    newer = tmp_path / "09-stop-the-refund"
    (newer / "starter").mkdir(parents=True)
    (newer / "starter" / AGENT).write_text("newer = 1\n")
    updated = LearnerFiles(work.challenge.model_copy(update={"folder": newer}), tmp_path)
    updated.copy_starter()
    assert updated.read() == {AGENT: "mine = 1\n"}


def test_every_reset_keeps_what_it_replaces(work):
    for text in ("first\n", "second\n"):
        work.save(AGENT, text)
        assert work.begun
        work.reset()
    assert work.reset() == [] and not work.begun
    assert [path.read_text() for path in sorted(work.folder.glob("*.bak"))] == ["first\n", "second\n"]


def test_saving_over_another_editors_change_keeps_both(work):
    work.file(AGENT).write_text("theirs\n")
    assert work.save(AGENT, "ours\n").read_text() == "theirs\n"
    assert work.save(AGENT, "ours again\n") is None
    assert not work.changed()


def test_a_file_saved_on_windows_reads_the_same(work):
    work.file(AGENT).write_bytes(b"\xef\xbb\xbf" + work.read()[AGENT].replace("\n", "\r\n").encode())
    assert work.read() == work.challenge.starter


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"a\n\xe9", "line 2: this is not UTF-8"),
        (b"\n\n\x1b[2J", "line 3: .*control"),
        (b"#" * 100_001, "limit"),
    ],
    ids=["latin-1", "escape", "huge"],
)
def test_an_unreadable_file_is_named_once_and_survives_a_reset(work, data, message):
    work.file(AGENT).write_bytes(data)
    with pytest.raises(InputError, match=f"agent.py.*{message}"):
        work.read()
    assert not work.changed()
    assert work.reset()[0].read_bytes() == data


def test_a_folder_that_cannot_be_made_names_the_remedy(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="WHITEBOARD_HOME"):
        LearnerFiles(COURSE.challenge("1"), tmp_path / "file").copy_starter()


async def test_a_save_from_before_the_watch_began_is_seen(work):
    work.file(AGENT).write_text("early\n")
    saves = work.saves()
    await asyncio.wait_for(anext(saves), 30)
    await saves.aclose()
    assert work.read() == {AGENT: "early\n"}


async def test_a_cancelled_watch_ends_without_waiting_for_its_thread(work):
    work.copy_starter()
    watch = asyncio.ensure_future(anext(work.saves()))
    await asyncio.sleep(0.2)
    watch.cancel()
    for _ in range(10):
        await asyncio.sleep(0)
    assert watch.cancelled()


def test_profiles_keep_their_work_and_standing_apart():
    ada = ChallengeProgress(COURSE.challenge("1"), Store.open("ada"))
    ada.learner_files.save(AGENT, "mine\n")
    assert ada.status == "begun"
    ada.mark_solved()
    for _ in range(5):
        ada.take_hint()
    again, other = (
        ChallengeProgress(COURSE.challenge("1"), Store.open("ada")),
        ChallengeProgress(COURSE.challenge("1"), Store.open()),
    )
    assert [(each.status, each.hints) for each in (again, other)] == [("solved", 3), ("new", 0)]


def test_a_file_that_cannot_be_replaced_is_saved_in_place(work, monkeypatch):
    def held_open(*_):
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr("pathlib.Path.replace", held_open)
    work.save(AGENT, "mine = 1\n")
    assert not work.changed()
    assert {path.name: path.read_text() for path in work.folder.iterdir()} == {AGENT: "mine = 1\n"}


def test_profiles_that_differ_by_a_last_dot_have_folders_that_windows_tells_apart():
    folders = [
        ChallengeProgress(COURSE.challenge("1"), Store.open(name)).learner_files.folder.parent
        for name in ("Sam J", "Sam J.")
    ]
    assert len({folder.name.rstrip(".") for folder in folders}) == 2
