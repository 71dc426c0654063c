"""`whiteboard present collect`, and the commands that lead to it."""

import csv
import io
import json
import re
import shutil

import pytest

from tests.bundled import COURSE
from tests.classroom.homework.helpers import HOMEWORK, QUESTIONS, hand_in, whiteboard
from whiteboard_tui.classroom.homework import inbox
from whiteboard_tui.classroom.homework.homework import Homework
from whiteboard_tui.classroom.homework.page import homework_in
from whiteboard_tui.classroom.homework.recognition import remember
from whiteboard_tui.course.quiz.selection import Topic
from whiteboard_tui.progress.practice import Practice
from whiteboard_tui.progress.store import Store

pytestmark = pytest.mark.quick

OTHER = Homework.of("Week 2", QUESTIONS[:1], QUESTIONS)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (folder := tmp_path / "work").mkdir()
    monkeypatch.chdir(folder)
    rows = "".join(f"What is {n} + {n}?,{2 * n},many,none,A\n" for n in range(1, 7))
    (folder / "mine.csv").write_text(f"question,option A,option B,option C,answer\n{rows}")
    return folder


def collect(*arguments, input=""):
    return whiteboard("present", "collect", *arguments, input=input)


def collected(*arguments, input=""):
    result = collect(*arguments, "--json", input=input)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def export(*filters):
    result = whiteboard("quiz", "export", "--format", "html", "--no-runs", *filters)
    assert result.exit_code == 0, result.stderr
    return result


def chat():
    ana, cy = hand_in("Ana", "+++").line, hand_in("Cy", "+++").line
    lines = [
        "09:00 Teacher: paste your WB1- line here",
        f"09:01 Ana: {ana}",
        f"09:02 李明: done! {hand_in('李明', '-+-').line}",
        f"09:03 Cy: {cy[:-9]}",
        f"09:04 Di: {hand_in('Di', '+', OTHER).line}",
        f"> {ana}",
        f"09:06 {hand_in('=cmd|1', '--+').line}",
        f"09:07 {hand_in('=CMD|1', '+  ').line}",
        f"09:08 {hand_in('Bo', '+  ').line}",
    ]
    remember(HOMEWORK)
    return "\n".join(lines)


def test_a_pasted_chat_shows_who_is_stuck_and_what_was_not_counted():
    report = collected(input=chat())
    scores = [(s["name"], s["right"], s["answered"]) for s in report["students"]]
    assert scores == [("=cmd|1", 1, 3), ("Ana", 3, 3), ("Bo", 1, 1), ("李明", 1, 3)]
    assert [(t["id"], t["right"], t["answered"], t["missed_by"]) for t in report["traps"]] == [
        ("crash-blocks", 4, 7, ["=cmd|1", "李明"]),
        ("nonzero-blocks", 2, 3, ["=cmd|1"]),
    ]
    assert report["students"][3]["tasks"] == {
        "1.4": {"right": 1, "answered": 1},
        "1.5": {"right": 0, "answered": 1},
    }
    places = {int(each["place"].split()[-1]): each["reason"] for each in report["not_counted"]}
    assert places == {4: "damaged", 5: "other_quiz", 6: "duplicate", 8: "duplicate"}


def test_the_text_names_rules_students_and_places(folder):
    (folder / "chat.txt").write_text(chat(), encoding="utf-16")
    text = " ".join(collect("chat.txt").stdout.split())
    assert "not for grades" in text and "Bo (2 not answered)" in text
    assert f"{COURSE.traps.rule('nonzero-blocks')} Missed by =cmd|1" in text
    assert "nine: What about nine? Missed by 李明" in text
    assert 'Damaged chat.txt, line 4: "09:03 Cy: WB1-' in text


def test_csv_holds_no_formula_and_keeps_every_script():
    def rows(sheet):
        result = collect("--csv", sheet, input=chat())
        assert "line 4" in result.stderr
        return list(csv.reader(io.StringIO(result.stdout_bytes.decode("utf-8-sig"))))

    header, formula, _, bo, li = rows("students")
    assert header[5:] == ["task 1.4", "task 1.5", "trap crash-blocks", "trap nonzero-blocks"]
    assert formula[0] == "'=cmd|1" and bo[5:] == ["", "100", "100", ""]
    assert li == ["李明", "1", "3", "3", "33", "100", "0", "50", "100"]
    for sheet in ("traps", "tasks", "questions"):
        assert rows(sheet)[0][4:] == ["'=cmd|1", "Ana", "Bo", "李明"]


def test_a_folder_is_read_with_its_subfolders_and_the_later_download_counts(folder):
    remember(HOMEWORK)
    (folder / "in" / "bo").mkdir(parents=True)
    hand_in("Bo", "---").save("Week 1", folder / "in" / "bo")
    (folder / "in" / "ana.txt").write_text(hand_in("Ana", "---").line)
    (folder / "in" / "ana (1).txt").write_text(hand_in("ANA", "++-").line)
    (folder / "in" / "photo.png").write_bytes(b"\x89PNG\0\0")
    (folder / "in" / "empty.txt").touch()
    report = collected("in", "in/ana.txt")
    assert [(s["name"], s["right"]) for s in report["students"]] == [("ANA", 2), ("Bo", 0)]
    assert [each["reason"] for each in report["not_counted"]] == ["unread", "unread", "duplicate"]


