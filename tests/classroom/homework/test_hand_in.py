"""The hand-in's line: what it holds, and what it survives."""

from textwrap import wrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.bundled import COURSE
from tests.classroom.homework.helpers import HOMEWORK, QUESTIONS, hand_in
from tests.quiz.samples import banks, question
from whiteboard_tui.classroom.homework.hand_in import MAX_NAME, HandIn, checked_name
from whiteboard_tui.classroom.homework.homework import MAX_QUESTIONS, Homework
from whiteboard_tui.classroom.homework.page import homework_in, homework_page
from whiteboard_tui.classroom.homework.positions import ALPHABET, decode_positions, encode_positions
from whiteboard_tui.classroom.homework.runs import Recordings
from whiteboard_tui.classroom.homework.scan import scan
from whiteboard_tui.course.quiz.round import QuizRound
from whiteboard_tui.course.quiz.selection import Topic, draw
from whiteboard_tui.errors import InputError
from whiteboard_tui.progress.practice import Practice

pytestmark = pytest.mark.quick

names = st.text(max_size=15).map(lambda text: f"a{text}")
hand_ins = st.builds(hand_in, names, st.text("+- ", min_size=3, max_size=3))
talk = st.sampled_from(
    ["", "10:02 Ana: ", "\n", " thanks all", "\n[29/12, 10:03] 李: ", "`", "Paste the WB1- line\n", "*_"]
)


def test_a_line_never_changes():
    """Pages that are already with students write this."""
    assert hand_in("Zoë", "+- ").line == "WB1-SF6XN74Q-W-BAAM-LJX4HKY-WMTWCU"


@given(st.sets(st.integers(0, 1_999), min_size=1))
def test_positions_read_back_and_never_reach_past_their_source(positions):
    code = encode_positions(positions)
    assert decode_positions(code, max(positions) + 1) == sorted(positions)
    assert decode_positions(code, max(positions)) == []


@given(banks, st.integers(), names, st.data())
def test_answers_read_back_whatever_the_shuffle(bank, seed, name, data):
    homework, shuffled = Homework.of("t", bank, bank), draw(bank, len(bank), seed)
    picks = (st.permutations(range(len(q.options))).map(lambda order, q=q: order[: q.pick]) for q in shuffled)
    played = QuizRound("", shuffled, "quick", {n: frozenset(data.draw(p)) for n, p in enumerate(picks)})

    def picked(round):
        return sorted(
            (r.question.stem, r.correct, sorted(r.question.options[n].text for n in r.chosen))
            for r in round.results
        )

    assert Homework.of("another title", shuffled, shuffled).id == homework.id
    read = HandIn.read(homework.hand_in(name, played).line)
    assert read.name == checked_name(name)
    assert picked(homework.round_of(read)) == picked(played)


@given(banks)
def test_a_page_gives_its_quiz_back(bank):
    homework = Homework.of("</script><!--", bank, bank)
    read = homework_in(homework_page(homework, COURSE, Recordings()))
    assert (read.id, read.title, read.slots) == (homework.id, homework.title, homework.slots)


def test_the_id_follows_the_key_and_the_wording_but_not_the_tags():
    def id_of(**changes):
        return Homework.of("t", asked := [question(**changes)], asked).id

    assert id_of() == id_of(traps=["mine"], task="9.9")
    assert len({id_of(), id_of(correct=(1,)), id_of(stem="Other?"), id_of(code="x")}) == 4


@given(st.lists(st.tuples(talk, hand_ins, talk), max_size=4), st.integers(1, 90), st.data())
def test_lines_survive_a_chat(messages, width, data):
    joint = data.draw(st.sampled_from(["\n", "\r\n", "\n> ", "\n\t  ", "\u200b", "=\n", "\u00ad"]))
    change = data.draw(st.sampled_from([str, str.lower, lambda line: line.replace("-", "\u2011")]))
    chat = "\n".join(
        before + joint.join(wrap(change(sent.line), width)) + after for before, sent, after in messages
    )
    assert [found.hand_in for found in scan(chat)] == [sent for _, sent, _ in messages]


@given(hand_ins, st.data())
def test_a_changed_line_is_reported_once_and_spares_the_next(sent, data):
    line = sent.line
    at = data.draw(st.integers(7, len(line) - 1))
    other = data.draw(st.sampled_from(ALPHABET + "01").filter(lambda letter: letter != line[at]))
    changes = [line[:at], line[:at] + line[at + 1 :], line[:at] + other + line[at + 1 :], line[2:]]
    chat = f"hello\r\nAna: {data.draw(st.sampled_from(changes))}\r\n10:03 Bo: {line}"
    assert [(found.line, found.hand_in) for found in scan(chat)] == [(2, None), (3, sent)]


@given(st.text(ALPHABET, min_size=1, max_size=5))
def test_any_answers_are_scored_or_refused(answers):
    played = HOMEWORK.round_of(HandIn(HOMEWORK.id, "A", answers, "Ana"))
    assert played is None or all(len(chosen) == QUESTIONS[n].pick for n, chosen in played.chosen.items())


def test_a_line_for_ten_questions_is_short():
    homework = Homework.for_practice(Practice(count=10), COURSE)
    assert len(hand_in("Ada Lovelace", "+" * 10, homework).line) <= 76


def test_the_longest_line_is_found():
    source = [question(f"q{n}", options="abcdefghi") for n in range(2_000)]
    homework = Homework.of("t", source[::6][:MAX_QUESTIONS], source)
    sent = hand_in("𠮷" * MAX_NAME, "+" * MAX_QUESTIONS, homework)
    assert [found.hand_in for found in scan("\n> ".join(wrap(sent.line, 20)))] == [sent]
    with pytest.raises(InputError, match="homework can have 300"):
        Homework.of("t", source[: MAX_QUESTIONS + 1], source)


@pytest.mark.parametrize("name", ["", " \u200b\u202e", "...", "a" * (MAX_NAME + 1)])
def test_a_name_that_is_empty_or_too_long_is_refused(name):
    with pytest.raises(InputError):
        checked_name(name)


def test_a_seed_changes_which_questions_only_with_a_count():
    def id_of(**options):
        return Homework.for_practice(Practice(topic=Topic(chapters=(4,)), **options), COURSE).id

    assert id_of() == id_of(seed=7) and id_of(count=3) == id_of(count=3) != id_of(count=3, seed=8)
