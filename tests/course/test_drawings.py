import pytest

from tests.bundled import COURSE
from tests.course.samples import PREDICT, TALK
from tests.diagram.samples import text
from whiteboard_tui.course.story.chapters import read_chapter
from whiteboard_tui.course.story.drawing_audit import drawing_faults
from whiteboard_tui.errors import InputError

pytestmark = pytest.mark.quick

DRAWINGS = """
main = "way"

[drawing.way]
title = "The way"
alt = "The secret is last."
node = [
  { id = "a", label = "first", fact = "tool:refund_customer" },
  { id = "b", label = "second", at = "one/2/0" },
  { id = "c", label = "secret", at = "one/2/answer", placeholder = true },
]
"""


@pytest.fixture
def chapter(write_scene):
    def read(drawings=DRAWINGS, name="way"):
        path = write_scene(f'drawing = "{name}"\n{TALK}', PREDICT, f'drawing = ""\n{TALK}')
        (path.parent / "drawings.toml").write_text(drawings)
        return read_chapter(path.parent, COURSE.traps)

    return read


def test_a_drawing_stays_and_grows_until_it_is_erased(chapter):
    read = chapter()
    first, second, third = (step.diagram for step in read.scenes[0].steps)
    assert [node.label for node in first.drawn] == ["first"]
    assert [node.label for node in second.drawn] == ["first", "second", "secret"]
    assert third is None
    assert len(read.main_drawing.drawn) == 3
    assert list(drawing_faults(read, COURSE.templates)) == []


def test_neither_the_picture_nor_its_words_give_the_answer_away(chapter):
    answered = chapter().scenes[0].steps[1].diagram
    asked = answered.unanswered()
    assert "secret" in text(answered) and "secret" in answered.description
    assert "secret" not in text(asked) + asked.description
    assert "?" in text(asked)
    unmarked = chapter(DRAWINGS.replace(", placeholder = true", "")).scenes[0].steps[1].diagram
    assert [node.label for node in unmarked.unanswered().drawn] == ["first", "second"]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("one/2/0", "one/2/9", "`talk` has"),
        ("one/2/0", "one/2/after-9", "`after` has"),
        ("one/2/0", "two/2/0", "is not a step that shows this drawing"),
        ("one/2/0", "one/3/1", "is not a step that shows this drawing"),
        ("one/2/answer", "one/1/answer", "asks nothing"),
        ("refund_customer", "refund_costumer", "Did you mean 'refund_customer'"),
        ("tool:refund_customer", "callback:gaurd", "no name 'gaurd'"),
        ('id = "a",', 'id = "a", run = 2,', "has a run 2"),
        ('"first"', f'"{"x" * 80}"', "does not fit a terminal of 80x24"),
    ],
)
def test_verify_names_a_fault(chapter, old, new, expected):
    faults = drawing_faults(chapter(DRAWINGS.replace(old, new)), COURSE.templates)
    assert expected in "\n".join(faults)


def test_verify_wants_a_drawing_in_each_chapter_and_each_drawing_used(chapter):
    assert "has no drawing" in next(drawing_faults(chapter("", name=""), COURSE.templates))
    assert "no step shows it" in next(drawing_faults(chapter(name=""), COURSE.templates))


def test_a_bad_name_is_an_error_that_names_its_file(chapter):
    with pytest.raises(InputError, match=r"01-one.toml, step 1: There is no drawing 'wy'"):
        chapter(name="wy")
    with pytest.raises(InputError, match=r"drawings.toml: 'soon' is not a moment"):
        chapter(DRAWINGS.replace("one/2/0", "soon"))
