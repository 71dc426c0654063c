import pytest

from tests.bundled import COURSE, TEMPLATES
from whiteboard_tui.course.quiz import audit
from whiteboard_tui.course.story.listing import OMITTED, listing
from whiteboard_tui.course.syntax import syntax_error


def shown(scene):
    (excerpt,) = listing(next(step for step in COURSE.scenes[scene].steps if step.kind == "code"), TEMPLATES)
    return excerpt


def test_an_excerpt_keeps_the_lines_that_close_or_enclose_the_explained_ones():
    assert "        }}\n    return {}" in shown("first-guard").code
    assert "    try:\n        found = await shop.call" in shown("no-hooks-here").code


def test_what_is_left_out_between_two_statements_is_marked():
    assert f"\n{OMITTED}\nasync def limit" in shown("four-refunds").code
    assert OMITTED not in shown("skipped-step").code


@pytest.mark.parametrize(
    ("language", "valid", "invalid"),
    [
        ("python", "await go({})", "await go({"),
        ("python", "def f():\n    return 1", "return 1"),
        ("json", '{"a": 1}', '{"a": 1,}'),
        ("bash", "if true; then exit 2; fi", "if true; then exit 2"),
    ],
)
def test_each_language_is_parsed(language, valid, invalid):
    assert not syntax_error(valid, language)
    assert syntax_error(invalid, language)


def test_verify_names_a_question_whose_code_does_not_parse():
    broken = COURSE.questions[0].model_copy(update={"code": "guard(", "language": "python"})
    found = audit.problems_in([broken], [], COURSE.traps, COURSE.tasks)
    assert any(f"{broken.id}: its code is not valid python" in problem for problem in found)
