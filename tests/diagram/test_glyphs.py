"""A character that the font lacks is drawn from another font, at another width, or not at all."""

from itertools import product
from pathlib import Path

import pytest

from tests.bundled import COURSE
from whiteboard_tui.diagram.strokes import DOWN, LEFT, RIGHT, UP, character

pytestmark = pytest.mark.quick

ROOT = Path(__file__).parents[2]
RANGES = (Path(__file__).parent / "dejavu_sans_mono.txt").read_text().split("\n", 1)[1].split()
FONT = {
    chr(code)
    for each in RANGES
    for code in range(int(each.split("-")[0], 16), int(each.split("-")[1], 16) + 1)
}


def test_the_list_lacks_what_the_font_lacks():
    assert "╭" in FONT and "\u2027" not in FONT


@pytest.mark.parametrize(
    "folder", [ROOT / "whiteboard_tui" / "ui", ROOT / "whiteboard_tui" / "diagram", COURSE.lessons_folder]
)
def test_the_font_has_every_character_in(folder):
    files = [path for path in folder.rglob("*") if path.suffix in (".py", ".tcss", ".toml", ".md")]
    missing = {path.name: set(path.read_text("utf-8")) - FONT - {"\n"} for path in files}
    assert files and {name: found for name, found in missing.items() if found} == {}


def test_every_joint_of_strokes_has_a_character_in_the_font():
    weights = (None, "light", "heavy", "double")
    for joint in list(product(weights, repeat=4))[1:]:
        strokes = {
            side: weight for side, weight in zip((UP, DOWN, LEFT, RIGHT), joint, strict=True) if weight
        }
        assert {character(strokes), character(strokes, dashed=True)} <= FONT
