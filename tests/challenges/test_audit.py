"""The audit must be able to fail."""

import json
import shutil

import pytest
from click.testing import CliRunner

from tests.bundled import COURSE, copy_content
from whiteboard_tui.cli.main import main
from whiteboard_tui.course.challenges import audit
from whiteboard_tui.course.challenges.challenge import read_challenge
from whiteboard_tui.course.course import Course


@pytest.fixture
def folder(tmp_path):
    """A copy of the first challenge, as the only one."""
    return shutil.copytree(COURSE.challenge("1").folder, tmp_path / "challenges" / "01-copy")


def drop_wrong_solutions(folder):
    path = folder / "challenge.toml"
    path.write_text(path.read_text().partition("[[wrong]]")[0])


def test_the_bundled_challenges_are_sound_and_varied():
    assert audit.problems(COURSE.challenges_folder) == []
    grading_checks = audit.grading_checks(COURSE.challenges_folder)
    assert len(grading_checks) == sum(3 + len(c.wrong) for c in COURSE.challenges.values()) >= 75
    assert [c.id for c in COURSE.challenges.values() if len({wrong.breaks for wrong in c.wrong}) < 2] == []
    assert {"callback", "command hook", "settings", "dispatcher"} <= {
        c.kind for c in COURSE.challenges.values()
    }


async def test_a_passing_starter_and_a_failing_solution_are_reported(engine, folder):
    drop_wrong_solutions(folder)
    (folder / "starter").rename(folder / "was")
    (folder / "solution").rename(folder / "starter")
    (folder / "was").rename(folder / "solution")
    found = {check.submission: await check.problem(engine) for check in audit.grading_checks(folder.parent)}
    assert "it fails with 'a $2,000 refund'" in found["solution"]
    assert (found["starter"], found["deny everything"]) == ("it passes. Add a customer whom it fails.", "")


async def test_a_cast_with_no_fair_customer_is_reported(engine):
    first = COURSE.challenge("1")
    unfair = first.model_copy(update={"cases": tuple(c for c in first.cases if not c.customer.fair)})
    assert "it passes" in await audit.GradingCheck(unfair, "deny everything").problem(engine)


async def test_a_starter_that_does_not_run_has_not_failed_properly(folder):
    (folder / "starter" / "agent.py").write_text("def")
    assert "it did not run" in await audit.GradingCheck(read_challenge(folder), "starter").problem(None)


@pytest.mark.parametrize(
    ("replacement", "problem"),
    [
        (">= 500", ""),
        ("> 500.0", "it passes. Add a customer whom it fails."),
        ("> LIMIT", "it fails first with 'a $2,000 refund', not 'exactly $500'"),
        ("> > 500", "it did not run"),
    ],
)
async def test_a_wrong_solution_must_run_and_fail_where_it_says(engine, replacement, problem):
    first = COURSE.challenge("1")
    wrong = first.wrong[0].model_copy(update={"edits": (("> 500", replacement),)})
    found = await audit.GradingCheck(first, wrong).problem(engine)
    assert found.startswith(problem) and bool(found) == bool(problem)


def test_a_challenge_needs_no_wrong_solutions(folder):
    drop_wrong_solutions(folder)
    assert (audit.problems(folder.parent), len(audit.grading_checks(folder.parent))) == ([], 3)


def test_two_wrong_solutions_cannot_share_a_name(folder):
    path = folder / "challenge.toml"
    path.write_text(path.read_text().replace("compares whole dollars", "refuses the limit itself"))
    assert "another has the same name" in audit.problems(folder.parent)[0]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("hints = [", 'hints = ["a fourth",', "hints"),
        ("amount = 40", "amuont = 40", "customer #1: amuont: is not a known key"),
        ("chapter = 2", 'chapter = 2\nedit = ["guard.py"]', "guard.py: No such file"),
        ("amount = 40", 'never_runs = ["refund"]', "challenge.toml, customer #1: never_runs"),
        ('["> 500"', '["> 5000"', "'refuses the limit itself': edit #1 does not apply"),
        ('breaks = "Anything', 'breaks = "Nothing', "the task does not say"),
        ('caught_by = "$500.01"', 'caught_by = "$501"', "no customer has the label '$501'"),
    ],
)
def test_a_mistake_in_the_content_is_named(folder, old, new, message):
    path = folder / "challenge.toml"
    path.write_text(path.read_text().replace(old, new))
    (problem,) = audit.problems(folder.parent)
    assert message in problem and "01-copy" in problem


def test_verify_reports_stray_files_and_broken_plans(tmp_path):
    course = Course(copy_content(tmp_path))
    folder = course.challenge("1").folder
    (folder / "notes.txt").touch()
    (folder / "starter" / ".DS_Store").touch()
    course.plans["20"].write_text("title = ")
    done = CliRunner().invoke(main, ["verify", "--only", folder.name, "--json"], obj=course)
    stray, broken_plan = json.loads(done.stdout)["failures"]
    assert "notes.txt: nothing uses this file" in stray and "20.toml: not valid TOML" in broken_plan
