"""Grading a learner's saved work."""

from pathlib import Path

from tests.contract.support import RELEASED, Each, Maybe, holds

GRADE = {
    "challenge": "stop-the-refund",
    "folder": str,
    "customers": Each({"label": str, "fault": Maybe(str), "why": str, "clues": Each(str)}),
}
GRADING = ("challenge", "stop-the-refund", "--grade", "--json")
WORK = (RELEASED / "agent.py").read_text("utf-8")


def standing(quick, *options):
    listed = quick.json("challenge", "--list", "--json", *options)
    return next(each["standing"] for each in listed if each["name"] == "stop-the-refund")


def test_saved_work_passes(learner, quick):
    saved = learner.write("data/challenges/stop-the-refund/agent.py", WORK)
    grade = learner.json(*GRADING)
    holds(grade, GRADE | {"passed": True, "error": None})
    assert Path(grade["folder"]).samefile(saved.parent)
    assert {each["fault"] for each in grade["customers"]} == {None}
    assert standing(quick) == "solved"


def test_a_profiles_failing_work_exits_1(learner, quick):
    learner.write("data/challenges-ada/stop-the-refund/agent.py", WORK.replace("> 500", "> 5000"))
    grade = learner.json(*GRADING, "--profile", "ada", status=1)
    holds(grade, GRADE | {"passed": False, "error": None})
    assert any(each["fault"] for each in grade["customers"])
    assert standing(quick, "--profile", "ada") == "begun"


def test_work_that_does_not_load_exits_2(learner):
    learner.write("data/challenges/stop-the-refund/agent.py", "def (")
    holds(learner.json(*GRADING, status=2), GRADE | {"passed": False, "error": str})
