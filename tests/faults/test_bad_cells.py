"""One bad cell in a store or a saved class gives a message, and never a traceback."""

import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.bundled import COURSE
from tests.classroom.helpers import cast, make_lesson
from whiteboard_tui.classroom.archive import read_room
from whiteboard_tui.classroom.log import EventLog
from whiteboard_tui.classroom.presentation import Presentation
from whiteboard_tui.classroom.report import ClassReport
from whiteboard_tui.classroom.room import Room
from whiteboard_tui.cli.main import main
from whiteboard_tui.errors import InputError
from whiteboard_tui.progress.answer import Answer
from whiteboard_tui.progress.store import Store, store_path

pytestmark = pytest.mark.quick

ODD = [None, True, -1, 99, 2**62, 1e300, float("nan"), "", "x", [], [-1], [99], [[]], {}, {"step": "x"}]
CELLS = st.one_of(
    st.sampled_from(ODD).map(json.dumps),
    st.sampled_from(["9999-12-31", "0001-01-01", "20260120", "[" * 5000, "1" * 5000, 1e999]),
    st.text(max_size=12),
    st.binary(max_size=4),
    st.integers(-(2**63), 2**63 - 1),
)
KEYS = ["theme", "track", "exam-date", "story.place", "story.finished", "mock", "challenge.x.hints"]


def execute(path, statement, *parameters):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement, parameters).fetchall()


def store_with(statement, *parameters):
    store_path().unlink(missing_ok=True)
    Store.open().save(Answer.to(asked, asked.answer, "quick") for asked in COURSE.questions[:2])
    execute(store_path(), statement, *parameters)


def whiteboard(command):
    return CliRunner().invoke(main, command, obj=COURSE, catch_exceptions=False)


@pytest.mark.parametrize(
    "change",
    [
        *(f"{column} = x'00'" for column in Answer._fields),
        *("day = '2026=01-20'", "day = '9999-12-31'", "at = 'noon'", "at = 1e999", "correct = 2"),
        *("traps = '7'", "traps = '[[]]'", "chosen = '['", "mode = CAST(x'ff' AS TEXT)"),
    ],
)
def test_a_bad_cell_in_the_log_is_called_damage_and_left_alone(change):
    store_with(f"UPDATE answers SET {change} WHERE rowid = 1")
    before, done = store_path().read_bytes(), whiteboard("progress")
    assert (done.exit_code, "is damaged" in done.stderr) == (2, True)
    assert "is damaged" in whiteboard("quiz --plain --review").stderr
    assert store_path().read_bytes() == before


@pytest.mark.parametrize("key", KEYS)
def test_a_value_of_the_wrong_shape_is_named_and_ignored(key):
    store_with("INSERT INTO kept VALUES (?, '[7]')", key)
    done = whiteboard("progress")
    assert (done.exit_code, f"{key!r} in {store_path()} is damaged" in done.stderr) == (0, True)
    assert Store.open().get(key) is None and Store.open().set("animation", True)


@settings(max_examples=120, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from([*Answer._fields, *KEYS]), CELLS)
def test_no_cell_of_a_store_gives_a_traceback(place, cell):
    if place in KEYS:
        store_with("INSERT INTO kept VALUES (?, ?)", place, cell)
    else:
        store_with(f"UPDATE answers SET {place} = ? WHERE rowid = 1", cell)
    for command in ("progress", "progress export"):
        done = whiteboard(command)
        assert done.exit_code == 0 or (done.exit_code == 2 and "is damaged" in done.stderr)


def saved_class(path):
    room = Room(EventLog.create(path))
    room.open()
    Presentation.begin(room, make_lesson(1), COURSE).next()
    cast(room, 1, 0)
    room.type_tally({(0,): 2})
    room.count_chat({"someone": (1,)})
    room.reveal()
    room.close()


def places(value):
    """Every container in a JSON value, with each of its keys."""
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from places(value[key])


def read_class(path):
    with closing(read_room(path)) as room:
        report = ClassReport(room, COURSE)
        assert report.text() and report.questions_csv() and report.traps_csv()
        assert not room.began or Presentation(room, COURSE).slide


@settings(max_examples=400)
@given(st.randoms(use_true_random=False), st.sampled_from(ODD))
def test_no_value_in_a_saved_class_gives_a_traceback(random, odd):
    with tempfile.TemporaryDirectory() as folder:
        saved_class(path := Path(folder, "a.class"))
        events = {number: json.loads(text) for number, text in execute(path, "SELECT * FROM events")}
        number = random.choice(list(events))
        holder, key = random.choice(list(places(events[number])))
        holder[key] = odd
        execute(path, "UPDATE events SET event = ? WHERE number = ?", json.dumps(events[number]), number)
        message = None
        try:
            read_class(path)
        except InputError as error:
            message = str(error)
        assert message is None or "damaged" in message or "no scene" in message


@pytest.mark.parametrize(("key", "value"), [("at", "1e300"), ("pid", "-1"), ("choice", "[99]")])
def test_a_saved_class_with_an_impossible_value_is_called_damaged(tmp_path, key, value):
    saved_class(path := tmp_path / "a.class")
    read_class(path)
    execute(path, "UPDATE events SET event = json_replace(event, ?, json(?))", f"$.{key}", value)
    with pytest.raises(InputError, match="damaged"):
        read_class(path)
