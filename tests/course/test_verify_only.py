"""`whiteboard verify --only`, as an author uses it on a copy of the project."""

import json
import shutil

import pytest
from click.testing import CliRunner

from tests.bundled import COURSE, copy_content
from tests.course.conftest import HEAD
from tests.course.samples import PREDICT
from tests.engine.command import whiteboard
from whiteboard_tui.claims.claim import Claim
from whiteboard_tui.cli.main import main
from whiteboard_tui.course.course import Course
from whiteboard_tui.course.origin import Match, Origin, match

LATE = Origin("lessons/02-the-gap/03-late.toml", " (too-late), step 1", {"scene": "too-late"}).with_ids_of(
    Claim(setup="money-tools", set={"customer": "cake"}, expect={"refunded": 0})
)
LATER = Origin("lessons/12-the-gaps/03-later.toml", " (too-late-again), step 1", {"scene": "too-late-again"})
CARD = Origin("quizzes/cards.toml", ", card/cakes", {"question": "card/cakes"})


@pytest.mark.parametrize(
    ("only", "origin", "name"),
    [
        ("too-late", LATE, "scene too-late"),
        ("money-tools", LATE, "setup money-tools"),
        ("cake", LATE, "customer cake"),
        ("cakes", CARD, "question card/cakes"),
        ("card/cakes", CARD, "question card/cakes"),
        ("the-gap", LATE, "lessons/02-the-gap"),
        ("./lessons/02-the-gap/", LATE, "lessons/02-the-gap"),
        (r".\lessons\02-the-gap", LATE, "lessons/02-the-gap"),
        ("03-late", LATE, LATE.path),
        ("the-gap/03-late.toml", LATE, LATE.path),
    ],
)
def test_a_whole_id_or_path_part_leaves_out_longer_names(only, origin, name):
    assert match(only, [LATE, LATER, CARD]) == Match(only, True, (name,), (origin,))


@pytest.mark.parametrize(
    ("only", "origins"), [("too-la", (LATE, LATER)), ("lessons/02", (LATE,)), ("lessons/03-late", ())]
)
def test_text_is_matched_when_nothing_matches_whole(only, origins):
    paths = tuple(origin.path for origin in origins)
    assert match(only, [LATE, LATER, CARD]) == Match(only, False, paths, origins)


def test_verify_runs_what_it_matched_and_says_so(tmp_path):
    course = Course(copy_content(tmp_path))
    chapter = next(tmp_path.glob("lessons/02-*"))
    for id in ("brand-new", "brand-newer"):
        head = HEAD.format(id=id, track="in practice", traps=[])
        (chapter / f"00-{id}.toml").write_text(f"{head}[[step]]\n{PREDICT}", "utf-8")

    def verify(*arguments):
        return CliRunner().invoke(main, ["verify", "--only", *arguments], obj=course).stdout

    report = json.loads(verify("brand-new", "--json"))
    names = ["scene brand-new", f"lessons/{chapter.name}/00-brand-new.toml"]
    assert (report["claims"], report["matched"]) == (1, {"only": "brand-new", "whole": True, "names": names})
    first, *_, last = verify("brand-n").splitlines()
    assert "As text, it matched in" in first and "00-brand-newer.toml" in first
    assert ": 2 claims" in last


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
