import pytest

from tests.bundled import COURSE
from tests.classroom.helpers import make_lesson
from whiteboard_tui.classroom.jump_targets import jump_targets
from whiteboard_tui.classroom.lesson import slides, timing
from whiteboard_tui.classroom.lesson.deck import deck
from whiteboard_tui.classroom.lesson.handout import handout
from whiteboard_tui.classroom.lesson.lesson import Lesson, LessonPart
from whiteboard_tui.classroom.lesson.plan import find_plan
from whiteboard_tui.classroom.lesson.timing import Schedule
from whiteboard_tui.classroom.notes import notes, pace
from whiteboard_tui.classroom.presentation import Presentation
from whiteboard_tui.classroom.room import Room

pytestmark = pytest.mark.quick

TEN_SCENES = (
    "broken-gift say-it-louder first-guard too-late keep-the-prompt short-name guard-crashes then-what "
    "skipped-step what-one-slip-costs"
)


def test_the_rates_put_a_lesson_of_150_screens_and_23_votes_at_65_to_75_minutes():
    parts = [LessonPart(title=id, scene=id) for id in TEN_SCENES.split()]
    lesson = Lesson(title="Long", parts=[*parts, LessonPart(title="Cards", questions=COURSE.cards[:2])])
    assert sum(isinstance(entry.slide, slides.VoteSlide) for entry in deck(lesson, COURSE)) == 23
    assert 65 <= Schedule(lesson, COURSE).minutes <= 75


def test_the_manual_states_the_rates(pytestconfig):
    manual = (pytestconfig.rootpath / "docs/teachers.md").read_text("utf-8")
    assert f"boxes | {timing.WORDS_A_MINUTE} a minute" in manual
    assert f"comparison | {timing.SECONDS_A_RUN} seconds" in manual
    assert f"histogram | {timing.SECONDS_A_VOTE} seconds" in manual
    assert f"prompt | {timing.SECONDS_A_DISCUSSION} seconds" in manual


def test_a_longer_question_takes_longer():
    short, long = (Schedule(make_lesson(1, stem="word " * n), COURSE).minutes for n in (1, 131))
    assert long - short == pytest.approx(1)


def test_a_part_may_be_given_more_time_than_it_needs_but_not_less():
    def minutes(**given):
        part = LessonPart(title="Gift", scene="broken-gift", **given)
        return Schedule(Lesson(title="One", parts=[part]), COURSE).minutes

    assert (minutes(minutes=1), minutes(minutes=30)) == (minutes(), 30)
    assert minutes(extra_minutes=4) == pytest.approx(minutes() + 4)


def test_skipping_an_optional_part_saves_what_the_teacher_was_told_and_the_handout_is_silent():
    lesson = find_plan("45", COURSE)
    presentation = Presentation.begin(Room(), lesson, COURSE)
    number = next(n for n, part in enumerate(lesson.parts) if part.optional)
    saving = presentation.schedule.saving(number)
    now = presentation.began_at + 60 * presentation.schedule.start_of(number + 1)

    def offered():
        return f"“{lesson.parts[number].title}” ({saving})" in str(notes(presentation))

    assert saving in jump_targets(presentation)[number].label
    jump_targets(presentation)[number].go()
    assert (saving, offered(), pace(presentation, now + 30)[-12:]) == ("saves 6 min", True, "6 min behind")
    presentation.visit("who-pays")
    assert pace(presentation, now + 30).endswith("6 min behind")
    jump_targets(presentation)[number + 1].go()
    assert (offered(), pace(presentation, now)[-7:]) == (False, "on time")
    assert pace(presentation, now - 150).endswith("2 min ahead")
    assert (saving in handout(lesson, COURSE, key=True), saving in handout(lesson, COURSE)) == (True, False)
