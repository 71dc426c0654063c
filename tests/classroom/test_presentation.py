import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.bundled import COURSE
from tests.classroom.helpers import cast, make_lesson
from whiteboard_tui.classroom import archive, events
from whiteboard_tui.classroom.classroom import Classroom
from whiteboard_tui.classroom.follower import LogFollower
from whiteboard_tui.classroom.jump_targets import jump_targets
from whiteboard_tui.classroom.lesson import slides
from whiteboard_tui.classroom.lesson.deck import deck, scene_slides
from whiteboard_tui.classroom.lesson.lesson import Lesson, LessonPart, group_round
from whiteboard_tui.classroom.lesson.plan import find_plan
from whiteboard_tui.classroom.log import EventLog
from whiteboard_tui.classroom.notes import notes, pace
from whiteboard_tui.classroom.presentation import Presentation
from whiteboard_tui.classroom.room import Room
from whiteboard_tui.classroom.server import phone

pytestmark = pytest.mark.quick


@pytest.fixture
def asking(room):
    presentation = Presentation.begin(room, make_lesson(), COURSE)
    presentation.next()
    return presentation


def noted(presentation):
    return {note.label: note.text for note in notes(presentation)}


def press(presentation, times=1):
    """The kinds of slide that come up."""
    return [presentation.next() or type(presentation.slide) for _ in range(times)]


def test_a_prediction_goes_from_the_count_to_the_histogram_to_the_run_that_settles_it(room):
    presentation = Presentation.begin(room, find_plan("20", COURSE), COURSE)
    while not isinstance(presentation.slide, slides.VoteSlide):
        presentation.next()
    cast(room, *[room.current.poll.key] * 3)
    assert (press(presentation), room.voting, presentation.last_shown_claim) == (
        [slides.HistogramSlide],
        True,
        None,
    )
    assert (press(presentation), room.voting) == ([slides.RunSlide], False)
    assert presentation.last_shown_claim == presentation.slide.claim


def test_a_split_room_votes_again_once_on_the_clicker_alone(room, asking):
    cast(room, 0, 1)
    assert press(asking) == [slides.HistogramSlide]
    assert asking.suggests_pairs
    assert press(asking, 3) == [slides.VoteSlide, slides.HistogramSlide, slides.AnswerSlide]


def test_the_teacher_may_decline_the_second_vote(room, asking):
    cast(room, 0, 1)
    asking.next()
    asking.show_answer()
    assert (type(asking.slide), len(room.current.rounds)) == (slides.AnswerSlide, 1)


def test_with_no_votes_there_is_no_histogram(asking):
    assert press(asking, 2) == [slides.AnswerSlide, slides.DiscussionSlide]


def test_stepping_away_from_a_question_keeps_its_votes(room, asking):
    cast(room, 1)
    asking.back()
    assert room.current is None
    asking.next()
    assert (room.voting, room.current.final.voters) == (True, 1)


@given(st.lists(st.sampled_from(["back", "vote_again", "vote", *range(4)]), max_size=25))
def test_only_going_forward_ever_reveals_an_answer(moves):
    presentation = Presentation.begin(room := Room(), find_plan("20", COURSE), COURSE)
    jump_targets = [
        entry for entry in presentation.deck if isinstance(entry.slide, slides.TitleSlide | slides.EndSlide)
    ]
    student = room.join()
    for move in moves:
        if isinstance(move, int):
            presentation.jump(jump_targets[-move])
        elif move != "vote":
            getattr(presentation, move)()
        elif room.voting:
            cast(room, room.current.poll.key)
        assert not slides.reveals(presentation.slide)
        assert '"key"' not in json.dumps(phone.view(room, student, COURSE.traps))


def test_every_scene_of_the_story_can_be_presented_with_notes_and_each_vote_gets_its_answer():
    lesson = Lesson(title="All", parts=[LessonPart(title=id, minutes=1, scene=id) for id in COURSE.scenes])
    presentation = Presentation.begin(room := Room(), lesson, COURSE)
    while presentation.upcoming:
        assert {"Now", "Next", "The point", "Ask", "Common mistake"} <= noted(presentation).keys()
        presentation.next()
    votes = [entry for entry in deck(lesson, COURSE) if isinstance(entry.slide, slides.VoteSlide)]
    assert len(votes) == sum(ballot.revealed for ballot in room.ballots.values()) > 0
    assert room.finished


