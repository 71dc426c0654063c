"""GIFT and Aiken files, as Moodle writes them and as people type them."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.quiz.samples import AWKWARD, marked
from whiteboard_tui.errors import InputError

pytestmark = pytest.mark.quick

AIKEN = "Which?\nA. x\nB. y\nANSWER: B\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "// note\r\n$CATEGORY: a/b\r\n::t:: Which? {\r\n// note\r\n~x\r\n\r\n=y\r\n}",
            ["Which?", "x", "*y"],
        ),
        (
            r"Is \{a\: 1\}\nok? {=a \= b \# c ~\~x ~C\:\\new}",
            ["Is {a: 1}\nok?", "*a = b # c", "~x", r"C:\new"],
        ),
        ("Which? {~%50%x ~%-100%y ~%50.0%z}", ["Which?", "*x", "y", "*z"]),
        ("Which? {~%100%x ~%25%y ~z}", ["Which?", "*x", "y", "z"]),
        ("Which? {\n=x = 1\n~x == 2\n}", ["Which?", "*x = 1", "x == 2"]),
        ("Which? {\n=x ~y\n~z\n}", ["Which?", "*x", "y", "z"]),
        ("\x1b[32mIt runs.\x1b[0m\x01 {TRUE}", ["It runs.", "*True", "False"]),
        ("Exit {~1 =2} blocks.", ["Exit _____ blocks.", "1", "*2"]),
        ("[html]<p>Is <code>a &lt; b</code>?</p><p>Say.</p>{=<p>x</p> ~y}", ["Is `a < b`?\nSay.", "*x", "y"]),
        ("[html]<!-- <p>old</p> -->Is a<b or <i class\\='c'>c</i>? {T}", ["Is a<b or c?", "*True", "False"]),
        ("[markdown]Is **this** `a*b`? {=_x_ ~[plain]_y_}", ["Is this `a*b`?", "*x", "_y_"]),
        ("Is a <tag> 2**3**2? {=<b>x</b> ~y}", ["Is a <tag> 2**3**2?", "*x", "y"]),
    ],
)
@pytest.mark.parametrize("name", ["quiz.gift", "quiz.txt"])
def test_gift_is_read(load, name, text, expected):
    assert list(map(marked, load(text, name).questions)) == [expected]


def test_gift_feedback_becomes_reasons(load):
    choice, truth = load(
        "Which? {~x#No. =y#Yes. ####Always.}\n\nIt runs. {F#Wrong.#Right.}", "q.gift"
    ).questions
    assert [option.why for option in choice.options] == ["No.", "Yes.\nAlways."]
    assert [option.why for option in truth.options] == ["Wrong.", "Right."]


def test_a_title_is_the_id_unless_it_repeats(load):
    ids = [asked.id for asked in load("::a::One {T}\n\n::b::Two {T}\n\n::b::Six {T}", "q.gift").questions]
    assert (ids[0], len(set(ids))) == ("a", 3)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Why? {}", "essay"),
        ("When? {#1822:5}", "numerical"),
        ("Who? {=Ada =Kai}", "short-answer"),
        ("Match. {=a -> b =c -> d}", "matching"),
        ("Read this.", "description"),
        ("Pick {1:MC:=a~b} now.", "Cloze"),
        ('[html]What is <img src\\="a.png">? {=x ~y}', "picture"),
    ],
)
def test_another_kind_is_skipped_by_name(load, text, kind):
    reading = load(f"It runs. {{T}}\n\n{text}", "quiz.gift")
    assert len(reading.questions) == 1
    assert "line 3: skipped" in reading.notices[0]
    assert kind in reading.notices[0]
    with pytest.raises(InputError, match=f"no questions.*\n.*{kind}"):
        load(text, "quiz.gift")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Which?\r\na) x\r\n\r\nb) y\r\nAnswer: b", ["Which?", "x", "*y"]),
        (
            "Given\n  d = {}\n\nwhich?\nA) x\nmore\nB) y\nANSWER:A",
            ["Given\n  d = {}\n\nwhich?", "*x\nmore", "y"],
        ),
        ("A. Lovelace wrote?\nA.x\nB.y\nC.z\nANSWER: A, C", ["A. Lovelace wrote?", "*x", "y", "*z"]),
        ("Week 3 quiz\n\n" + AIKEN, ["Which?", "x", "*y"]),
        ("Question\tA\tB\tAnswer\nIs {T} so?\tx\ty\tB", ["Is {T} so?", "x", "*y"]),
    ],
)
def test_a_txt_file_may_be_aiken_or_a_table(load, text, expected):
    assert list(map(marked, load(text, "quiz.txt").questions)) == [expected]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("One {T}\n\nWhich? {=x ~y\n\nTwo {F}", "line 3: .* exactly one { and one }"),
        ("One {T}\nTwo {F}", "line 1: .* blank line between questions"),
        ("Which? {~x ~y}", "line 1: no option is correct"),
        ("Which? {=x ~y = 1}", "line 1: it is unclear which ="),
        (AIKEN + "\nWhy?\nA. x\nB. y\n", "line 6: this question has no ANSWER"),
        ("Why?\nA. x\nB. y\n\n" + AIKEN, "line 1: this question has no ANSWER"),
        (AIKEN.replace(": B", ": D"), "line 4: 'D' names no option here. Give a letter from A to B"),
        (AIKEN.replace("B.", "C."), "line 3: option C is out of order"),
        ("Dear class,", "no questions were recognized"),
    ],
)
def test_bad_text_is_refused_with_its_line(load, text, message):
    with pytest.raises(InputError, match=rf"quiz\.txt.*{message}"):
        load(text, "quiz.txt")


PIECES = [*AWKWARD, "{=a ~b}", "{T}", "[markdown]", "<li>", "</ol>", "<![", "&#", "$CATEGORY:", "\x00", AIKEN]
PIECES += ["\nA. ", "\nB) ", "\nANSWER: ", "question,a,b,correct\n", "question,correct,wrong\n", "TRUE"]


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25).map("".join),
    st.sampled_from(["gift", "aiken", "txt", "csv", "xlsx"]),
)
def test_any_text_gives_questions_or_a_message(load, text, suffix):
    with suppress(InputError):
        assert load(text, f"quiz.{suffix}").questions
