import os
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tests.bundled import COURSE
from tests.quiz.samples import question
from whiteboard_tui.errors import InputError
from whiteboard_tui.progress import schema, store
from whiteboard_tui.progress.stats import LearnerStats
from whiteboard_tui.progress.store import Store, store_path

pytestmark = pytest.mark.quick

posix_only = pytest.mark.skipif(os.name != "posix", reason="uses POSIX users and limits")

PRELUDE = """
import itertools, os, sys
from whiteboard_tui.progress.answer import Answer
from whiteboard_tui.progress.store import Store
def answer(uid):
    return Answer(uid, 1.0, "2027-01-01", "q", "", "quick", True, "", (), ("x" * 500,))
"""
WRITER = """
store = Store.open()
for n in itertools.islice(itertools.count(), int(sys.argv[2]) or None):
    assert store.save([answer(f"{sys.argv[1]}-{n}")], {sys.argv[1]: n}), store.problem
    print(n, flush=True)
"""


def child(script, *arguments, **options):
    command = [sys.executable, "-c", PRELUDE + script, *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options)


@contextmanager
def raw():
    store_path().parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(store_path(), isolation_level=None)) as database:
        yield database


@pytest.fixture
def version_1():
    with raw() as database:
        database.executescript((Path(__file__).parent / "store-v1.sql").read_text())


def test_answers_and_values_survive_a_restart():
    first = Store.open()
    assert first.record(question(task="1.5", traps=["crash-blocks"]), [1], "quick")
    assert (
        first.set("place", {"scene": "x'); DROP TABLE kept; --"})
        and first.set("gone", 1)
        and first.set("gone", None)
    )
    second = Store.open()
    [answer] = second.answers()
    assert answer[3:] == ("q", "", "quick", False, "1.5", ("crash-blocks",), ("wrong",))
    assert second.values() == {"place": {"scene": "x'); DROP TABLE kept; --"}}


def test_profiles_are_apart_and_stay_in_the_data_folder():
    Store.open("Zoë").record(question(), [0], "quick")
    assert [len(Store.open(name).answers()) for name in ("zoë ", "Zoe", None)] == [1, 0, 0]
    for name in ("../x", "a/b", "", "x" * 41):
        with pytest.raises(InputError, match="cannot name a profile"):
            store_path(name)


def test_a_version_1_store_opens_whole(version_1):
    opened = Store.open()
    assert opened.problem is None
    assert [(a.uid, a.correct) for a in opened.answers()] == [("a1", False), ("a2", True), ("a3", True)]
    assert opened.answers()[2].chosen == ("Café", "Two")
    assert opened.values() == {"theme": "light", "story.place": {"scene": "the-gap", "step": 2}}
    # None of its questions is in the bank, and they still count.
    assert LearnerStats(opened.answers(), COURSE.traps).traps["crash-blocks"].state == "mastered"


def test_a_migration_backs_up_first(version_1, monkeypatch):
    monkeypatch.setattr(
        schema, "MIGRATIONS", [*schema.MIGRATIONS, ("ALTER TABLE answers ADD COLUMN note TEXT",)]
    )
    assert len(Store.open().answers()) == 3
    with raw() as database:
        assert database.execute(
            "SELECT count(*), note, user_version FROM answers, pragma_user_version"
        ).fetchone() == (3, None, 2)
    with closing(sqlite3.connect(f"{store_path()}.v1.backup")) as backup:
        assert backup.execute(
            "SELECT count(*), user_version FROM answers, pragma_user_version"
        ).fetchone() == (3, 1)


def test_a_migration_that_fails_changes_nothing(version_1, monkeypatch):
    before = store_path().read_bytes()
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, ("DELETE FROM answers", "NOT SQL")])
    assert "not being saved" in Store.open().problem
    assert store_path().read_bytes() == before


def test_a_killed_writer_loses_nothing_it_reported_saved():
    for attempt in range(1, 7):
        with child(WRITER, f"w{attempt}", 0) as writer:
            for _ in range(attempt * 3):
                last = writer.stdout.readline()
            writer.kill()
            reported = int([last, *writer.stdout][-1])
        opened = Store.open()
        ours = {answer.uid for answer in opened.answers() if answer.uid.startswith(f"w{attempt}-")}
        assert opened.problem is None
        assert ours >= {f"w{attempt}-{n}" for n in range(reported + 1)}
        assert opened.get(f"w{attempt}") == len(ours) - 1  # its transaction landed whole or not at all


def test_a_kill_in_the_middle_of_a_transaction_is_rolled_back(version_1):
    script = """
import sqlite3
database = sqlite3.connect(Store.open().path, isolation_level=None)
database.executescript("PRAGMA cache_size = 1; BEGIN; DELETE FROM answers")
database.execute("INSERT INTO kept VALUES ('x', zeroblob(999999))")
print(flush=True)
input()
"""
    before = store_path().stat().st_size
    with child(script, stdin=subprocess.PIPE) as writer:
        writer.stdout.readline()
        writer.kill()
    assert store_path().stat().st_size > before
    opened = Store.open()
    assert (opened.problem, len(opened.answers()), opened.get("x")) == (None, 3, None)


