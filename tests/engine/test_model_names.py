"""Real models are named in one place, and code on screen names one that accepts its request."""

import re
from pathlib import Path

import pytest

from tests.bundled import TEMPLATES
from whiteboard_tui.engine import model_names

pytestmark = pytest.mark.quick

ROOT = Path(__file__).parents[2]
MODEL_ID = re.compile(r"claude-(?:\d[\d-]*)?(?:opus|sonnet|haiku|fable|mythos)[\w-]*")
ACCEPT_FORCED_CHOICE = {"claude-haiku-5-5"}
"""Add a model only if its documentation says so. Opus 5.5, Sonnet 5.5 and Fable 5.1 answer with a 400."""


def named_in(*folders):
    files = (file for folder in folders for file in (ROOT / folder).rglob("*"))
    return {
        (file.relative_to(ROOT).as_posix(), name)
        for file in files
        if file.is_file() and "__pycache__" not in file.parts
        for name in MODEL_ID.findall(file.read_text("utf-8", errors="replace"))
    }


def test_code_and_templates_take_the_name_from_one_module():
    found = named_in("whiteboard_tui", "sandbox/setups", "sandbox/export")
    assert found == {("whiteboard_tui/engine/model_names.py", model_names.MESSAGES_API)}


def test_files_that_are_not_rendered_agree_with_it():
    found = named_in("sandbox", "lessons", "quizzes")
    assert found and not {(file, name) for file, name in found if name != model_names.MESSAGES_API}


@pytest.mark.parametrize("choice", ["any", "lookup"])
def test_a_forced_tool_choice_goes_to_a_model_that_accepts_it(choice):
    [agent] = TEMPLATES.get("own-loop").render({"tool_choice": choice}).files
    [name] = MODEL_ID.findall(agent.text)
    assert name in ACCEPT_FORCED_CHOICE
