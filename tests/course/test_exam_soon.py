import pytest

from tests.bundled import COURSE, copy_content
from tests.course.samples import CODE, PREDICT, TALK
from whiteboard_tui.course.course import Course
from whiteboard_tui.course.review_sheet import sheet_text

pytestmark = pytest.mark.quick


def test_scenes_join_by_their_track_with_the_first_chapters_first_and_no_code(write_scene, tmp_path):
    write_scene(TALK, id="middle", chapter=2)
    write_scene(TALK, id="for-work", chapter=2, number=2, track="in practice")
    write_scene(CODE, f'{PREDICT}\npanels = ["code", "gap"]\nplain = "A guard."', id="last", chapter=11)
    last, middle = Course(copy_content(tmp_path, "quizzes")).exam_soon.scenes
    assert (last.id, middle.id) == ("last", "middle")
    assert [(step.kind, step.panels) for step in last.steps] == [("predict", ("gap",))]


def test_the_sheet_has_the_exam_guide_rules_and_any_other_that_was_missed():
    text = sheet_text(COURSE.exam_soon.sheet({"nonzero-blocks"}))
    text = " ".join(text.split())
    assert f"- {COURSE.traps.rule('handoff-reads-transcript')}" in text
    assert COURSE.traps.rule("post-can-stop") not in text, "a table states it"
    terms = ["PreToolUse", "PostToolUse", "Deterministic", "Probabilistic"]
    assert all(term in text for term in (*terms, "Programmatic enforcement", "Prerequisite gate"))
    assert f"! {COURSE.traps.rule('nonzero-blocks')}" in text
    assert COURSE.traps.rule("async-enforces") not in text


def test_the_sheet_holds_every_main_rule_and_fits_printed_pages():
    path = COURSE.exam_soon
    on_sheet = path.sheet().rules
    assert path.settings.keep and all(main.rule in on_sheet for main in path.settings.keep)
    lines = sheet_text(path.sheet()).splitlines()
    assert len(lines) <= 120 and max(map(len, lines)) <= 80


def test_the_key_scenes_take_half_an_hour_with_prompt_or_code_in_their_first_half():
    path = COURSE.exam_soon
    assert 24 <= path.minutes <= 34
    assert [scene.chapter for scene in path.scenes].index(11) < len(path.scenes) / 2


def test_the_route_skips_what_was_known_and_starts_with_what_was_missed():
    path = COURSE.exam_soon
    route = path.route(known={"sentiment-escalates", "post-can-stop"}, missed={"narrowing-fixes-order"})
    assert [scene.id for scene in route.skipped] == ["too-late", "when-to-escalate"]
    assert route.scenes[0].id == "skipped-step"
    assert len(route.scenes) == len(path.scenes) - 2
    assert path.route((), ()).scenes == path.scenes


def test_a_miss_outweighs_a_right_answer_and_a_known_chapter_goes_with_its_introduction():
    path = COURSE.exam_soon
    assert path.route({"post-can-stop"}, {"post-can-stop"}).skipped == []
    assert all(
        scene.chapter != 2 for scene in path.route({"post-can-stop", "hook-replaces-prompt"}, ()).scenes
    )


def test_a_table_wraps_to_any_width_and_loses_no_word():
    for table in COURSE.exam_soon.settings.tables:
        narrow = list(table.lines(50))
        assert max(map(len, narrow)) <= 50
        assert {word for row in table.rows for cell in row for word in cell.split()} <= set(
            " ".join(narrow).split()
        )
