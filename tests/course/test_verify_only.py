"""`whiteboard verify --only`, as an author uses it on a copy of the project."""

import json
import shutil

import pytest

from tests.bundled import COURSE
from tests.course.conftest import HEAD
from tests.course.samples import PREDICT
from tests.engine.command import whiteboard
from whiteboard_tui.claims.claim import Claim
from whiteboard_tui.course.verify import _matches

PLACE = "lessons/02-the-gap/03-late.toml (too-late), step 1"
CLAIM = Claim(setup="money-tools", set={"customer": "cake"}, expect={"refunded": 0})


@pytest.mark.parametrize(
    "only", ["", "too-late", "money-tools", "cake", "./lessons/02-the-gap/", r".\lessons\02-the-gap"]
)
def test_a_claim_is_found_by_its_path_scene_setup_or_customer(only):
    assert _matches(only, PLACE, CLAIM)
    assert not _matches(f"{only}x", PLACE, CLAIM)


@pytest.mark.parametrize(
    ("step", "fault"),
    [(PREDICT, "has no closing"), (f"{PREDICT}\naftr = 'Ada: Oh.'", "aftr: is not a known")],
)
def test_a_scene_that_breaks_a_rule_fails_under_only(tmp_path, step, fault):
    for folder in ("whiteboard_tui", "lessons", "quizzes", "sandbox"):
        shutil.copytree(COURSE.root / folder, tmp_path / folder)
    scene = next(tmp_path.glob("lessons/02-*")) / "99-new.toml"
    scene.write_text(
        HEAD.format(id="brand-new", track="in practice", traps=[]) + f"[[step]]\n{step}", "utf-8"
    )
    done = whiteboard("verify", "--only", "brand-new", "--json", cwd=tmp_path)
    assert done.returncode == 1
    (failure,) = json.loads(done.stdout)["failures"]
    assert fault in failure
