"""The examples in docs/labs.md, played as a lab."""

import re
import shutil

import pytest

from tests.bundled import COURSE
from tests.ui.helpers import SMALL, open_app, press, settle
from whiteboard_tui.classroom.lesson import slides
from whiteboard_tui.classroom.lesson.board import with_boards
from whiteboard_tui.classroom.lesson.deck import scene_slides
from whiteboard_tui.classroom.lesson.handout import handout
from whiteboard_tui.classroom.lesson.plan import read_plan
from whiteboard_tui.course.course import Course
from whiteboard_tui.course.story.lab_audit import calculation_faults, lab_faults
from whiteboard_tui.course.story.walkthrough import Walkthrough
from whiteboard_tui.progress.bookmark import Bookmark

EXAMPLES = re.findall(r"```toml\n(.*?)```", (COURSE.root / "docs/labs.md").read_text("utf-8"), re.DOTALL)
HEAD = 'id = "example"\ntitle = "T"\ntrack = "exam guide"\nnotes = { point = "", ask = "", wrong = "" }\n'


@pytest.fixture
def course(tmp_path):
    for part in ("lessons", "quizzes", "sandbox"):
        shutil.copytree(COURSE.root / part, tmp_path / part)
    (lab := tmp_path / "lessons/labs/5.9-example").mkdir()
    (lab / "chapter.toml").write_text('format = 1\ntitle = "T"\nsummary = "S"\nevidence = "real"')
    (lab / "01-a.toml").write_text(HEAD + "".join(each for each in EXAMPLES if each.startswith("[[step]]")))
    (setup := tmp_path / "sandbox/setups/example").mkdir()
    (setup / "setup.toml").write_text(EXAMPLES[0])
    return Course(tmp_path)


def test_the_examples_load_and_the_audit_says_what_is_missing(course):
    lab = course.for_task("5.9")
    assert "**/*.test.tsx" in course.templates.get("example").render({"glob": "tests"}).files[0].text
    assert not list(calculation_faults(lab.scenes[0].steps[1]))
    faults = " ".join(lab_faults(lab, course.traps))
    assert all(words in faults for words in ("minutes", "no fix", "no prediction", "needs 5", "no rule"))
    kinds = set(map(type, scene_slides(lab.scenes[0], course.templates)))
    assert {slides.VoteSlide, slides.DiscussionSlide} <= kinds


def test_a_wrong_part_leaves_the_gap_open(course):
    walkthrough = Walkthrough(course.for_task("5.9").scenes)
    walkthrough.fill(0)
    assert not walkthrough.attempt.settled and "invent" in walkthrough.attempt.picked.why
    walkthrough.fill(1)
    assert walkthrough.attempt.settled


def test_the_projector_gives_a_gap_its_context_and_draws_no_answer_until_the_last():
    first, second, third = (
        slide.poll.code
        for slide in scene_slides(COURSE.scenes["few-shot-show-the-reason"], COURSE.templates)
        if isinstance(slide, slides.VoteSlide) and "/1/" in slide.poll.id
    )
    assert "40 kg" in first and second == "Note: Left a few boxes at the side door." and "chairs" in third
    step = (scene := COURSE.scenes["batches-what-comes-back"]).steps[0]
    played = list(scene_slides(scene.model_copy(update={"steps": (step,)}), COURSE.templates))
    *asking, solved = (board.diagram for _, board in with_boards(step, played))
    assert solved == step.diagram != step.diagram.unanswered()
    assert all(diagram == step.diagram.unanswered() for diagram in asking)


def shown(pilot):
    return pilot.app.export_screenshot(simplify=True).replace("&#160;", " ")


async def test_a_lab_with_no_model_is_played_by_keys_and_keeps_the_storys_place(course):
    async with open_app("story", course=course, size=SMALL, chapter="5.9") as pilot:
        for key, words in (
            ("1", "Try again"),
            ("2", "this is judgment"),
            ("space", "36 h"),
            ("left", "Solved"),
        ):
            await settle(pilot)
            await pilot.press(key)
            await settle(pilot)
            assert words in shown(pilot)
        await pilot.press("space")
        story = Bookmark(pilot.app.store)
        assert (story.finished, story.place) == ({"example"}, None)


async def test_labs_follow_the_chapters_by_domain(course):
    async with open_app("chapters", course=course, size=(120, 60)) as pilot:
        await settle(pilot)
        assert "Labs: Agents and orchestration" in shown(pilot)
        await pilot.press("end", "enter")
        await settle(pilot)
        assert pilot.app.screen.walkthrough.scene.id == "example"


async def test_a_workspace_opens_in_the_sandbox_and_exports(engine, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with open_app("sandbox", engine=engine, setup="claude-md") as pilot:
        await settle(pilot)
        assert "What the model was sent" in shown(pilot) and "did not hold" in shown(pilot)
        await pilot.press("c", "t", "right")
        await settle(pilot)
        assert "request held the rule" in shown(pilot)
        await pilot.press("e", "w")
        await settle(pilot)
    assert "whole cents" in (tmp_path / "whiteboard-claude-md/CLAUDE.md").read_text()


def test_a_lab_goes_in_a_plan(tmp_path):
    (plan := tmp_path / "plan.toml").write_text('title = "T"\n[[part]]\nchapter = "3.1"')
    assert "is personal and is never shared" in handout(read_plan(plan, COURSE), COURSE, key=True)


async def test_a_box_is_drawn_when_its_own_gap_is_filled():
    async with open_app("story", scene="decomposition-unknown-steps") as pilot:
        text = await press(pilot, "a", "space")
        boxes = ("1. map", "2. rank", "3. adapt")
        for filled in range(3):
            assert [box in text for box in boxes] == [number < filled for number in range(3)]
            text = await press(pilot, "a")
