import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual.geometry import Region

from whiteboard_tui.ui.text import plain
from whiteboard_tui.ui.widgets.highlight import folded
from whiteboard_tui.ui.widgets.run_panels.code import changed_lines
from whiteboard_tui.ui.widgets.run_panels.layout import arrange
from whiteboard_tui.ui.widgets.run_panels.panel_group import DEFAULT_PANELS, PanelGroup

pytestmark = pytest.mark.quick

NAMES = ("sidebar", *PanelGroup(()).panels)
NEEDED_ROWS = {"sidebar": 22, "conversation": 14, "gap": 6, "verdict": 5}


@given(
    st.sets(st.sampled_from(NAMES), min_size=1), st.integers(1, 250), st.integers(1, 70), st.integers(3, 40)
)
def test_every_panel_has_one_place_and_the_places_tile_the_area(chosen, width, height, rows):
    area = Region(0, 0, width, height)
    slots = arrange(
        area, [name for name in NAMES if name in chosen], dict.fromkeys(NEEDED_ROWS, rows), "code"
    )
    assert sorted(name for slot in slots for name in slot.panels) == sorted(chosen)
    regions = [slot.region for slot in slots if slot.region.area]
    assert sum(region.area for region in regions) == area.area
    assert all(area.contains_region(region) for region in regions)
    assert not any(one.overlaps(other) for n, one in enumerate(regions) for other in regions[:n])


def test_panels_become_tabs_only_when_room_is_short():
    panels = ["sidebar", *DEFAULT_PANELS]
    assert max(len(slot.panels) for slot in arrange(Region(0, 0, 80, 22), panels, NEEDED_ROWS)) == 4
    assert max(len(slot.panels) for slot in arrange(Region(0, 0, 120, 38), panels, NEEDED_ROWS)) == 1


@given(st.text(' ab"(,界', max_size=150), st.integers(11, 80))
def test_a_folded_line_fits_and_loses_nothing(text, width):
    parts = list(folded(plain(text), width))
    assert all(part.cell_length <= width for part in parts)
    assert "".join(part.plain for part in parts).replace("↪", "").replace(" ", "") == text.replace(" ", "")


def test_new_lines_and_the_place_of_a_deletion_are_marked():
    assert changed_lines("a\nb\nc", "a\nB\nc\nd") == {1, 3}
    assert changed_lines("a\nb\nc", "a\nc") == {1}
