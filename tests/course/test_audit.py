import pytest

from tests.bundled import COURSE, copy_content
from tests.course.samples import CODE, COMPARE, FIX, PREDICT, TALK, WHY
from whiteboard_tui.course.course import Course
from whiteboard_tui.course.story import audit

pytestmark = pytest.mark.quick

CLOSING = ('kind = "page"\nfile = "outside.md"', WHY, 'kind = "rules"\ndrawing = "one"')
DRAWINGS = 'main = "one"\ndrawing.one = { title = "t", alt = "a", node = [{ id = "a", label = "A" }] }'


@pytest.fixture
def course(write_scene, tmp_path):
    """A small course in which nothing is wrong."""
    path = write_scene(*CLOSING, id="closing", number=9, traps=COURSE.traps)
    (path.parent / "outside.md").write_text("A case.")
    (path.parent / "drawings.toml").write_text(DRAWINGS)
    return Course(copy_content(tmp_path, "quizzes", "sandbox"))


def test_the_bundled_lessons_have_no_problems():
    assert audit.problems(COURSE) == []


def test_a_sound_course_has_no_problems(course, write_scene):
    write_scene(TALK, PREDICT, CODE, COMPARE, FIX)
    assert audit.problems(course) == []


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([TALK, TALK, TALK, WHY], "step 3: the third screen in a row"),
        ([f'kind = "talk"\ntalk = "Ada: {"word " * 400}"'], "step 1: needs 32 rows"),
        ([FIX.replace("refunded = 2000", "refunded = 0")], "may already meet its goal"),
        ([FIX.replace("refunded = 2000", "denials = 0")], "may already meet its goal"),
        ([FIX.replace("exit_code = 2, ", "")], "does not set 'exit_code'"),
        (
            [FIX.replace("exit_code", "event").replace("= 1,", '= "PostToolUse",').replace("= 2,", '= "x",')],
            "no event value 'x'",
        ),
        ([f'{FIX}\noffer.exit_code = ["1", "3"]'], "both its start and its solution"),
        ([f'{FIX}\noffer.fault = ["none"]'], "'fault', which the learner does not get"),
        ([f'{FIX}\noffer.on_failure = ["continue", "blok"]'], "no on_failure value 'blok'"),
        ([WHY.replace(', why = "It does."', "")], "an option has no `why`"),
        ([WHY] * 4, "option 1 is right in 5 of 5"),
        ([CODE.replace('"deny"', '"no such line"')], "no line of the code holds 'no such line'"),
        ([PREDICT, CODE], "no run of this scene has the code"),
        ([COMPARE, f"{CODE}\ncode = 'deny()'"], "no run of this scene has the code"),
        ([f"{CODE}\ncode = 'deny({{'"], "not valid python as shown"),
        (['kind = "rules"\ntraps = ["made-up"]'], "there is no trap 'made-up'"),
        ([TALK.replace("Ada: ", "")], "names no speaker"),
        ([TALK.replace("Ada", "Bob")], "'Blob', 'Ada', 'Kai'"),
        ([f'{PREDICT}\npanels = ["code"]'], "add `plain`"),
        ([f"{PREDICT}\naftr = 'Ada: Oh.'"], "aftr: is not a known key"),
        (['kind = "page"\nfile = "gone.md"'], "gone.md: No such file"),
    ],
)
def test_a_faulty_scene_is_named_with_its_fault(course, write_scene, steps, expected):
    write_scene(*steps)
    assert expected in audit.problems(course)[0]


def test_traps_must_exist_and_be_covered(course, write_scene):
    write_scene(*CLOSING, id="closing", number=9, traps=[*list(COURSE.traps)[1:], "made-up"])
    unknown, uncovered = audit.problems(course)
    assert "there is no trap 'made-up'" in unknown
    assert "no scene covers the trap 'prompt-makes-certain'" in uncovered


def test_repeated_ids_stray_files_and_missing_closings_are_found(course, write_scene):
    path = write_scene(WHY, id="closing", chapter=2)
    (path.parent / "draft.toml").write_text("")
    unclosed, undrawn, repeated, stray = audit.problems(course)
    assert "02-chapter: has no drawing" in undrawn
    assert "02-chapter: has no closing" in unclosed
    assert "2 scenes have the id 'closing'" in repeated
    assert "02-chapter/draft.toml: nothing uses it" in stray


def test_the_exam_soon_path_keeps_to_its_time(course, write_scene):
    for number in range(5):
        write_scene(*[FIX] * 4, id=f"long-{number}", number=number)
    (problem,) = audit.problems(course)
    assert "The limit is 4" in problem


def test_a_fix_claims_both_its_broken_start_and_its_solution(course, write_scene):
    write_scene(TALK, FIX)
    found = [(origin.place, claim.set["exit_code"], claim.expect) for origin, claim in audit.claims(course)]
    assert found == [
        ("lessons/01-chapter/01-one.toml (one), step 2, run 1", 1, {"refunded": 2000}),
        ("lessons/01-chapter/01-one.toml (one), step 2, run 2", 2, {"refunded": 0}),
    ]