def test_two_windows_write_to_one_new_store():
    with child(WRITER, "left", 25) as left, child(WRITER, "right", 25) as right:
        assert (left.wait(), right.wait()) == (0, 0)
    assert len(Store.open().answers()) == 50


@pytest.mark.parametrize("after_the_reset", ["", "x", "xyz", "wxyz"])
def test_a_window_sees_what_another_adds_and_erases(after_the_reset):
    reader, writer = Store.open(), Store.open()
    for count, id in enumerate("abc", 1):
        writer.record(question(id), [0], "quick")
        assert [answer.question for answer in reader.answers()] == list("abc"[:count])
    writer.reset()
    for id in after_the_reset:
        writer.record(question(id), [0], "quick")
    assert [answer.question for answer in reader.answers()] == list(after_the_reset)


def test_an_answer_waits_out_a_lock_and_is_saved_with_the_next(monkeypatch):
    monkeypatch.setattr(store, "LOCK_WAIT_SECONDS", 0)
    opened = Store.open()
    with raw() as other:
        other.execute("BEGIN IMMEDIATE")
        assert not opened.record(question("first"), [0], "quick")
    assert opened.record(question("second"), [0], "quick") and opened.problem is None
    assert [answer.question for answer in Store.open().answers()] == ["first", "second"]


def overwrite(offset, data):
    with store_path().open("r+b") as file:
        file.seek(offset)
        file.write(data)


def execute(statement):
    with raw() as database:
        database.execute(statement)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda: store_path().write_text("my notes, not a database"), "is damaged"),
        (lambda: store_path().write_text("x"), "is damaged"),
        (lambda: overwrite(4096, b"\xff" * 4096), "is damaged"),
        (lambda: os.truncate(store_path(), 6000), "is damaged"),
        (lambda: execute("PRAGMA application_id = 7"), "is damaged"),
        (lambda: execute("DROP TABLE answers"), "is damaged"),
        (lambda: execute("PRAGMA user_version = 99"), "newer release"),
    ],
    ids=["text", "one byte", "bad page", "cut short", "another program's", "table missing", "newer"],
)
def test_a_damaged_or_newer_store_is_never_overwritten(version_1, spoil, cause):
    spoil()
    before, warnings = store_path().read_bytes(), []
    opened = Store.open(warn=warnings.append)
    assert not any([opened.record(question(), [0], "quick"), opened.set("theme", "dark"), opened.reset()])
    assert store_path().read_bytes() == before
    assert len(warnings) == 1 and cause in warnings[0] and str(store_path()) in warnings[0]
    assert (len(opened.answers()), opened.get("theme")) == (1, "dark")


def test_a_store_upgraded_by_another_window_is_left_alone():
    opened = Store.open()
    execute("PRAGMA user_version = 99")
    assert not opened.set("theme", "dark") and "newer release" in opened.problem


@posix_only
def test_a_read_only_store_is_read_and_says_it_is_not_saving(tmp_path_factory):
    # File modes do not bind root, so the child gives that up, in a folder that anyone can reach.
    script = """
import pathlib, tempfile
with tempfile.TemporaryDirectory() as folder:
    path = pathlib.Path(folder, "progress.sqlite3")
    Store(path).save([answer("old")])
    path.chmod(0o444)
    path.parent.chmod(0o555)
    user = os.geteuid()
    os.seteuid(user or 65534)
    store = Store(path)
    print(store.problem)
    print(store.save([answer("new")]), len(store.answers()), len(Store(path).answers()))
    print(Store(path.parent / "missing" / "progress.sqlite3").problem)
    os.seteuid(user)
"""
    at_once, counts, no_folder = child(script).communicate()[0].splitlines()
    assert "not being saved" in at_once and "readonly" in at_once
    assert counts == "False 2 1"
    assert "Permission denied" in no_folder


@posix_only
def test_a_full_disk_loses_nothing_once_there_is_room():
    script = """
import resource
store = Store.open(warn=print)
limits = resource.getrlimit(resource.RLIMIT_FSIZE)
resource.setrlimit(resource.RLIMIT_FSIZE, (store.path.stat().st_size + 8192, limits[1]))
saved = [store.save([answer(str(n))]) for n in range(40)]
print(saved[0], saved[-1], len(store.answers()), len(Store(store.path).answers()) == sum(saved))
resource.setrlimit(resource.RLIMIT_FSIZE, limits)
print(store.save(), store.problem)
"""
    warning, while_full, afterwards = child(script).communicate()[0].splitlines()
    assert "not being saved" in warning and "Free some space" in warning
    assert (while_full, afterwards) == ("True False 40 True", "True None")
    assert len(Store.open().answers()) == 40


def test_opening_the_store_imports_nothing_heavy():
    script = "Store.open(); print({'pydantic', 'fsrs', 'jinja2'} & sys.modules.keys())"
    assert child(script).communicate()[0].strip() == "set()"
