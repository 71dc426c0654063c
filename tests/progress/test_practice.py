import time
from datetime import date, timedelta

import pytest

from tests.bundled import COURSE
from tests.quiz.samples import question
from whiteboard_tui.course.quiz.selection import Topic
from whiteboard_tui.errors import InputError
from whiteboard_tui.progress.advice import next_step
from whiteboard_tui.progress.answer import Answer
from whiteboard_tui.progress.mock import MockExam
from whiteboard_tui.progress.practice import NothingToPractice, Practice
from whiteboard_tui.progress.stats import LearnerStats
from whiteboard_tui.progress.store import Store
from whiteboard_tui.progress.track import choose_track, exam_date, set_exam_date

pytestmark = pytest.mark.quick

TRAP = "crash-blocks"


@pytest.fixture
def store():
    return Store.open()


def answer(asked, right=True, days_ago=0, mode="quick"):
    chosen = asked.answer if right else asked.answer ^ {0, 1, 2} & set(range(len(asked.options)))
    return Answer.to(asked, chosen, mode, time.time() - days_ago * 86_400)


def on_trap(id, right, days_ago, mode="quick", kind=None):
    return answer(question(id, traps=[TRAP], kind=kind), right, days_ago, mode)


def ids(round):
    return [asked.id for asked in round.questions]


@pytest.mark.parametrize(
    ("history", "state"),
    [
        ([], "unseen"),
        ([("a", True, 2), ("b", True, 0)], "mastered"),
        ([("a", True, 2), ("b", True, 0), ("a", True, 0)], "mastered"),
        ([("a", False, 4), ("a", True, 2), ("b", True, 0)], "mastered"),
        ([("a", True, 2), ("a", True, 0)], "shaky"),
        ([("a", True, 0), ("b", True, 0)], "shaky"),
        ([("a", True, 4), ("b", True, 2), ("c", False, 0)], "shaky"),
        ([("a", True, 2), ("b", True, 0, "story")], "shaky"),
        ([("a", True, 2), ("b", True, 0, "cards", "card")], "shaky"),
    ],
)
def test_mastery_takes_different_questions_on_different_days(history, state):
    assert LearnerStats([on_trap(*entry) for entry in history], COURSE.traps).traps[TRAP].state == state


def test_first_attempts_count_apart_from_repeats_and_the_trend_is_by_day():
    history = [
        ("a", False, 2),
        ("a", True, 2),
        ("b", True, 0),
        ("a", True, 0),
        ("c", False, 0, "cards", "card"),
    ]
    stats = LearnerStats([on_trap(*entry) for entry in [*history, ("s", False, 0, "story")]], COURSE.traps)
    assert stats.tallies == {
        "first_attempts": (1, 2),
        "repeats": (2, 2),
        "cards": (0, 1),
        "predictions": (0, 0),
    }
    assert list(stats.trend.values()) == [(1, 2), (2, 3)]


@pytest.mark.parametrize("mode", ["quick", "cards", "mock"])
def test_a_seed_gives_the_same_quiz_whatever_was_seen(store, mode):
    before = Practice(mode, seed=7).round(COURSE, store).questions
    store.save(map(answer, before))
    assert Practice(mode, seed=7).round(COURSE, store).questions == before
    assert {q.id for q in before}.isdisjoint(ids(Practice(mode).round(COURSE, store)))


def test_filters_hold_for_questions_and_cards(store):
    guide = Practice(topic=Topic(chapters=(5,), track="exam guide")).round(COURSE, store).questions
    assert {(q.chapter, q.track) for q in guide} == {(5, "exam guide")}
    cards = Practice("cards", Topic(traps=(TRAP,))).round(COURSE, store).questions
    assert {(q.kind, q.traps) for q in cards} == {("card", (TRAP,))}


