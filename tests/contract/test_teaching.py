"""A teacher's files, a saved class and the routes that phones use."""

import csv
import io
import sqlite3
import time
from contextlib import closing

from tests.contract.support import RELEASED, Each, Maybe, Phone, free_port, holds, lacking, restore

CLASS = "classes/2026-12-27-120000-000000.class"
CODE, INVITATION, COOKIE = "FVNQH", "PXKVGGKXDFMVTK", "whiteboard-seat=PBpxbnRCVm4H--H8mLCUqA"
NO_SUCH_PROCESS = 2**30
VIEW = {"name": str, "right": int, "answered": int, "finished": False, "review": Each(str)}
QUESTION = {
    "number": 4,
    "round": 1,
    "stem": "Which event can stop a refund?",
    "code": "",
    "options": ["PostToolUse", "PreToolUse"],
    "pick": 1,
    "open": True,
    "seconds": Maybe(float),
    "vote": None,
    "standing": None,
}


def rows(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def export(quick, name, *options):
    return quick.run("quiz", "export", "--file", RELEASED / name, *options)


def test_a_toml_question_file(quick):
    found = quick.json("quiz", "export", "--file", RELEASED / "questions.toml")
    first = {
        "id": "exit-code",
        "stem": "A command hook objects to a refund and exits 1. What happens?",
        "options": [
            {"text": "It is paid.", "correct": True, "why": "Exit 1 does not block."},
            {"text": "It is blocked.", "correct": False, "why": "That takes exit 2."},
        ],
        "code": "exit 1",
        "language": "bash",
        "chapter": 4,
        "task": "1.5",
        "track": "in practice",
        "traps": ["nonzero-blocks"],
        "kind": "behaviour",
        "claim": {"setup": "refund-limit", "set": {"hook": "command"}, "expect": {"refunded": 2000}},
        "also": [{"setup": "refund-limit", "by": "runtime", "expect": {"refunded": 0}}],
    }
    second = {"id": "where-the-limit-goes", "kind": "design", "fix": "hook"}
    holds(found, [first, second, {"id": "card/exit-one-blocks", "kind": "card"}])


def test_a_csv_question_file(quick):
    found = quick.json("quiz", "export", "--file", RELEASED / "questions.csv")
    keys = {each["id"]: [option["correct"] for option in each["options"]] for each in found}
    assert keys == {"blocks": [False, True, False], "handoff": [True, False, True]}
    assert found[0]["options"][1]["why"] == "The others do not block."


def test_exports_for_other_tools(quick):
    row = rows(export(quick, "questions.toml", "--format", "csv"))[0]
    holds(row, {"id": "exit-code", "correct": "A", "option A": "It is paid.", "why B": "That takes exit 2."})
    columns = "stem code language chapter task track traps kind fix claim also"
    assert lacking(columns.split(), row) == []
    assert "::exit-code::" in export(quick, "questions.toml", "--format", "gift")
    anki = export(quick, "questions.toml", "--format", "anki")
    assert lacking(["#deck:Whiteboard", "#notetype:Basic"], anki.splitlines()) == []
    assert "trap::nonzero-blocks" in anki


def test_a_plan_opens_whole(quick):
    outline = quick.run("present", "outline", RELEASED / "plan.toml")
    parts = ["Hooks for the platform team", "Opening", "Ours", "who-pays", "closing-2", "From the bank"]
    assert [each for each in [*parts, "broken-gift", "Last cards"] if each not in outline] == []
    quick.run("present", "handout", RELEASED / "plan.toml", "--to", quick.folder / "papers")
    papers = [path.read_text("utf-8") for path in (quick.folder / "papers").glob("*.html")]
    assert sum("Which event can stop a refund?" in paper for paper in papers) >= 2


def test_a_saved_class_keeps_its_votes(quick):
    path = restore("class.sql", quick.home / CLASS)
    assert "Hooks for the platform team" in quick.run("present", "report")

    columns = (
        "number id traps voters first_right_percent final_right_percent rounds reteach picked_A picked_B"
    )
    questions = rows(quick.run("present", "report", path, "--csv", "questions"))
    assert [[row[column] for column in columns.split()] for row in questions] == [
        ["1", "broken-gift/2", "", "3", "66", "33", "2", "yes", "2", "1"],
        ["2", "broken-gift/3", "", "3", "0", "0", "1", "yes", "1", "2"],
        ["3", "exit-code", "nonzero-blocks", "3", "66", "33", "2", "yes", "2", "1"],
        ["4", "where-the-limit-goes", "post-can-stop", "1", "100", "100", "1", "no", "0", "1"],
    ]
    holds(questions[0], {"question": str, "answer": str, "usual_wrong_answer": str, "scene": "broken-gift"})

    columns = "trap questions votes first_right_percent final_right_percent reteach"
    traps = rows(quick.run("present", "report", path, "--csv", "traps"))
    assert [[row[column] for column in columns.split()] for row in traps] == [
        ["nonzero-blocks", "1", "3", "66", "33", "yes"],
        ["post-can-stop", "1", "1", "100", "100", "no"],
    ]
    holds(traps, Each({"rule": str, "scene": str}))


def interrupt_just_now(path, port):
    """Only a recent class whose app has gone can resume, and it returns to its old port."""
    update = "UPDATE events SET event = json_set(event, ?, ?) WHERE json_extract(event, '$.kind') = ?"
    changes = [("$.at", time.time(), "opened"), ("$.pid", NO_SUCH_PROCESS, "opened")]
    with closing(sqlite3.connect(path)) as database, database:
        database.executemany(update, [*changes, ("$.port", port, "listening")])


def test_a_saved_class_resumes_and_phones_vote(quick):
    port = free_port()
    interrupt_just_now(restore("class.sql", quick.home / CLASS), port)
    seated, late = Phone(port, COOKIE), Phone(port)
    with quick.app("present", "--phones", "--port", port) as terminal:
        terminal.wait_until(lambda: late.status("/") == 200)
        terminal.press("\r")
        terminal.wait_until(lambda: QUESTION["stem"].encode() in terminal.drawn)

        kept = {"name": "Patient Badger", "right": 0, "answered": 3}
        holds(seated.view(), VIEW | kept | {"question": QUESTION | {"vote": [1], "standing": [1]}})

        assert late.status("/events") == 401
        assert late.status("/join", {"code": "WRONG"}) == 403
        holds(late.post("/join", {"code": CODE}), VIEW | {"question": QUESTION})
        holds(Phone(port).post("/join", {"code": INVITATION}), VIEW)
        assert late.status("/vote", {"question": 3, "choice": [1]}) == 409
        view = late.post("/vote", {"question": 4, "choice": [1]})
        holds(view, VIEW | {"question": QUESTION | {"vote": [1], "standing": [1]}})
        assert "key" not in view["question"]

        terminal.press("a")
        terminal.wait_until(lambda: not late.view()["question"]["open"])
        holds(late.view(), {"right": 1, "answered": 1, "question": {"key": [1], "reasons": Each(str)}})
