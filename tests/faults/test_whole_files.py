"""A file is written whole or not at all."""

import os

import pytest
from click.testing import CliRunner

from tests.bundled import COURSE
from tests.full_disk import room_for
from tests.quiz.samples import question
from whiteboard_tui import whole_files
from whiteboard_tui.cli.main import main
from whiteboard_tui.course.editable_files import EditableFiles
from whiteboard_tui.errors import InputError
from whiteboard_tui.progress.store import Store

pytestmark = pytest.mark.quick


@pytest.fixture
def here(tmp_path, monkeypatch):
    (folder := tmp_path / "here").mkdir()
    monkeypatch.chdir(folder)
    return folder


@pytest.mark.parametrize(
    "command",
    [
        "progress export out",
        "quiz export --format gift --to out",
        "quiz export --format html --no-runs --count 3 --to out",
        "present handout 20",
        "run --export out",
    ],
)
def test_with_too_little_room_no_file_is_left_and_a_retry_works(here, command):
    Store.open().record(question(), [0], "quick")
    with room_for(100):
        refused = CliRunner().invoke(main, command, obj=COURSE)
    assert (refused.exit_code, list(here.iterdir())) == (2, [])
    assert "File too large" in refused.stderr
    assert CliRunner().invoke(main, command, obj=COURSE).exit_code == 0
    assert list(here.iterdir())


def test_files_that_belong_together_are_all_left_out(here):
    with pytest.raises(OSError, match="too large"), room_for(10):
        whole_files.create_all({here / "small": b"x", here / "large": b"x" * 11})
    assert not list(here.iterdir())


def test_replacing_keeps_the_old_text_on_failure_and_the_link_and_mode_on_success(here):
    (file := here / "file").write_text("old")
    file.chmod(0o700)
    (link := here / "link").symlink_to(file)
    with pytest.raises(OSError, match="too large"), room_for(4):
        whole_files.replace(link, b"longer")
    assert (file.read_text(), len(list(here.iterdir()))) == ("old", 2)
    whole_files.replace(link, b"longer")
    assert (file.read_text(), link.is_symlink(), file.stat().st_mode & 0o777) == ("longer", True, 0o700)


@pytest.mark.parametrize("has_links", [True, False])
def test_a_file_that_appears_during_the_write_is_not_overwritten(here, monkeypatch, has_links):
    def refuse(*_):
        raise PermissionError

    if not has_links:
        monkeypatch.setattr(os, "link", refuse)
    whole_files.create(here / "ours", b"ours")
    monkeypatch.setattr(os, "fsync", lambda _: (here / "theirs").write_text("theirs"))
    with pytest.raises(FileExistsError):
        whole_files.create(here / "theirs", b"ours")
    assert {file.name: file.read_text() for file in here.iterdir()} == {"ours": "ours", "theirs": "theirs"}


def test_a_failed_reset_leaves_the_learners_file_in_place(here):
    (here / "a.py").write_text("mine")
    with pytest.raises(InputError), room_for(2):
        EditableFiles(here, {"a.py": "starter"}).reset()
    assert {file.name: file.read_text() for file in here.iterdir()} == {"a.py": "mine"}
