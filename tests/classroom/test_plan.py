import re

import pytest
from click.testing import CliRunner

from tests.bundled import COURSE, copy_content
from whiteboard_tui.classroom.lesson import plan
from whiteboard_tui.classroom.lesson.plan import find_plan, read_plan
from whiteboard_tui.classroom.lesson.timing import Schedule
from whiteboard_tui.cli.main import main
from whiteboard_tui.course.course import Course
from whiteboard_tui.errors import InputError

pytestmark = pytest.mark.quick


@pytest.fixture
def write(tmp_path):
    def write(*parts, head='title = "Mine"'):
        path = tmp_path / "my plan.toml"
        path.write_text(head + "".join(f"\n[[part]]\n{part}" for part in parts), encoding="utf-8")
        return path

    return write


def test_the_ready_plans_fit_with_a_tenth_to_spare_and_offer_something_to_drop():
    for name in COURSE.plans:
        lesson = find_plan(name, COURSE)
        assert 0.8 * int(name) < Schedule(lesson, COURSE).minutes <= 0.9 * int(name)
        assert any(part.optional for part in lesson.parts)
    assert plan.problems(COURSE) == []


def test_a_ready_plan_that_is_too_long_or_leaves_a_term_unexplained_is_a_problem(write, tmp_path):
    copy_content(tmp_path)
    parts = 'scene = "first-guard"', "cards = 1\nminutes = 13"
    write(*parts, head='title = "Mine"\nminutes = 20').replace(tmp_path / "lessons/plans/20.toml")
    write("cards = 1").replace(tmp_path / "lessons/plans/45.toml")
    long, unexplained, unbounded = plan.problems(Course(tmp_path))
    assert "cut it to 18" in long
    assert "“the gap” (from who-pays)" in unexplained
    assert "minutes = 45" in unbounded


def test_a_teachers_plan_mixes_scenes_chapters_cards_the_bank_and_their_own_file(write, tmp_path):
    (tmp_path / "mine.csv").write_text("question,A,B,correct\nWhich?,This,That,B\n")
    asked = COURSE.questions[0].id
    path = write(
        'scene = "broken-gift"\nsay = "Hello"',
        "chapter = 2\nminutes = 12",
        "cards = 3",
        f'questions = ["{asked}"]',
        'file = "mine.csv"',
    )
    opening, *middle, cards, banked, own = read_plan(path, COURSE).parts
    assert (opening.scene, opening.say) == ("broken-gift", "Hello")
    assert [part.scene for part in middle] == [scene.id for scene in COURSE.chapter(2).scenes]
    assert sum(part.minutes for part in middle) == pytest.approx(12)
    taught = {trap for part in (opening, *middle) for trap in COURSE.scenes[part.scene].traps}
    assert [card.traps[0] in taught for card in cards.questions] == [True] * 3
    assert (banked.questions[0].id, own.questions[0].stem) == (asked, "Which?")
    assert read_plan(path, COURSE) == read_plan(path, COURSE)


@pytest.mark.parametrize(
    ("parts", "says"),
    [
        (['scene = "broken-gfit"'], "part 1: There is no scene 'broken-gfit'. Did you mean 'broken-gift'?"),
        (["cards = 1", 'questions = ["nope"]'], "part 2: There is no question 'nope'"),
        (["chapter = 99"], "part 1: There is no chapter '99'"),
        (['scene = "broken-gift"', "chapter = 1"], "part 2: 'broken-gift' is already in the plan"),
        (['scene = "broken-gift"\ncards = 2'], "part #1: give it exactly one of"),
        (['scene = "too-late"', "cards = 40"], "Ask for fewer"),
        (['file = "missing.csv"'], "missing.csv: No such file"),
        (["cards = 1\nminutes = -1"], "part #1 minutes"),
        (["chapter = true"], "There is no chapter 'true'"),
        (["cards = 1\nsum_up = true"], "remove it from a part of questions"),
        (['cards = 1\noptional = "late"'], "part #1 optional"),
        (["cards = true"], "part #1 cards"),
        (['questions = "nope"'], "There is no question 'nope'"),
        (["cards = 1"] * 101, "at most 100"),
        ([], "part: is missing"),
    ],
)
def test_a_mistake_in_a_plan_names_the_file_the_place_and_the_remedy(write, parts, says):
    with pytest.raises(InputError, match=rf"my plan\.toml.*{re.escape(says)}"):
        read_plan(write(*parts), COURSE)


def test_single_brackets_are_named_as_the_mistake(write):
    with pytest.raises(InputError, match="double brackets"):
        read_plan(write(head='title = "Mine"\n[part]\ncards = 1'), COURSE)


def test_a_plan_from_a_newer_release_says_to_upgrade(write):
    with pytest.raises(InputError, match="upgrade"):
        read_plan(write("cards = 1", head='format = 2\ntitle = "Mine"'), COURSE)


def test_the_command_line_checks_a_plan_and_lists_what_one_may_name(write):
    def run(*words):
        return CliRunner().invoke(main, ["present", *words])

    long = run("outline", str(write("cards = 4\nminutes = 2", head='title = "Mine"\nminutes = 5')))
    assert long.exit_code == 0
    assert re.match(
        r"Mine: about 1\d of 5 min.*cut it to 4\.5.*is given 2\.0 minutes", long.output, re.DOTALL
    )
    assert "broken-gift" in run("scenes").output
    refused = run("--plan", "30")
    assert (refused.exit_code, "Choose from: 20, 45, 90" in refused.output) == (2, True)
