from collections import Counter
from itertools import groupby

import pytest

from tests.bundled import COURSE
from tests.quiz.exam_bank import BANK
from whiteboard_tui.course.quiz.selection import draw
from whiteboard_tui.course.quiz.sitting import draw_sitting
from whiteboard_tui.course.quiz.twins import compare
from whiteboard_tui.errors import InputError

pytestmark = pytest.mark.quick


def sittings(bank, seed, count):
    seen = Counter()
    for number in range(count):
        asked = draw_sitting(bank, COURSE.tasks, seen, f"{seed}:{number}")
        assert Counter(question.domain for question in asked) == {1: 16, 2: 11, 3: 12, 4: 12, 5: 9}
        assert len({question.pair for question in asked}) == 60
        assert len(list(groupby(question.scenario for question in asked))) == 4
        seen.update(question.id for question in asked)
    return seen


@pytest.mark.parametrize("bundled", [False, True])
def test_four_sittings_keep_the_weights_and_repeat_nothing(bundled):
    for seed in range(25):
        assert len(sittings(COURSE.exam_questions if bundled else BANK, seed, 4)) == 240, seed


def test_sittings_stay_whole_once_the_bank_is_used_up():
    assert len(sittings(BANK, 0, 9)) > 0.9 * len(BANK)


def test_a_seed_fixes_the_sitting_and_first_sittings_vary_in_their_scenarios():
    first = [draw_sitting(BANK, COURSE.tasks, {}, seed) for seed in range(20)]
    assert first[0] == draw_sitting(BANK[::-1], COURSE.tasks, {}, 0)
    assert len({frozenset(question.scenario for question in asked) for asked in first}) >= 5


def test_content_with_no_exam_questions_says_so():
    with pytest.raises(InputError, match="no exam-form questions"):
        draw_sitting(COURSE.questions, COURSE.tasks, {}, 0)


def test_a_quiz_takes_a_second_twin_only_when_nothing_else_is_left():
    pool = [question for question in BANK if question.task == "3.3"]
    pairs = len({question.pair for question in pool})
    for seed in range(10):
        drawn = draw(pool, len(pool), seed)
        assert len({question.pair for question in drawn[:pairs]}) == pairs < len(drawn)


def test_twins_are_compared_by_word_and_lose_none():
    stems = "The job runs at night and nobody waits for it.", "The job runs at noon and Ada waits for it."
    ours, theirs = compare(*stems)
    assert [phrase.text for phrase in ours if phrase.changed] == ["night and nobody"]
    assert " ".join(phrase.text for phrase in theirs) == stems[1]
