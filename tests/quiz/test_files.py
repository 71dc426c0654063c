import pytest

from tests.bundled import COURSE, TEMPLATES
from whiteboard_tui.course.quiz.bank import MAX_QUESTIONS
from whiteboard_tui.course.quiz.files import read_quiz
from whiteboard_tui.errors import InputError
from whiteboard_tui.scenarios.outcome import outcome_of

pytestmark = pytest.mark.quick

HEADER = "question,option A,option B,option C,correct\n"
ROW = 'Which code blocks?,One,"Two, only",Café,B\n'
TOML = """
[[question]]
id = "first"
stem = "Which code blocks?"
option = [{ text = "One" }, { text = "Two", correct = true }]
"""


@pytest.fixture
def read(tmp_path):
    def read(content, name="quiz.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_quiz(path, COURSE)

    return read


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + (HEADER + ROW).replace("\n", "\r\n"),
        (HEADER + ROW).replace("\n", "\r"),
        "sep=;\nquestion;option A;option B;option C;correct\nWhich code blocks?;One;Two, only;Café;B\n",
        "question\tA\tB\tC\tanswer\nWhich code blocks?\tOne\tTwo, only\tCafé\tb\n",
        "Week 3 quiz,,,,\n,,,,\n" + HEADER + ",,,,\n" + ROW + "\n,,,,\n",
        " Question , Option_1 ,OPTION 2,Choice 3,Correct Answer,Notes,,\n"
        'Which code blocks?, One , "Two, only",Café,2.0,mine,,\n',
        ',correct,C,B,A,stem\n0,"two, only",Café,"Two, only",One,Which code blocks?\n',
    ],
    ids=["excel", "old mac", "semicolons", "tabs", "title and gaps", "own headings", "index and text key"],
)
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(read, saved):
    [clean] = read(HEADER + ROW)
    assert [(o.text, o.correct) for o in clean.options] == [
        ("One", False),
        ("Two, only", True),
        ("Café", False),
    ]
    assert read(saved) == (clean,)


def test_a_question_keeps_its_id_when_only_its_typography_changes(read):
    wordings = ["Ada's café > 5?", "Ada\u2019s\xa0cafe\u0301  > 5?", "Ada's café < 5?"]
    typed, resaved, other = (read(f"{HEADER}{stem},x,y,z,A\n")[0].id for stem in wordings)
    assert typed == resaved != other


@pytest.mark.parametrize("key", ['"A, C"', "a and c", "1.3", "C;A", "AC"])
def test_several_right_options(read, key):
    assert read(f"{HEADER}Which?,x,y,z,{key}\n")[0].answer == {0, 2}


def test_letters_follow_the_columns_when_an_option_is_left_empty(read):
    assert [option.correct for option in read(HEADER + "Which?,x,,z,C\n")[0].options] == [False, True]


@pytest.mark.parametrize("task", ["1.5", "1,5", "1.50E+00", "１.５"])
def test_one_explanation_goes_with_the_right_option_and_a_task_may_be_saved_as_a_number(read, task):
    [asked] = read(f"question;a;b;correct;explanation;task;track\nWhich?;x;y;B;Because.;{task};Exam Guide\n")
    assert ([option.why for option in asked.options], asked.task, asked.track) == (
        ["", "Because."],
        "1.5",
        "exam guide",
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (HEADER + ROW + "Which?,x,y,z,D\n", "row 3: 'D' in 'correct' names no option"),
        (HEADER + "Which?,x,y,z,\n", "row 2: the 'correct' cell is empty"),
        (HEADER + "Which exit code?,0,1,2,2\n", "row 2: '2' is both .* Use the letter"),
        (HEADER + "Which article?,the,a,an,a\n", "row 2: 'a' is both .* as a capital"),
        (HEADER + "Well, which?,x,y,z,A\n", "row 2: more cells than the header"),
        (HEADER + 'Which?,"x,y,z,A\n' + ROW, "row 2: not valid CSV"),
        (HEADER + "Which?,x,x,z,A\n", "row 2: two options have the same text"),
        (HEADER + ROW + ROW, "row 3: the same question"),
        (HEADER.replace("option C", "optoin C") + ROW, "did you mean 'option c'"),
        (HEADER.replace("option C", "option B") + ROW, "two columns both mean"),
        (HEADER.replace("option C", "") + ROW, "row 2: column 4 has text but no heading"),
        (ROW, "no header"),
        (HEADER, "no questions"),
        ((HEADER + ROW).encode("cp1252"), "line 2: this is not UTF-8"),
        (HEADER + "".join(f"q{n},x,y,z,A\n" for n in range(MAX_QUESTIONS + 1)), "limit of 2,000"),
    ],
    ids=lambda value: value[:30] if "\n" not in str(value) and isinstance(value, str) else "",
)
def test_a_bad_sheet_is_refused_with_its_place(read, content, message):
    with pytest.raises(InputError, match=rf"quiz\.csv.*{message}"):
        read(content)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TOML.replace(", correct = true", ""), r"question 1 \(first\): no option is correct"),
        (TOML.replace("stem", "stme"), r"question 1 \(first\): .*stme: is not a known key"),
        (TOML + 'also = [{ setup = "x", expect = { refunded = 0 } }]', "question first: There is no setup"),
        (f'[[card]]\nid = "{"x" * 200}"\ntrap = "t"\nstatement = "s"\ntrue = true\nwhy = "w"', "card 1.*195"),
        (TOML + TOML, "'first' is used more than once"),
        ("format = 2\n" + TOML, "Upgrade Whiteboard"),
        (TOML + 'claim = { setup = "../x", expect = { refunded = 0 } }', "question first: There is no setup"),
        (TOML + 'claim = { set = { hook = "import os" }, expect = { refunded = 0 } }', "no hook value"),
        (TOML + 'claim = { files = ["x.py"], expect = { refunded = 0 } }', "files: is not a known key"),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_bad_toml_is_refused_with_its_question(read, content, message):
    with pytest.raises(InputError, match=rf"quiz\.toml.*{message}"):
        read(content, "quiz.toml")


@pytest.mark.parametrize("name", ["quiz.xlsx", "quiz.xls", "quiz.ods"])
def test_a_workbook_that_cannot_be_read_is_told_how_to_save(read, name):
    with pytest.raises(InputError, match=r"save .*as \.xlsx"):
        read(b"PK", name)


def test_control_characters_never_reach_the_terminal(read):
    assert read(HEADER + "\x1b[2JWhich?\x07,x,y,z,A\n")[0].stem == "Which?"


@pytest.mark.parametrize("hook", ["callback", "command"])
async def test_text_in_a_claim_stays_text_when_it_is_run(read, engine, tmp_path, hook):
    marker = tmp_path / "ran"
    matcher = f'" + str(open("{marker}", "w")) + "{{{{ 7 * 7 }}}}'
    claim = (
        f"claim = {{ set = {{ hook = '{hook}', matcher = '{matcher}' }}, expect = {{ refunded = 2000 }} }}"
    )
    [asked] = read(TOML + claim, "quiz.toml")
    assert asked.claim.mismatches(await outcome_of(engine, asked.claim.to_setup(TEMPLATES))) == []
    assert not marker.exists()
