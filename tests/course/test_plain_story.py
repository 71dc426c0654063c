from click.testing import CliRunner

from tests.bundled import COURSE
from whiteboard_tui.cli.main import main


def play(*arguments, typed):
    result = CliRunner().invoke(main, ["story", "--plain", *arguments], input=typed)
    assert result.exit_code == 0, result.output
    return result.output


def test_a_scene_is_read_with_its_alt_text_its_question_and_its_real_run():
    text = play("--scene", "first-guard", typed="\n\n3\n\n1\n\n")
    assert COURSE.scenes["first-guard"].steps[-1].diagram.description in text
    assert "Type one number" in text and "Right." in text
    assert "refund_customer $2,000 was blocked" in text and "That was the last scene" in text


def test_nothing_follows_a_question_that_is_not_answered():
    text = play("2", typed="")
    assert "Drawing: " in text and "is right" not in text and "Ran " not in text
