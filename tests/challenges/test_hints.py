"""The first hint is about the case that failed, and a pass ends with the takeaway."""

import re
import shutil

import pytest
from click.testing import CliRunner

from tests.bundled import COURSE
from tests.challenges.helpers import edited, written
from whiteboard_tui.cli.main import main
from whiteboard_tui.course.challenges import audit
from whiteboard_tui.course.challenges.case_hint import case_hint
from whiteboard_tui.course.challenges.challenge_progress import ChallengeProgress
from whiteboard_tui.course.challenges.grading import grade
from whiteboard_tui.progress.store import Store


@pytest.mark.parametrize(
    ("name", "mistake", "words"),
    [
        ("stop-the-refund", "refuses the limit itself", "`>=` refuses $500"),
        ("stop-the-refund", "compares whole dollars", "no rounding"),
        ("the-exit-code", "prints the reason to standard output", "standard error"),
        ("split-refunds", "keeps a total for each session", "not on the session"),
        ("hands-off-env", "leaves the path unquoted", "double quotes"),
    ],
)
async def test_a_wrong_solution_gets_the_hint_for_its_mistake(engine, name, mistake, words):
    challenge = COURSE.challenge(name)
    files = next(each for each in challenge.wrong if each.name == mistake).applied_to(challenge.solution)
    assert words in case_hint(await grade(engine, challenge, files, bundled=True, to_first_fault=True)).text


def test_grading_without_the_app_prints_the_hints_in_order_and_then_the_takeaway():
    progress = ChallengeProgress(COURSE.challenge("1"), Store.open())
    written(progress, edited("1", "solution", ("> 500", ">= 500")))
    text = CliRunner().invoke(main, ["challenge", "1", "--grade", "--hint"]).output
    assert text.index("`>=` refuses $500") < text.index("General hint 1 of 3") and "hint 2" not in text

    written(progress, edited("1", "solution", ("> 500", "> 500.0")))
    text = CliRunner().invoke(main, ["challenge", "1", "--grade"]).output
    assert "Takeaway: A PreToolUse hook" in text and re.search(r"^-.*> 500\.0", text, re.M)


@pytest.mark.parametrize("key", ["hint", "takeaway"])
def test_verify_requires_every_hint_and_the_takeaway(tmp_path, key):
    path = shutil.copytree(COURSE.challenge("1").folder, tmp_path / "01-copy") / "challenge.toml"
    path.write_text(re.sub(rf'(?ms)^{key} = (""".*?"""|"[^\n]*")$', "", path.read_text(), count=1))
    (problem,) = audit.problems(tmp_path)
    assert f"no `{key}`" in problem
