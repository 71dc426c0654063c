import pytest
from click.testing import CliRunner

from tests.bundled import COURSE
from tests.course.samples import TALK
from whiteboard_tui.cli.main import main
from whiteboard_tui.course.story.scene import read_scene
from whiteboard_tui.errors import InputError

pytestmark = pytest.mark.quick


@pytest.mark.parametrize("name", [2, "2", "02", " 2 ", "the-gap", "The Gap"])
def test_a_chapter_is_found_as_people_type_it(name):
    assert COURSE.chapter(name).title == "The gap"


@pytest.mark.parametrize("name", ["0", "99", "", "the-gapp"])
def test_an_unknown_chapter_lists_the_known_ones(name):
    with pytest.raises(InputError, match="Choose from: 1, 2, 3"):
        COURSE.chapter(name)


def test_dialogue_has_speakers_moods_and_colons_of_its_own(scene):
    (step,) = scene('kind = "talk"\ntalk = """\nKai (happy): Look: it \\\n  works.\n\nAda: Hm.\n"""').steps
    assert [(line.speaker, line.mood, line.words) for line in step.talk] == [
        ("Kai", "happy", "Look: it works."),
        ("Ada", "calm", "Hm."),
    ]


def test_a_scene_saved_on_windows_reads_the_same(write_scene):
    path = write_scene('kind = "talk"\ntalk = """\nKai: Café?\nAda: No.\n"""', TALK)
    clean = read_scene(path, 1, COURSE.traps)
    path.write_text(path.read_text("utf-8"), encoding="utf-8-sig", newline="\r\n")
    assert read_scene(path, 1, COURSE.traps) == clean


def test_the_command_lists_scene_ids_and_refuses_two_starting_points():
    assert "broken-gift" in CliRunner().invoke(main, ["story", "--list"]).output
    assert CliRunner().invoke(main, ["story", "2", "--scene", "broken-gift"]).exit_code == 2
