"""The report, its CSV, the handout and the answer key."""

import csv
import io
import re

import pytest
from click.testing import CliRunner

from tests.bundled import COURSE
from tests.classroom.helpers import cast, make_lesson, make_poll
from whiteboard_tui.classroom.lesson import slides
from whiteboard_tui.classroom.lesson.deck import deck
from whiteboard_tui.classroom.lesson.handout import handout, save_handouts
from whiteboard_tui.classroom.lesson.plan import find_plan
from whiteboard_tui.classroom.report import ClassReport
from whiteboard_tui.cli.main import main
from whiteboard_tui.errors import InputError

pytestmark = pytest.mark.quick


def rows(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


@pytest.fixture
def taught(room):
    room.ask(make_poll("talked-round", traps=("crash-blocks",)))
    cast(room, 1, 1, 0, 0)
    room.vote_again()
    cast(room, 1, 1, 1)
    room.ask(make_poll("caught", traps=("nonzero-blocks",)))
    cast(room, 1, 2, 2, 0)
    room.ask(make_poll("skipped", traps=("async-enforces",)))
    return room


def test_the_report_puts_first_the_trap_that_still_has_the_room(taught):
    found = [list(row.values()) for row in rows(ClassReport(taught, COURSE).traps_csv())]
    assert [[row[0], *row[2:]] for row in found] == [
        ["nonzero-blocks", "1", "4", "25", "25", "yes", "exit-code-one"],
        ["crash-blocks", "1", "4", "50", "75", "no", "guard-crashes"],
    ]
    assert (
        ClassReport(taught, COURSE).headline
        == "2 questions, up to 4 voting: 37% right at first, 50% in the end."
    )


def test_a_missed_question_that_names_no_trap_is_still_marked_to_reteach(room):
    room.ask(make_poll("missed", traps=(), stem="Who pays?").model_copy(update={"scene": "who-pays"}))
    cast(room, 1, 0, 0)
    room.ask(make_poll("known", traps=()))
    cast(room, 1, 1, 1)
    room.ask(make_poll("own", traps=(), stem="Mine?"))
    cast(room, 0, 0, 0)
    point = COURSE.scenes["who-pays"].notes.point
    assert (
        f"Reteach\n   0%  Mine?\n  33%  {point}\n       scene: who-pays\n\nBy"
        in ClassReport(room, COURSE).text()
    )
    assert [row["reteach"] for row in rows(ClassReport(room, COURSE).questions_csv())] == ["yes", "no", "yes"]


def test_each_question_has_a_row_and_no_student_is_named(taught):
    report = ClassReport(taught, COURSE)
    _, caught = rows(report.questions_csv())
    assert (caught["answer"], caught["usual_wrong_answer"], caught["picked_C"]) == (
        "B. It runs",
        "It asks",
        "2",
    )
    written = report.questions_csv() + report.traps_csv() + report.text()
    assert not any(student.name in written for student in taught.students.values())


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)"])
def test_a_teachers_text_is_never_a_formula_in_a_spreadsheet(room, text):
    room.ask(make_poll(id=text, stem=text + ',\n"é"', traps=(text,)))
    cast(room, 0)
    (question,), (trap,) = (
        rows(ClassReport(room, COURSE).questions_csv()),
        rows(ClassReport(room, COURSE).traps_csv()),
    )
    assert {question["id"], question["traps"], trap["trap"], trap["rule"]} == {"'" + text}
    assert question["question"] == f'\'{text},\n"é"'


def test_the_command_line_reports_on_a_saved_class_or_says_there_is_none(taught):
    done = CliRunner().invoke(main, ["present", "report", str(taught.log.path), "--csv", "traps"])
    assert done.stdout_bytes.decode() == ClassReport(taught, COURSE).traps_csv()
    none = CliRunner().invoke(main, ["present", "report"])
    assert (none.exit_code, "any votes yet" in none.output) == (2, True)


@pytest.mark.parametrize("name", COURSE.plans)
def test_the_handout_numbers_every_vote_and_only_the_key_has_the_answers(name):
    lesson = find_plan(name, COURSE)
    polls = [entry.slide.poll for entry in deck(lesson, COURSE) if isinstance(entry.slide, slides.VoteSlide)]
    for key in (False, True):
        page = handout(lesson, COURSE, key=key)
        assert re.findall(r"<b>(\d+)\.</b>", page) == [str(n + 1) for n in range(len(polls))]
        assert page.count('class="mark">✓') == key * sum(poll.pick for poll in polls)


def test_the_handout_escapes_a_teachers_text_and_keeps_back_the_reasons():
    lesson = make_lesson(stem="<script>{{ 7 * 7 }}</script> `a < b`", code="<i>")
    page = handout(lesson, COURSE)
    assert "&lt;script&gt;{{ 7 * 7 }}&lt;/script&gt; <code>a &lt; b</code>" in page
    assert "<pre>&lt;i&gt;</pre>" in page
    assert ("Reason 1" in page, "Reason 1" in handout(lesson, COURSE, key=True)) == (False, True)


def test_saving_overwrites_nothing_and_a_title_cannot_choose_the_folder(tmp_path):
    lesson = make_lesson().model_copy(update={"title": "../Café: one"})
    saved = [path for _ in range(2) for path in save_handouts(lesson, COURSE, tmp_path)]
    names = ["café-one-handout", "café-one-key", "café-one-2-handout", "café-one-2-key"]
    assert saved == [tmp_path / f"{name}.html" for name in names]
    with pytest.raises(InputError, match="cannot save here"):
        save_handouts(lesson, COURSE, saved[0])