def test_weak_spots_are_the_traps_that_caught_the_learner(store):
    with pytest.raises(NothingToPractice):
        Practice(weak=True).round(COURSE, store)
    store.save([on_trap("a", False, 0), answer(question("b", traps=["nonzero-blocks"]))])
    drawn = Practice(weak=True).round(COURSE, store).questions
    assert len(drawn) >= 3 and all(TRAP in q.traps for q in drawn)


def test_review_brings_back_misses_at_once_and_the_rest_when_due(store):
    missed, old, fresh = COURSE.questions[:3]
    store.save(
        [
            answer(missed, right=False),
            answer(old, days_ago=30),
            answer(fresh),
            answer(question("removed"), False),
        ]
    )
    assert ids(Practice("review").round(COURSE, store)) == [old.id, missed.id]
    store.save([answer(missed), answer(old)])
    with pytest.raises(NothingToPractice, match=f"next review is on {date.today() + timedelta(1)}"):
        Practice("review").round(COURSE, store)


def test_an_exam_date_brings_reviews_forward(store):
    store.save(answer(COURSE.questions[0], days_ago=days) for days in (40, 30, 10))
    with pytest.raises(NothingToPractice):
        Practice("review").round(COURSE, store)
    set_exam_date(store, str(date.today() + timedelta(4)))
    assert len(Practice("review").round(COURSE, store).questions) == 1
    for bad in ("01/02/2030", "2001-01-01"):
        with pytest.raises(InputError):
            set_exam_date(store, bad)
    assert exam_date(store) == date.today() + timedelta(4)


def test_two_files_that_use_the_same_id_share_no_history(store):
    week1, week2 = (Practice("review", own=(question("q1"),), source=name) for name in ("week1", "week2"))
    [asked] = Practice(own=week1.own, source="week1").round(COURSE, store).questions
    store.save([answer(asked, right=False)])
    assert ids(week1.round(COURSE, store)) == ["week1/q1"]
    with pytest.raises(NothingToPractice):
        week2.round(COURSE, store)


def test_a_mock_keeps_the_exams_pace_and_survives_a_restart(store):
    mock = MockExam.start(COURSE, store, Practice("mock"))
    assert (len(mock.state.questions), mock.state.seconds_left) == (15, 1800)
    mock.choose(0, mock.question.answer)
    mock.go(4)
    mock.flag()
    resumed = MockExam.resume(Store.open())
    assert resumed.state == mock.state and resumed.state.flagged == {4} and resumed.seconds_left < 1800
    assert store.answers() == []


def test_a_mock_handed_in_from_two_windows_counts_once(store):
    mock = MockExam.start(COURSE, store, Practice("mock", count=3))
    mock.choose(0, mock.question.answer)
    other = MockExam.resume(Store.open())
    assert mock.finish().score == (1, 3)
    other.save()
    assert MockExam.resume(store) is None
    other.finish()
    assert len(store.answers()) == 1


def test_no_answer_counts_after_the_time_is_up(store):
    MockExam.start(COURSE, store, Practice("mock", count=1))
    store.set("mock", store.get("mock") | {"seconds_left": 0})
    mock = MockExam.resume(store)
    mock.choose(0, mock.question.answer)
    assert mock.finish().score == (0, 1)


def test_the_next_step_follows_the_learner(store):
    assert next_step(COURSE, store).command == "whiteboard story"
    store.save([on_trap("a", False, 0, "story")])
    assert next_step(COURSE, store).command == "whiteboard quiz --weak"
    store.save([on_trap("b", True, 0)])
    assert "--task 1.1" in next_step(COURSE, store).command
    choose_track(store, "in practice")
    assert next_step(COURSE, store).command.startswith("whiteboard quiz --chapter")
    store.save([answer(COURSE.questions[0], right=False)])
    assert next_step(COURSE, store).text == "Review 1 question due today"
    MockExam.start(COURSE, store, Practice("mock"))
    assert next_step(COURSE, store).text.startswith("Finish your mock: 0 of 15")
