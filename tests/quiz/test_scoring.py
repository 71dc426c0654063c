from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.quiz.samples import banks, question, questions
from whiteboard_tui.course.quiz.round import QuizRound, Score
from whiteboard_tui.course.quiz.schedule import MAX_INTERVAL_DAYS, next_review
from whiteboard_tui.course.quiz.selection import Topic, draw
from whiteboard_tui.errors import InputError

pytestmark = pytest.mark.quick

DAY = date(2027, 3, 1)


@given(questions(), st.integers(), st.data())
def test_shuffling_never_changes_which_texts_are_right(asked, seed, data):
    texts = data.draw(st.sets(st.sampled_from([option.text for option in asked.options])))
    shuffled = asked.shuffled(seed)
    chosen = [n for n, option in enumerate(shuffled.options) if option.text in texts]
    assert shuffled.is_right(chosen) == (texts == {option.text for option in asked.options if option.correct})


def test_the_right_option_lands_in_every_position_about_equally():
    positions = [min(question().shuffled(seed).answer) for seed in range(400)]
    assert all(70 < positions.count(position) < 130 for position in range(4))


@given(banks, st.data())
def test_every_tally_of_a_round_counts_the_answers_given(bank, data):
    right = [data.draw(st.booleans()) for _ in bank]
    chosen = {n: q.answer if right[n] else q.answer ^ {0} for n, q in enumerate(bank)}
    round = QuizRound("", bank, "quick", chosen)
    assert round.score == (sum(right), len(bank))
    assert [miss.number for miss in round.misses] == [n + 1 for n, flag in enumerate(right) if not flag]
    assert set(round.by_trap) == {trap for q in bank for trap in q.traps}
    for trap, tally in round.by_trap.items():
        results = [flag for q, flag in zip(bank, right, strict=True) if trap in q.traps]
        assert tally == (sum(results), len(results))
    assert sum(tally.total for tally in round.by_task.values()) == sum(q.task is not None for q in bank)


@pytest.mark.parametrize(
    ("right", "total", "percent"),
    [(0, 3, 0), (2, 3, 67), (1, 8, 13), (999, 1000, 99), (1, 1000, 1), (4, 4, 100)],
)
def test_a_percentage_never_rounds_to_a_perfect_or_an_empty_score(right, total, percent):
    assert Score(right, total).percent == percent


def test_a_draw_depends_on_the_seed_and_not_on_the_order_of_the_pool():
    pool = [question(f"q{n}") for n in range(20)]
    assert draw(pool, 5, 1) == draw(pool[::-1], 5, 1) != draw(pool, 5, 2)


def test_a_draw_gives_each_trap_a_turn_before_any_gets_a_second():
    pool = [question(f"{trap}{n}", traps=[trap]) for trap in "abcd" for n in range(5)]
    for seed in range(10):
        assert sorted(q.traps[0] for q in draw(pool, 4, seed)) == list("abcd")


def test_a_topic_needs_every_field_and_any_value():
    pool = [question(f"{c}/{t}", chapter=c, task=t) for c in (1, 2, 3) for t in ("1.4", "1.5")]
    assert [q.id for q in Topic(chapters=(1, 3), tasks=("1.5",)).narrow(pool)] == ["1/1.5", "3/1.5"]
    with pytest.raises(InputError, match=r"no task '9.9'.*1.4, 1.5"):
        Topic(tasks=("9.9",)).narrow(pool)
    with pytest.raises(InputError, match="wider topic"):
        Topic(track="exam guide").narrow(pool)


def intervals(results, exam=None):
    """The gaps for a learner who answers on each due day."""
    history, day, gaps = {}, DAY, []
    for result in results:
        history[day] = result
        gaps.append((next_review(history, exam) - day).days)
        day += timedelta(gaps[-1])
    return gaps


def test_intervals_grow_up_to_the_cap_and_fall_after_a_miss():
    *growing, after_a_miss = intervals([True] * 4 + [False])
    assert growing == sorted(growing) and growing[0] < growing[-1] == MAX_INTERVAL_DAYS
    assert after_a_miss < 5


@given(st.lists(st.booleans(), min_size=1, max_size=12), st.integers(1, 60))
def test_no_interval_passes_the_cap_or_skips_the_exam(results, days_to_exam):
    elapsed = 0
    for gap in intervals(results, DAY + timedelta(days_to_exam)):
        assert 1 <= gap <= MAX_INTERVAL_DAYS
        assert elapsed >= days_to_exam - 1 or elapsed + gap < days_to_exam
        elapsed += gap
