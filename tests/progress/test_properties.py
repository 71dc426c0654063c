"""What must hold for any history, however it was made."""

from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.bundled import COURSE
from tests.quiz.samples import banks, question
from whiteboard_tui.progress import transfer
from whiteboard_tui.progress.answer import Answer
from whiteboard_tui.progress.mock import MockExam
from whiteboard_tui.progress.practice import Practice
from whiteboard_tui.progress.stats import LearnerStats
from whiteboard_tui.progress.store import Store

pytestmark = pytest.mark.quick

TRAP = "crash-blocks"
NOON = 1_780_000_000

histories = st.lists(st.tuples(st.integers(0, 3), st.sampled_from("abc"), st.booleans()), max_size=12).map(
    lambda rows: sorted(rows, key=lambda row: row[0])
)
on_disk = settings(max_examples=20)


def standing_after(history):
    return LearnerStats(
        [
            Answer.to(question(id, traps=[TRAP]), [0 if right else 1], "quick", NOON + day * 86_400)
            for day, id, right in history
        ],
        COURSE.traps,
    )


def picks(asked):
    return st.frozensets(st.integers(0, len(asked.options) - 1), max_size=asked.pick)


@settings(max_examples=300)
@given(histories)
def test_mastery_is_two_questions_on_two_days_with_no_miss_since(history):
    last_miss = max((n for n, (_, _, right) in enumerate(history) if not right), default=-1)
    pairs = combinations(history[last_miss + 1 :], 2)
    mastered = any(first[0] != second[0] and first[1] != second[1] for first, second in pairs)
    expected = "mastered" if mastered else "shaky" if history else "unseen"
    assert standing_after(history).traps[TRAP].state == expected


@given(histories)
def test_each_answer_is_a_first_attempt_or_a_repeat_and_is_in_the_trend(history):
    stats = standing_after(history)
    firsts = {id: right for _, id, right in reversed(history)}
    right = sum(right for _, _, right in history)
    assert stats.tallies["first_attempts"] == (sum(firsts.values()), len(firsts))
    assert stats.tallies["repeats"] == (right - sum(firsts.values()), len(history) - len(firsts))
    assert sum(day.right for day in stats.trend.values()) == right


@on_disk
@given(banks, st.data())
def test_progress_survives_an_export_and_any_number_of_imports(bank, data):
    with TemporaryDirectory() as folder:
        here, there, file = Store(Path(folder, "a")), Store(Path(folder, "b")), Path(folder, "file")
        for asked in Practice(own=tuple(bank), source="week 3", seed=1).round(COURSE, here).questions:
            here.record(asked, data.draw(picks(asked)), "quick")
        transfer.export_to(here, file)
        assert [transfer.import_from(store, file) for store in (there, there, here)] == [len(bank), 0, 0]
        assert there.answers() == here.answers()


@on_disk
@given(banks, st.data())
def test_a_mock_scores_the_last_choices_however_often_it_is_restarted(bank, data):
    with TemporaryDirectory() as folder:
        path = Path(folder, "store")
        asked = MockExam.start(COURSE, Store(path), Practice("mock", own=tuple(bank), seed=1)).state.questions
        last = {}
        for position in data.draw(st.lists(st.integers(0, len(asked) - 1), max_size=4)):
            last[position] = data.draw(st.just(asked[position].answer) | picks(asked[position]))
            MockExam.resume(Store(path)).choose(position, last[position])
        report = MockExam.resume(Store(path)).finish()
        assert report.questions == asked
        assert report.score == (sum(chosen == asked[n].answer for n, chosen in last.items()), len(asked))
        assert len(Store(path).answers()) == sum(map(bool, last.values()))
