import json
import sqlite3
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.bundled import COURSE
from tests.classroom.helpers import cast, make_poll
from whiteboard_tui.classroom.archive import read_room
from whiteboard_tui.classroom.names import NAMES
from whiteboard_tui.classroom.poll import VoteCount
from whiteboard_tui.classroom.room import MAX_STUDENTS, RequestRefused, Room
from whiteboard_tui.classroom.server import phone
from whiteboard_tui.classroom.tally import example, read_tally, write_tally
from whiteboard_tui.errors import InputError

pytestmark = pytest.mark.quick


def test_a_student_has_one_vote_and_may_change_it_until_the_reveal(room):
    room.ask(make_poll())
    cast(room, 0)
    cast(room, 1)
    room.reveal()
    with pytest.raises(RequestRefused, match="closed"):
        cast(room, 2)
    assert room.current.final.choices == {(1,): 1}


@pytest.mark.parametrize("choice", [(), (0,), (0, 0), (0, 4), (-1, 0), (0, 1, 2)])
def test_a_vote_must_pick_exactly_as_many_real_options_as_the_question_asks(room, choice):
    room.ask(make_poll(right=(1, 2)))
    with pytest.raises(RequestRefused, match="Pick 2"):
        cast(room, choice)


def test_a_slow_vote_does_not_land_on_the_next_question(room):
    student = room.join()
    room.ask(make_poll("first"))
    room.ask(make_poll("second"))
    with pytest.raises(RequestRefused):
        room.vote(student, 1, (0,))


def test_the_timer_closes_voting_without_revealing_and_voting_again_restarts_it(room, clock):
    room.ask(make_poll(), seconds=30)
    cast(room, 0)
    clock.now = 30
    with pytest.raises(RequestRefused):
        cast(room, 1)
    assert not room.current.revealed
    room.vote_again(seconds=30)
    cast(room, 1)
    assert room.current.final.right == 1


def test_a_second_round_keeps_the_first_and_the_votes_of_those_who_sit_it_out(room):
    room.ask(make_poll())
    cast(room, 0, 0, 1)
    room.vote_again()
    cast(room, 1)
    assert room.current.first.choices == {(0,): 2, (1,): 1}
    assert room.current.final.choices == {(0,): 1, (1,): 2}


@pytest.mark.parametrize(("right", "split"), [(29, False), (30, True), (70, True), (71, False)])
def test_a_room_is_split_from_30_to_70_percent_right(right, split):
    assert VoteCount(make_poll(), Counter({(1,): right, (0,): 100 - right})).split is split


def test_a_typed_tally_adds_to_the_phones_and_replaces_the_last_one_typed(room):
    room.ask(make_poll())
    cast(room, 1)
    room.type_tally({(0,): 90})
    room.type_tally({(0,): 9, (1,): 2})
    assert room.current.final.choices == {(0,): 9, (1,): 3}


def test_before_the_reveal_a_phone_is_told_the_same_whichever_option_is_right():
    def told(right):
        room = Room()
        room.ask(make_poll(right=right))
        cast(room, 1)
        room.vote_again()
        view = phone.view(room, *room.students.values(), COURSE.traps)
        return json.dumps(view | {"name": ""})

    assert told((0,)) == told((1,))
    assert "Reason" not in told((1,))


def test_every_seat_gets_its_own_name_and_then_the_room_is_full():
    room = Room()
    assert len({room.join().name for _ in range(MAX_STUDENTS)}) == MAX_STUDENTS <= len(NAMES)
    with pytest.raises(RequestRefused, match="full"):
        room.join()


def test_a_replay_of_the_log_is_the_same_room(room):
    room.ask(make_poll("first"))
    cast(room, 0, 1)
    room.vote_again()
    cast(room, 1)
    room.type_tally({(2,): 4})
    room.reveal()
    room.ask(make_poll("second", right=(0, 3)))
    cast(room, (0, 3))
    again = read_room(room.log.path)
    again.close()
    assert (again.code, again.students, again.ballots) == (room.code, room.students, room.ballots)
    assert again.current.poll.id == "second"


def test_when_the_disk_fills_the_class_goes_on_and_says_so(room):
    room.log._db.execute("PRAGMA max_page_count = 2")
    room.ask(make_poll(stem="long " * 2000))
    cast(room, 1)
    assert "full" in room.unsaved
    assert room.current.final.right == 1


def test_a_damaged_or_newer_record_is_named_and_left_alone(room, tmp_path):
    (damaged := tmp_path / "damaged.class").write_text("not a database")
    with pytest.raises(InputError, match=r"damaged\.class.*damaged"):
        read_room(damaged)
    assert damaged.read_text() == "not a database"
    sqlite3.connect(room.log.path).execute("PRAGMA user_version = 2").connection.close()
    with pytest.raises(InputError, match="newer"):
        read_room(room.log.path)


@pytest.mark.parametrize(
    "typed", ["3 12 0 1", " 3, 12, 0, 1, ", "a3 b12 d1", "A=3; B: 12; D 1", "B5 A3 D1 B7"]
)
def test_a_tally_is_read_as_people_type_it(typed):
    assert read_tally(typed, make_poll()) == {(0,): 3, (1,): 12, (3,): 1}


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("3 12", "4 counts"),
        ("E 3", "1 of A to D"),
        ("AB 3", "1 of A to D"),
        ("3 -1 0 0", "not a tally"),
        ("3A 12B", "not a tally"),
        ("A 1.5", "not a tally"),
        ("A 12345", "not a tally"),
        ("A" * 10_000, "not a tally"),
    ],
    ids=lambda text: text[:12],
)
def test_an_unclear_tally_is_refused_with_the_remedy(typed, says):
    with pytest.raises(InputError, match=says):
        read_tally(typed, make_poll())


@given(st.dictionaries(st.sampled_from([(0, 1), (0, 2), (1, 3), (2, 3)]), st.integers(1, 9999)))
def test_a_tally_reads_back_as_it_was_written(counts):
    assert read_tally(write_tally(counts), make_poll(right=(0, 2))) == counts


@pytest.mark.parametrize("right", [(0,), (0, 1), (0, 1, 2)])
def test_the_example_of_a_tally_is_a_tally(right):
    poll = make_poll(right=right)
    assert read_tally(example(poll), poll).total() >= 15
