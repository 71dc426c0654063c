from textwrap import dedent
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.diagram.samples import BUNDLED, make, text
from whiteboard_tui.diagram.layout import SIDE_BOARD, SMALL_BOARD, boxed
from whiteboard_tui.diagram.light import Light, Lighting
from whiteboard_tui.diagram.svg import svg
from whiteboard_tui.errors import InputError

pytestmark = pytest.mark.quick

STATES = ("reached", "stopped", "failed", "skipped", "harm")


def test_a_flow_runs_down_when_it_can_and_across_when_it_cannot():
    diagram = make("one", "two")
    assert text(diagram, size=(11, 8)) == dedent("""\
        ╭─────────╮
        │   one   │
        ╰────┬────╯
             │
             ▼
        ╭─────────╮
        │   two   │
        ╰─────────╯""")
    assert text(diagram, size=(20, 3)) == dedent("""\
        ╭─────╮    ╭─────╮
        │ one ├───▶│ two │
        ╰─────╯    ╰─────╯""")
    assert text(diagram, size=(20, 2)) == "• one\n→ two"


def test_every_state_looks_different_without_color():
    pictures = {text(make("box"), Lighting((Light(state, "note"),))) for state in STATES}
    assert len(pictures) == len(STATES)


def test_a_box_and_its_arrow_wait_for_their_line_and_nothing_moves():
    diagram = make("one", {"id": "two", "label": "two", "line": 2})
    before, after = text(diagram, line=1), text(diagram, line=2)
    assert ("two" in before, "▼" in before, "two" in after, "▼" in after) == (False, False, True, True)
    assert before.index("one") == after.index("one")


@pytest.mark.parametrize("size", [SMALL_BOARD, SIDE_BOARD])
def test_bundled_drawings_keep_every_word_and_no_arrow_crosses_a_box(size):
    for name, diagram in BUNDLED.items():
        figure, picture = boxed(diagram, *size), text(diagram, size=size)
        inside = {cell for box in figure.boxes for cell in box.rect.cells}
        assert not any(inside.intersection(wire.cells[1:]) for wire in figure.wires if wire.head), name
        assert all(each.words.strip() in picture for each in figure.texts), name


@given(st.sampled_from(sorted(BUNDLED)), st.integers(12, 200), st.integers(0, 60))
def test_no_space_is_too_small_and_nothing_is_wider_than_its_space(name, width, height):
    rows = text(BUNDLED[name], size=(width, height)).splitlines()
    assert max(map(len, rows)) <= width
    assert len(rows) <= max(height, 7)


def test_an_svg_escapes_its_words_and_carries_the_alt_text():
    label = '<script>&"'
    picture = ElementTree.fromstring(svg(make({"id": "a", "label": label}, "b", alt="a < b", title="</svg>")))
    assert [each.text for each in picture.iterfind("{*}text")] == [label, "b"]
    assert (picture.find("{*}title").text, picture.find("{*}desc").text) == ("</svg>", "a < b")


@pytest.mark.parametrize(
    ("nodes", "fields", "expected"),
    [
        (list("abcdefgh"), {}, "at most 7"),
        (["a"], {"alt": ""}, "alt"),
        (["a", "a"], {}, "2 boxes have the id 'a'"),
        (["hook"], {"edge": [{"from": "hook", "to": "hok"}]}, "Did you mean 'hook'"),
        (["a", {"id": "b", "label": "b", "row": 0, "column": 0.5}], {}, "overlap"),
        ([{"id": "a", "label": "a", "fact": "hooks"}], {}, "no fact 'hooks'. Did you mean 'hook'"),
        ([{"id": "a", "label": "a", "fact": "call"}], {}, "needs its tool"),
        ([{"id": "a", "label": "a", "fact": "call:x#y"}], {}, "picks one call"),
        ([{"id": "a", "label": "a", "fact": "exit:1"}], {}, "0, 2, other"),
        ([{"id": "a", "label": "a", "state": "stopped"}], {}, "not a known key"),
        ([{"id": "a", "label": "\x1b[2J"}], {}, "label"),
    ],
)
def test_a_mistake_is_named(nodes, fields, expected):
    with pytest.raises(InputError, match=expected):
        make(*nodes, **fields)
