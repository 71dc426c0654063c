"""The full mock, the map, the next step and the Exam soon plan, on a made-up exam bank."""

import json
import time
from datetime import date, timedelta

import pytest
from click.testing import CliRunner

from tests.quiz.exam_bank import BANK, EXAM_COURSE
from whiteboard_tui.cli.progress.command import progress
from whiteboard_tui.cli.quiz.command import quiz
from whiteboard_tui.course.course import Course
from whiteboard_tui.course.quiz.files import read_quiz
from whiteboard_tui.course.quiz.round import SCORE_NOTICE
from whiteboard_tui.course.quiz.selection import Topic
from whiteboard_tui.course.quiz.tasks import domain_of
from whiteboard_tui.course.time_plan import diagnostic_tasks, plan_time
from whiteboard_tui.progress.advice import next_step
from whiteboard_tui.progress.answer import Answer
from whiteboard_tui.progress.exam_map import ExamMap
from whiteboard_tui.progress.mock import MockExam
from whiteboard_tui.progress.practice import Practice
from whiteboard_tui.progress.short_path import DIAGNOSTIC, FRESH, ShortPath, set_minutes
from whiteboard_tui.progress.store import Store
from whiteboard_tui.progress.track import set_exam_date

pytestmark = pytest.mark.quick

TASKS = EXAM_COURSE.tasks


def run(command, arguments, *lines):
    return CliRunner().invoke(
        command, arguments.split(), input="".join(f"{x}\n" for x in lines), obj=EXAM_COURSE
    )


def picks(question, right):
    return sorted(range(len(question.options)), key=lambda n: (n in question.answer) != right)[
        : question.pick
    ]


def answer(question, right, mode="quick", days_ago=0):
    return Answer.to(question, picks(question, right), mode, time.time() - days_ago * 86_400)


def on(task):
    return next(question for question in BANK if question.task == task)


def test_a_plain_exam_briefs_resumes_and_reports_by_domain_beside_an_unfinished_short_mock():
    run(quiz, "--mock --plain", "q")
    paused = run(quiz, "--exam --plain", "q").stdout
    assert "0 of 60 answered" in paused and "quiz --exam` resumes" in paused
    mock = MockExam.resume(Store.open(), "exam")
    assert 119 * 60 < mock.seconds_left <= 120 * 60
    asked = mock.state.questions
    typed = [" ".join(str(n + 1) for n in picks(q, q.domain != 5)) for q in asked]
    shown = run(quiz, "--exam --plain", *typed[:2], "v", *typed[2:], "done").stdout
    briefs = [shown.count(each.brief) for each in TASKS.scenarios.values()]
    assert sorted(briefs) == [0, 0, 1, 1, 1, 2]
    assert "You scored 51 of 60 (85%)" in shown and "0 of 9 (0%): Domain 5" in shown and "By task:" in shown
    assert "[urgent]" in shown and "[overnight]" in shown and "Remember: Rule" in shown
    assert MockExam.resume(Store.open()) and not MockExam.resume(Store.open(), "exam")
    report = json.loads(run(progress, "--json").stdout)
    assert [(d["right"], d["total"]) for d in report["domains"]] == [
        (16, 16),
        (11, 11),
        (12, 12),
        (12, 12),
        (0, 9),
    ]
    assert len(report["tasks"]) == 30 and report["due"] == 9
    assert "[urgent]" in run(quiz, "--review --plain", *["1", "1 2"] * 9).stdout


def test_questions_left_blank_do_not_return_in_the_next_sittings():
    store = Store.open()
    rounds = [MockExam.start(EXAM_COURSE, store, Practice("exam")).finish() for _ in range(4)]
    assert len({question.id for round in rounds for question in round.questions}) == 240


@pytest.mark.parametrize("other", ["--mock", "--domain 1", "-n 5", "--host", "--hand-in"])
def test_the_exam_takes_no_topic_or_length(other):
    assert run(quiz, f"--exam --plain {other}").exit_code == 2


