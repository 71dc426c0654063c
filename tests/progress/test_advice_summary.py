"""The kept advice is always what the log would give."""

import sqlite3
import time
from contextlib import closing
from datetime import date

import pytest

from tests.bundled import COURSE
from whiteboard_tui.progress.advice import next_step
from whiteboard_tui.progress.advice_summary import suggestion
from whiteboard_tui.progress.answer import Answer
from whiteboard_tui.progress.store import Store, store_path
from whiteboard_tui.progress.track import set_exam_date

pytestmark = pytest.mark.quick

DAY = 86_400


@pytest.fixture(autouse=True)
def practiced():
    now = time.time()
    Store.open().save(
        Answer.to(asked, asked.answer, "quick", now - back * DAY)
        for n, asked in enumerate(COURSE.questions[:12])
        for back in (n, n + 1 + n % 3)
    )


def launch():
    """The advice, and whether it took a reading of the log."""
    store = Store.open()
    text, replayed = suggestion(COURSE, store), store.has_read_answers
    assert text == next_step(COURSE, store).text
    return text, replayed


@pytest.mark.parametrize("exam_in", [None, 16])
def test_it_holds_on_the_following_days(monkeypatch, exam_in):
    now = time.time()
    if exam_in:
        set_exam_date(Store.open(), date.fromtimestamp(now + exam_in * DAY).isoformat())
    launches = []
    for ahead in (0, 0, 1, 3, 9, 14, 15):
        monkeypatch.setattr(time, "time", lambda ahead=ahead: now + ahead * DAY)
        launches.append(launch())
    assert len({text for text, _ in launches}) > 2
    assert [replayed for _, replayed in launches] == [True, False, *[bool(exam_in)] * 4, True]


def test_it_follows_another_window_and_a_reset():
    before, _ = launch()
    Store.open().save(Answer.to(asked, [], "quick") for asked in COURSE.questions[20:23])
    assert launch()[0] != before
    Store.open().reset()
    assert suggestion(COURSE, Store.open()) == ""


@pytest.mark.parametrize("text", ["", "[]", '{"source": 1}', "[" * 5000])
def test_a_damaged_summary_is_rebuilt(text):
    advice, _ = launch()
    store_path().with_suffix(".sqlite3.advice").write_text(text)
    assert [launch(), launch()] == [(advice, True), (advice, False)]


def test_it_does_not_hide_a_bad_cell():
    launch()
    with closing(sqlite3.connect(store_path())) as database, database:
        database.execute("UPDATE answers SET day = '2026=01-20' WHERE rowid = 1")
    store = Store.open()
    assert suggestion(COURSE, store) == "" and "is damaged" in store.problem
