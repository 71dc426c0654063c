"""A store and an export that the release wrote."""

import pytest

from tests.contract.support import RELEASED, Each, holds, released, restore

EXPORT = released("progress-export.json")
TALLY = {"right": int, "total": int}
STANDING = {
    "answers": 7,
    "mastered": 0,
    "shaky": 6,
    "unseen": int,
    "first_attempts": {"right": 1, "total": 5},
    "repeats": {"right": 0, "total": 0},
    "cards": {"right": 1, "total": 2},
    "predictions": {"right": 0, "total": 0},
    "due": int,
    "exam_date": "2030-03-14",
    "next": {"text": str, "command": "whiteboard quiz --mock"},
    "trend": [{"day": EXPORT["answers"][0]["day"], "right": 2, "total": 7}],
    "traps": Each({"id": str, "rule": str, "state": str, **TALLY}),
    "store": str,
    "problem": None,
}
TRAPS = {
    "post-can-stop": {"state": "shaky", "right": 0, "total": 2},
    "crash-blocks": {"state": "shaky", "right": 1, "total": 1},
    "prompt-makes-certain": {"state": "unseen", "right": 0, "total": 0},
}


@pytest.fixture
def returning(quick):
    restore("progress.sql", quick.home / "progress.sqlite3")
    return quick


def assert_whole(quick, *options):
    standing = quick.json("progress", "--json", *options)
    holds(standing, STANDING)
    holds({trap["id"]: trap for trap in standing["traps"]}, TRAPS)
    holds(quick.json("progress", "export", *options), EXPORT | {"whiteboard_progress": int})
    challenges = {each["name"]: each for each in quick.json("challenge", "--list", "--json", *options)}
    assert challenges["stop-the-refund"]["standing"] == "solved"


def test_a_store_opens_whole(quick):
    restore("progress.sql", quick.home / "progress-ada.sqlite3")
    assert_whole(quick, "--profile", "ada")


def test_an_export_imports_whole_and_only_once(quick):
    for _ in range(2):
        quick.run("progress", "import", RELEASED / "progress-export.json")
    assert_whole(quick)


def test_an_unfinished_mock_keeps_its_choices(returning):
    returning.run("quiz", "--mock", "--plain", typed="done\n")
    answers = returning.json("progress", "export")["answers"]
    marks = {each["question"]: each["correct"] for each in answers if each["mode"] == "mock"}
    assert marks == {"what-a-subagent-starts-with": True, "let-it-revise": False}


def test_the_story_goes_on_from_its_bookmark(returning):
    def place():
        return returning.json("progress", "export")["kept"]["story.place"]

    before = place()
    holds(before, {"scene": "closing-2", "step": 1})
    with returning.app("story") as terminal:
        terminal.wait_until(lambda: b"\x1b[?1049h" in terminal.drawn)
        terminal.press("\x1b[D")
        terminal.wait_until(lambda: place()["step"] != before["step"])
    holds(place(), {"scene": "closing-2", "step": 0})


def test_a_question_file_keeps_its_history(returning):
    questions = RELEASED / "questions.toml"
    returning.run("quiz", "--plain", "--file", questions, "--seed", 1, typed="1\n1\n")
    holds(returning.json("progress", "--json"), {"first_attempts": {"total": 5}, "repeats": {"total": 2}})