def test_a_scene_outside_the_plan_is_a_detour_that_returns_to_the_open_question(room, asking):
    cast(room, 1)
    next(stop for stop in jump_targets(asking) if COURSE.scenes["too-late"].title in stop.label).go()
    assert (asking.part.scene, room.current) == ("too-late", None)
    assert (
        noted(Presentation(Room(EventLog(room.log.path)), COURSE))["The point"]
        == COURSE.scenes["too-late"].notes.point
    )
    asking.visit("first-guard")
    while asking.part.scene == "first-guard":
        asking.next()
    assert (room.current.poll.id, room.voting, room.current.final.voters) == ("q1", True, 1)
    assert asking.deck == deck(asking.lesson, COURSE)


def test_every_scene_can_be_reached_from_any_plan():
    presentation, reached = Presentation.begin(Room(), find_plan("20", COURSE), COURSE), []
    for stop in jump_targets(presentation):
        stop.go()
        reached.append(presentation.part.scene)
    assert set(filter(None, reached)) == set(COURSE.scenes)


def test_a_card_is_settled_by_its_run_unless_only_the_script_decides():
    def kinds(by):
        card = next(card for card in COURSE.cards if card.claim and card.claim.by == by)
        return [type(entry.slide) for entry in deck(group_round(COURSE, [card]), COURSE)[1:-1]]

    assert kinds("runtime") == [
        slides.VoteSlide,
        slides.HistogramSlide,
        slides.RunSlide,
        slides.AnswerSlide,
        slides.DiscussionSlide,
    ]
    assert slides.RunSlide not in kinds("script")


def test_a_fix_offers_the_choices_and_keeps_its_answer_for_the_notes():
    (asked,) = (
        slide
        for slide in scene_slides(COURSE.scenes["exit-code-one"], COURSE.templates)
        if isinstance(slide, slides.DiscussionSlide)
    )
    assert "Exit code: `1`\nOr: `0`, `2`" in asked.text
    assert asked.answer == "Exit code: `2`"


def test_the_group_round_is_eight_cards_and_every_trap_has_something_to_talk_over():
    lesson = group_round(COURSE, seed=3)
    assert [question.kind for question in lesson.parts[0].questions] == ["card"] * 8
    assert lesson == group_round(COURSE, seed=3)
    assert sum(isinstance(entry.slide, slides.DiscussionSlide) for entry in deck(lesson, COURSE)) == 8
    assert COURSE.discussion.trap.keys() == COURSE.traps.keys()


@pytest.mark.parametrize(
    ("minute", "says"), [(1, "1:00 of 5 min, on time"), (4.5, "4:30 of 5 min, 3 min behind")]
)
def test_the_clock_is_set_against_the_plan(asking, minute, says):
    assert pace(asking, asking.began_at + minute * 60) == says


async def test_an_interrupted_class_is_picked_up_and_the_notes_follow_it():
    first, follower = Classroom(COURSE), LogFollower(COURSE)
    assert follower.catch_up() is None
    first.begin(make_lesson(timer=30)).next()
    cast(first.room, 1, 2)
    assert noted(follower.catch_up())["Answer"] == "`B` It runs"
    await first.close()
    second = Classroom(COURSE)
    presentation = Presentation(second.room, COURSE)
    presentation.resume()
    assert (second.room.code, second.room.current.final.voters) == (first.room.code, 2)
    assert second.room.seconds_left > 0
    presentation.show_answer()
    assert isinstance(follower.catch_up().slide, slides.AnswerSlide)
    await second.close()
    follower.close()


async def test_a_second_lesson_keeps_the_seats_and_starts_the_scores_afresh():
    classroom = Classroom(COURSE)
    classroom.begin(make_lesson()).next()
    cast(classroom.room, 1)
    earlier = classroom.room
    classroom.begin(make_lesson())
    assert (classroom.room.students, classroom.room.code) == (earlier.students, earlier.code)
    assert not classroom.room.ballots
    await classroom.close()
    assert archive.last_with_votes().ballots == earlier.ballots


@pytest.mark.parametrize("why", ["finished", "stale", "in use"])
async def test_a_class_that_is_over_or_in_other_hands_is_not_picked_up(why):
    classroom = Classroom(COURSE)
    classroom.begin(make_lesson())
    change = {"stale": {"at": 0}, "in use": {"pid": os.getppid()}}.get(why)
    classroom.room.record(classroom.room.opened.model_copy(update=change) if change else events.Finished())
    await classroom.close()
    assert archive.interrupted() is None


async def test_a_lobby_that_was_only_looked_at_leaves_nothing_behind():
    await Classroom(COURSE).close()
    assert list(archive.folder().iterdir()) == []


async def test_with_nowhere_to_save_the_class_still_runs_and_says_so(whiteboard_home):
    whiteboard_home.write_text("a file where the folder should be")
    classroom = Classroom(COURSE)
    classroom.begin(make_lesson()).next()
    assert classroom.room.voting
    assert classroom.room.unsaved
    await classroom.close()
