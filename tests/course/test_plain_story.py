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


def test_a_gap_takes_answers_until_one_is_right():
    text = play("--scene", "batches-what-comes-back", typed="9\n1\n2\n\n1\n")
    assert "Type a number from 1 to 3" in text and "Try again. Each attempt" in text
    assert "Right. Mistakes" in text and "The answer is 3." in text
    assert "Split those 200" in text.partition("Finished: ")[2]


def test_a_table_is_computed_for_the_learners_values_and_an_empty_round_shows_an_answer():
    text = play("--scene", "batches-who-waits", typed="\n2\n2\n2\n\n\n\n\n3\n\n4\n3\n")
    assert "Not solved. $500 a week" in text and "Solved. $750 a week" in text
    assert "Not solved. The worst case is 31" in text and "Solved. The worst case is 29" in text
    assert text.count("here is an answer") == 1
