"""A letter has one meaning on every screen."""

import re
from importlib import import_module
from pathlib import Path

from textual.binding import Binding

from whiteboard_tui import ui
from whiteboard_tui.ui.keys import SHORTCUTS, VIEW

ANSWERS_TO_A_QUESTION = ("judge", "decide")
BY_KEY = {each.key: each for each in SHORTCUTS}


def inventory():
    """Every binding that a class of ours declares, with the class's name."""
    root = Path(ui.__file__).parent
    for file in sorted(root.rglob("[!_]*.py")):
        module = import_module(".".join((ui.__name__, *file.relative_to(root).with_suffix("").parts)))
        for name, each in vars(module).items():
            if isinstance(each, type) and each.__module__ == module.__name__:
                for binding in Binding.make_bindings(vars(each).get("BINDINGS", ())):
                    yield name, binding


def conflicts(bindings):
    found = []
    for owner, binding in bindings:
        action = binding.action.partition("(")[0]
        is_shortcut = re.fullmatch("[a-zA-Z]", binding.key) or binding.key in BY_KEY
        allowed = BY_KEY[binding.key].actions if binding.key in BY_KEY else ()
        if is_shortcut and action not in (*allowed, *ANSWERS_TO_A_QUESTION):
            found.append(f"{owner}: {binding.key} does {action}")
    return found


def test_every_letter_does_what_the_table_says():
    assert conflicts(inventory()) == []


def test_a_second_meaning_is_found():
    assert conflicts([("Mine", Binding("e", "edit"))]) == ["Mine: e does edit"]


def test_the_table_has_each_key_and_action_once_and_nothing_unused():
    listed = [(each.key, action) for each in SHORTCUTS for action in each.actions]
    assert len(BY_KEY) == len(SHORTCUTS)
    assert len({action for _, action in listed}) == len(listed)
    assert set(listed) <= {(binding.key, binding.action) for _, binding in inventory()}


def test_one_key_switches_panels_and_tab_only_moves_the_focus():
    bindings = [binding for _, binding in inventory()]
    assert {each.key for each in bindings if each.action in VIEW.actions} == {VIEW.key}
    assert not [each for each in bindings if each.key == "tab"]