@pytest.mark.parametrize(
    "filters", ["--chapter 4", "--cards -n 4", "--task 1.5 --track exam-guide -n 6 --seed 9"]
)
def test_a_quiz_from_the_bank_is_recognized_from_one_line(filters, whiteboard_home):
    homework = homework_in(export(*filters.split()).stdout)
    shutil.rmtree(whiteboard_home)
    total = len(homework.questions)
    report = collected(input=hand_in("Ana", "-" + "+" * (total - 1), homework).line)
    assert report["quiz"]["id"] == homework.id and report["students"][0]["right"] == total - 1
    assert report["questions"][0]["id"] == homework.questions[0].id


def test_a_teachers_quiz_is_recognized_from_its_export_its_page_or_its_file(folder, whiteboard_home):
    export("--file", "mine.csv", "-n", 3, "--seed", 2, "--to", "page.html")
    line = hand_in("Ana", "++-", homework_in((folder / "page.html").read_text("utf-8"))).line
    remembered = collected(input=line)
    assert remembered["students"][0]["right"] == 2
    shutil.rmtree(whiteboard_home)
    unknown = collect(input=line)
    assert unknown.exit_code == 2 and "--quiz" in unknown.stderr
    for arguments in (["-", "page.html"], ["--quiz", "page.html"], ["--file", "mine.csv"]):
        assert collected(*arguments, input=line) == remembered


def test_an_id_chooses_the_other_quiz():
    remember(OTHER)
    assert [s["name"] for s in collected("--quiz", OTHER.id.lower(), input=chat())["students"]] == ["Di"]


def test_nothing_to_count_is_an_error_that_names_the_damage():
    result = collect(input=hand_in("Ana", "+++").line[:-1])
    assert result.exit_code == 2 and "standard input, line 1" in result.stderr


def test_input_past_a_limit_is_refused(folder):
    for number in range(inbox.MAX_FILES):
        (folder / str(number)).touch()
    assert "5,000 files" in collect(".").stderr
    assert "5,000 hand-ins" in collect(input="WB1-ABC\n" * (inbox.MAX_HAND_INS + 1)).stderr
    assert "20,000,000 bytes" in collect(input="x" * (inbox.MAX_BYTES + 1)).stderr


@pytest.mark.parametrize("filters", ["--file mine.csv", "--file mine.csv -n 2", "--chapter 2 -n 3 --seed 4"])
def test_the_plain_quiz_hands_in_the_quiz_of_the_page(filters, folder):
    homework = homework_in(export(*filters.split()).stdout)
    answers = "1\n1 2\n" * len(homework.questions)
    taken = whiteboard(
        "quiz", "--plain", "--hand-in", "--name", "Zoë", *filters.split(), input=answers
    ).stdout
    (saved,) = folder.glob("hand-in-zoë-*.txt")
    report = collected(saved)
    assert saved.read_text("utf-8").split()[-1] in taken and report["quiz"]["id"] == homework.id
    assert f"You scored {report['students'][0]['right']} of {len(homework.questions)}" in taken


def test_a_students_exam_date_does_not_narrow_the_homework():
    homework = homework_in(export("--chapter", 2).stdout)
    whiteboard("quiz", "--exam-date", "2999-01-01")
    assert "Your track is" in whiteboard("quiz", "--plain", "--chapter", 2).stdout
    taken = whiteboard(
        "quiz", "--plain", "--hand-in", "--name", "Bo", "--chapter", 2, input="1\n1 2\n"
    ).stdout
    assert f"WB1-{homework.id}-" in taken


def test_the_plain_quiz_asks_for_a_name_and_hands_in_a_part():
    taken = whiteboard("quiz", "--plain", "--hand-in", "--file", "mine.csv", input="1\nq\n\nAna Q\n").stdout
    (student,) = collected("--file", "mine.csv", input=taken)["students"]
    assert (student["name"], student["answered"]) == ("Ana Q", 1)


def test_an_export_draws_the_questions_of_the_quiz_with_that_seed():
    asked = Practice(topic=Topic(chapters=(4,)), count=3, seed=8).round(COURSE, Store.open()).questions
    exported = json.loads(whiteboard("quiz", "export", "--chapter", 4, "-n", 3, "--seed", 8).stdout)
    assert {each["id"] for each in exported} == {each.id for each in asked}


def test_an_export_can_take_a_learners_weak_spots():
    missed = next(each for each in COURSE.questions if each.traps and each.pick == 1)
    Store.open("ana").record(missed, frozenset(range(2)) - missed.answer, "quick")
    questions = homework_in(export("--weak", "--profile", "ana").stdout).questions
    assert all(set(each.traps) & set(missed.traps) for each in questions)


def test_an_export_says_what_it_is_for_and_what_it_left_out():
    result = export("--chapter", 4)
    assert "not for grades" in result.stderr and "not for grades" in result.stdout
    assert re.search(r"Left out the run of \d+ questions", result.stderr)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("quiz --hand-in --weak --plain", "does not go with"),
        ("quiz --name Ana --plain", "needs --hand-in"),
        ("quiz --hand-in --name . --plain", "Type your name"),
        ("quiz export --no-runs", "need --format html"),
        ("quiz export --format html --file mine.csv --to mine.csv", "would replace"),
        ("quiz export --format html --to no/page.html", "a folder that exists"),
    ],
)
def test_options_that_cannot_work_are_refused_at_once(arguments, message):
    result = whiteboard(*arguments.split())
    assert result.exit_code == 2 and message in result.stderr
