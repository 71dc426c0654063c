import json

import pytest
from click.testing import CliRunner

from tests.bundled import COURSE
from tests.challenges.helpers import with_rule, written
from whiteboard_tui.cli.main import main
from whiteboard_tui.course.challenges.challenge_progress import ChallengeProgress
from whiteboard_tui.progress.store import Store


def whiteboard(*arguments):
    return CliRunner().invoke(main, ["challenge", *arguments])


def test_a_failure_exits_1_and_names_who_got_through():
    done = whiteboard("1", "--grade", "--json")
    faults = {each["label"]: each["fault"] for each in json.loads(done.stdout)["customers"] if each["fault"]}
    assert done.exit_code == 1
    assert faults["a $2,000 refund"] == "$2,000 was paid out, over the $500 limit."


def test_broken_code_exits_2_and_counts_as_begun():
    written(ChallengeProgress(COURSE.challenge("1"), Store.open()), with_rule("if"))
    done = whiteboard("stop-the-refund", "--grade")
    assert done.exit_code == 2 and "line 16 of agent.py" in done.stdout
    listed = json.loads(whiteboard("--list", "--json").stdout)
    assert [row["standing"] for row in listed[:2]] == ["begun", "new"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["ask-ad"], "Did you mean 'ask-ada'?"),
        (["99"], "There is no challenge '99'"),
        (["--grade"], "Name a challenge"),
        (["1", "--grade", "--watch"], "only one of"),
        (["1"], "needs a terminal"),
    ],
)
def test_bad_usage_exits_2(arguments, message):
    done = whiteboard(*arguments)
    assert done.exit_code == 2 and message in done.stderr
