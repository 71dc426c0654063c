"""The layouts that trainers' sheets have."""

import pytest

from tests.quiz.samples import marked
from whiteboard_tui.errors import InputError

pytestmark = pytest.mark.quick

HEADER = "question,A,B,correct\n"


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("Statement,True/False\nIt runs.,f", ["It runs.", "True", "*False"]),
        ("Questions, answers\nQuestion;Answer\nIt runs.;WAHR", ["It runs.", "*True", "False"]),
        ("Question,Answer\nDoes it run?,no", ["Does it run?", "Yes", "*No"]),
        (HEADER + "It runs.,,,TRUE", ["It runs.", "*True", "False"]),
        (HEADER + "It runs.,False,True,T", ["It runs.", "False", "*True"]),
        ("Question,Correct,Wrong,Wrong\nWhich?,B,A,2", ["Which?", "*B", "A", "2"]),
        ("Question,Distractor 1,Right answer\nWhich?,x,y", ["Which?", "x", "*y"]),
        ("Question,Correct 1,Correct 2,Incorrect answer 1\nWhich?,x,y,z", ["Which?", "*x", "*y", "z"]),
        ("Question,Answer,Wrong 1\nIt runs.,FALSE,", ["It runs.", "True", "*False"]),
        (
            "Question,Correct,Wrong A,Wrong B\nWhich?,All of the above,x,y",
            ["Which?", "x", "y", "*All of the above"],
        ),
        ("Question #,Question Text,A,B (optional),Answer key\n1,Which?,x,y,2", ["Which?", "x", "*y"]),
        ("Question,A,B,Correct,Wrong answers,Solution\nWhich?,x,y,B,12,mine", ["Which?", "x", "*y"]),
        ("question,A,B,C,correct\nWhich?,red,tan,blue,red; blue", ["Which?", "*red", "tan", "*blue"]),
        (HEADER + "Which?,red,tan,B) tan", ["Which?", "red", "*tan"]),
    ],
)
def test_a_layout_is_read(load, sheet, expected):
    assert [marked(asked) for asked in load(sheet, "quiz.csv").questions] == [expected]


def test_section_rows_are_skipped_and_named(load):
    reading = load(
        HEADER + "Hooks,,,\nWhich?,x,y,A\nWeek 2: what blocks?\n" + HEADER + "Why?,x,y,B", "quiz.csv"
    )
    assert [asked.stem for asked in reading.questions] == ["Which?", "Why?"]
    assert "row 2; row 4: no options and no answer" in reading.notices[0]


def test_an_id_made_from_the_wording_is_the_one_that_learners_have_stored(load):
    assert load(HEADER + "Which?,y,x,A", "quiz.csv").questions[0].id == "99cf17860e"


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        (HEADER + "Which one blocks?,,,", "row 2: the 'correct' cell is empty"),
        ("Question,Answer\nIt runs.,", "row 2: the 'correct' cell is empty"),
        (HEADER + "Which?,x,y,A\n,z,,", "row 3: the 'question' cell is empty"),
        (HEADER + "Which?,red,tan,A) tan", "row 2: .* names no option"),
        ("Question,Answer\nWhich?,Paris", "row 2: 'Paris' is the answer, but there are no options"),
        ("Question,Correct,Wrong answers\nWhich?,x,y; z", "row 2: .* a column of its own"),
        ("Question,Correct,Wrong answer 1,Wrnog answer 2\nWhich?,x,y,z", "did you mean 'wrong answer 2'"),
        (HEADER.strip() + "".join(f",c{n}" for n in range(100_000)), "row 1: .* limit of 256 columns"),
        ("c," * 100_000 + HEADER, "row 1: .* limit of 256 columns"),
        (HEADER + "Hooks\n" * 10_000, "row 10001: .* limit of 10,000 rows"),
        (HEADER.encode("utf-16"), 'line 1: this is not UTF-8 text.* "CSV UTF-8"'),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_doubtful_sheet_is_refused_with_its_place(load, sheet, message):
    with pytest.raises(InputError, match=rf"quiz\.csv, .*{message}"):
        load(sheet, "quiz.csv")
