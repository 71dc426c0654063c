"""A Course reads its own folder, on first use, and shares nothing with another."""

import subprocess
import sys
from functools import cached_property

import pytest
from click.testing import CliRunner

from tests.bundled import copy_content
from tests.ui.helpers import open_app, press
from whiteboard_tui.claims.claim import Claim
from whiteboard_tui.cli.main import main
from whiteboard_tui.course.course import Course
from whiteboard_tui.errors import InputError

MARK = "Zebra "
PARTS = [name for name, member in vars(Course).items() if isinstance(member, cached_property)]
CLAIM = Claim(expect={"refunded": 0})


def mark(root, pattern, before):
    """Puts MARK after each `before`, in the files that match."""
    for path in root.glob(pattern):
        path.write_text(path.read_text("utf-8").replace(before, before + MARK), "utf-8")


@pytest.mark.parametrize(
    ("pattern", "before", "read"),
    [
        ("lessons/*/chapter.toml", 'title = "', lambda course: course.chapter(1)),
        ("lessons/01-*/01-*.toml", 'title = "', lambda course: course.scenes),
        ("lessons/exam-soon.toml", 'rule = "', lambda course: course.exam_soon.sheet()),
        ("lessons/reference/*.toml", 'title = "', lambda course: course.reference),
        ("lessons/plans/discussion.toml", 'otherwise = "', lambda course: course.discussion),
        ("lessons/plans/20.toml", 'title = "', lambda course: course.plans["20"].read_text("utf-8")),
        ("quizzes/01-*.toml", 'text = "', lambda course: course.questions),
        ("quizzes/cards.toml", '\nid = "', lambda course: course.cards),
        ("quizzes/traps.toml", 'rule = "', lambda course: course.traps),
        ("quizzes/tasks.toml", '"1.5" = "', lambda course: course.tasks.title("1.5")),
        ("quizzes/will-it-block.toml", 'setup = "', lambda course: course.recipes),
        ("sandbox/challenges/*/challenge.toml", 'title = "', lambda course: course.challenge("1")),
        ("sandbox/setups/*/setup.toml", 'title = "', lambda course: course.templates.get()),
        ("sandbox/setups/**/*.j2", "from shop import ", lambda course: CLAIM.to_setup(course.templates)),
        ("sandbox/customers/*.toml", 'label = "', lambda course: CLAIM.to_setup(course.templates)),
    ],
)
def test_two_courses_work_side_by_side(tmp_path, pattern, before, read):
    bundled, edited = Course(), Course(copy_content(tmp_path))
    mark(tmp_path, pattern, before)
    assert [MARK in repr(read(course)) for course in (bundled, edited, bundled)] == [False, True, False]


async def test_the_commands_and_the_app_use_the_course_that_they_are_given(tmp_path):
    mark(copy_content(tmp_path), "lessons/*/chapter.toml", 'title = "')
    for course, marked in ((Course(tmp_path), True), (Course(), False)):
        assert (MARK in CliRunner().invoke(main, ["story", "--list"], obj=course).stdout) == marked
        async with open_app("chapters", course=course) as pilot:
            assert (MARK in await press(pilot)) == marked


@pytest.mark.parametrize("part", PARTS)
def test_a_part_is_read_on_first_use_and_kept(tmp_path, part):
    course = Course(tmp_path)
    copy_content(tmp_path)
    assert getattr(course, part)
    assert getattr(course, part) is getattr(course, part)


@pytest.mark.parametrize(
    ("file", "stopped"),
    [
        ("quizzes/tasks.toml", ["tasks"]),
        ("quizzes/01-*.toml", ["questions"]),
        ("lessons/01-*/01-*.toml", ["chapters", "scenes", "exam_soon"]),
        ("sandbox/challenges/01-*/challenge.toml", ["challenges"]),
    ],
)
def test_a_bad_file_is_named_and_stops_only_the_parts_that_need_it(tmp_path, file, stopped):
    course = Course(copy_content(tmp_path))
    (path,) = tmp_path.glob(file)
    path.write_text("title = ")
    for part in PARTS:
        if part in stopped:
            with pytest.raises(InputError, match=f"{path.name}: not valid TOML"):
                getattr(course, part)
        else:
            assert getattr(course, part)


def test_making_a_course_imports_nothing_heavy():
    script = (
        "import sys; from whiteboard_tui.course.course import Course; Course();"
        "print(*{'pydantic', 'jinja2'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b""
