from tests.bundled import COURSE
from tests.ui.helpers import SMALL, open_app, screen_text, until
from whiteboard_tui.classroom.lesson import slides
from whiteboard_tui.classroom.lesson.continuity import gaps
from whiteboard_tui.classroom.lesson.deck import deck, scene_slides
from whiteboard_tui.classroom.lesson.drawing_slides import DrawingsMet
from whiteboard_tui.classroom.lesson.lesson import Lesson, LessonPart


async def shows(pilot, text):
    await until(pilot, lambda: text in screen_text(pilot.app))


def part(scene, **more):
    return LessonPart(title=scene, scene=scene, **more)


def lesson(*parts):
    return Lesson(title="Mine", parts=parts)


def introduced(*parts):
    shown = (entry.slide for entry in deck(lesson(*parts), COURSE))
    return [slide.caption for slide in shown if isinstance(slide, slides.DrawingSlide)]


def test_a_drawing_from_a_scene_that_may_be_missed_is_introduced_once():
    point = COURSE.scenes["first-guard"].notes.point
    assert introduced(part("no-opinion"), part("talk-to-the-hook")) == [point]
    assert introduced(part("first-guard", optional=True), part("no-opinion")) == [point]
    assert introduced(part("first-guard"), part("no-opinion")) == []


def test_no_scene_shows_an_unexplained_box_even_in_reverse_order(monkeypatch):
    backward = lesson(*(part(id) for id in reversed(COURSE.scenes)))
    assert [gap for gap in gaps(backward, COURSE) if "the box" in gap] == []
    monkeypatch.setattr(DrawingsMet, "introduce", lambda *_: ())
    assert "the box “matcher” (from first-guard)" in gaps(lesson(part("no-opinion")), COURSE)[-1]


def test_added_slides_leave_every_saved_position_on_its_slide():
    for scene in COURSE.scenes.values():
        entries = deck(lesson(part(scene.id, recap="Before.", sum_up=True)), COURSE)
        by_id = {entry.id: entry.slide for entry in entries}
        assert len(by_id) == len(entries)
        for position, slide in enumerate(scene_slides(scene, COURSE.templates), 1):
            found = by_id[f"0/{position}"]
            poll = slides.poll_of(found)
            assert found == (slides.with_number(slide, poll.number) if poll else slide)


def test_a_term_is_explained_by_its_scene_or_a_recap_but_not_by_a_part_that_may_be_dropped():
    def lacks_the_gap(*parts):
        return any("“the gap”" in gap for gap in gaps(lesson(*parts), COURSE))

    assert lacks_the_gap(part("who-pays", optional=True), part("first-guard"))
    assert not lacks_the_gap(part("who-pays"), part("first-guard"))
    assert not lacks_the_gap(part("first-guard", recap="The gap comes before the tool runs."))


async def test_a_small_projector_shows_the_recap_as_typed_and_then_the_drawing():
    given = lesson(part("no-opinion", recap="So **far** [b]"))
    async with open_app("present", size=SMALL, lesson=given) as pilot:
        await shows(pilot, "no-opinion")
        await pilot.press("right")
        await shows(pilot, "So **far** [b]")
        await pilot.press("right")
        await shows(pilot, "matcher")
        assert "A PreToolUse hook runs on every matching call" in screen_text(pilot.app)


def test_a_lab_lacks_terms_from_the_story_but_none_from_another_lab():
    in_labs = {scene.id for each in COURSE.chapters_and_labs if each.lab for scene in each.scenes}
    found = " ".join(gaps(lesson(*(part(scene.id) for scene in COURSE.chapter("3.3").scenes)), COURSE))
    assert "“hook” (from order-note)" in found
    assert [id for id in in_labs if f"(from {id})" in found] == []