def test_filters_and_exports_reach_the_exam_questions(tmp_path):
    found = json.loads(run(quiz, "export --domain 3 --scenario 4").stdout)
    assert len(found) == 8 and {question["scenario"] for question in found} == {4}
    assert json.loads(run(quiz, "export --chapter 1").stdout)[0]["scenario"] is None
    assert "no domain '6'" in str(run(quiz, "export --domain 6").exception)
    run(quiz, f"export --task 3.3 --format csv --to {tmp_path / 'a.csv'}")
    assert read_quiz(tmp_path / "a.csv", EXAM_COURSE) == tuple(q for q in BANK if q.task == "3.3")
    assert on("3.3").rule in run(quiz, "export --task 3.3 --format html --no-runs").stdout
    assert run(quiz, "export --format html --no-runs").exit_code == 0


def test_the_story_quizzes_and_their_next_step_never_read_the_exam_questions():
    course, store = Course(), Store.open()
    for practice in (Practice("mock"), Practice("cards"), Practice(topic=Topic(chapters=(2,)))):
        store.save([answer(practice.round(course, store).questions[0], False)])
    next_step(course, store)
    assert "exam_questions" not in vars(course)


@pytest.mark.parametrize("mode", ["", "--mock"])
def test_a_teachers_quiz_says_nothing_of_the_exam(tmp_path, mode):
    (tmp_path / "own.csv").write_text("question,A,B,correct,scenario,rule\nWhy?,x,y,A,A shop,Mine\n")
    shown = run(quiz, f"--plain {mode} --file {tmp_path / 'own.csv'}", "1", "done").stdout
    assert "You scored" in shown and SCORE_NOTICE not in shown


def test_need_follows_weight_then_weakness_and_a_miss_raises_its_domain():
    assert next(iter(ExamMap([], TASKS).needs)) == "1.1"
    needs = list(ExamMap([answer(on("4.5"), False), answer(on("1.1"), True)], TASKS).needs)
    assert needs[0] == "4.5" and {domain_of(task) for task in needs[:6]} == {4} and needs[-1] == "1.1"


@pytest.mark.parametrize(
    ("days", "wanted"), [(1, "story --exam-soon"), (10, "quiz --exam"), (40, "--task 2.1")]
)
def test_the_next_step_depends_on_the_days_left(days, wanted):
    store = Store.open()
    set_exam_date(store, str(date.today() + timedelta(days)))
    assert next_step(EXAM_COURSE, store).command == "whiteboard story"
    store.save([answer(on("1.1"), True)])
    assert next_step(EXAM_COURSE, store).command.endswith(wanted)


@pytest.mark.parametrize("minutes", [20, 40, 60, 120, 240, 480])
def test_a_plan_fills_the_time_and_gives_its_first_lab_to_the_greatest_need(minutes):
    diagnostic = diagnostic_tasks(minutes, TASKS, "seed")
    assert {domain_of(task) for task in diagnostic} == set(TASKS.domains)
    needs = ExamMap([answer(on("4.5"), False)], TASKS).needs
    plan = plan_time(minutes, diagnostic, needs, dict.fromkeys("abcdefgh", 3.0), dict.fromkeys(TASKS, 6.0))
    assert minutes - 1.5 <= plan.minutes <= minutes
    assert plan.labs[:1] == ["4.5"] * (minutes > 20) and plan.mock == (minutes == 480)
    assert (plan.tasks == TASKS.keys()) == (minutes >= 240) or minutes == 120


def test_the_diagnostic_shapes_the_plan_and_following_the_plan_does_not():
    store = Store.open()
    set_minutes(store, 60)
    asked = ShortPath(EXAM_COURSE, store).questions(DIAGNOSTIC)
    store.save(answer(question, question.domain != 4, DIAGNOSTIC) for question in asked)
    path = ShortPath(EXAM_COURSE, store)
    assert not path.remaining(DIAGNOSTIC) and {domain_of(task) for task in path.plan.questions[:4]} == {4}
    fresh = path.questions(FRESH)
    assert {q.id for q in asked}.isdisjoint(q.id for q in fresh)
    store.save(answer(question, False, FRESH) for question in fresh[:3])
    later = ShortPath(EXAM_COURSE, store)
    assert later.plan == path.plan and later.remaining(FRESH) == path.plan.questions[3:]
    assert fresh[0].rule in later.sheet().missed and len(later.sheet().by_task) == 30
