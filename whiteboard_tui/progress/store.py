"""The learner's store: an append-only log of answers, and a few kept values such as the place in the story.

Disk errors never raise. What could not be written stays in memory, can still be read, and is saved
with the next write that succeeds, or by `last_write`; meanwhile `problem` says why nothing is being saved.
"""

import json
import os
import re
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any
from unicodedata import normalize

from platformdirs import user_data_path

from whiteboard_tui.errors import InputError
from whiteboard_tui.progress import cells, schema
from whiteboard_tui.progress.answer import Answer

if TYPE_CHECKING:
    from whiteboard_tui.course.quiz.question import Question

LOCK_WAIT_SECONDS = 5.0
_STORE_ERRORS = (sqlite3.Error, OSError, schema.DamagedStore, schema.NewerStore, UnicodeDecodeError)
_COLUMNS = ", ".join(Answer._fields)


def data_folder() -> Path:
    home = os.environ.get("WHITEBOARD_HOME")
    return Path(home).expanduser() if home else user_data_path("whiteboard", appauthor=False)


def store_path(profile: str | None = None) -> Path:
    if profile is None:
        return data_folder() / "progress.sqlite3"
    # Lower case, because some file systems tell Ada from ada and others do not.
    name = normalize("NFC", profile).strip().lower()
    if not re.fullmatch(r"\w[\w .-]{0,39}", name):
        raise InputError(
            f"{profile[:60]!r} cannot name a profile. Use up to 40 letters, digits, spaces, dots or hyphens."
        )
    return data_folder() / f"progress-{name}.sqlite3"


class Store:
    def __init__(self, path: Path, warn: Callable[[str], object] = lambda problem: None) -> None:
        """`warn` is called each time that saving starts to fail."""
        self.path = path
        self.problem: str | None = None
        self._warn = warn
        self.unreadable = False
        self.damaged_values: dict[str, str] = {}
        """What to say about each kept value of the wrong shape. It is ignored, and saving goes on."""
        self._checked = False
        self._log: list[Answer] = []
        self._unsaved_answers: dict[str, Answer] = {}
        self._unsaved_values: dict[str, str] = {}
        with self._catching_errors():
            path.parent.mkdir(parents=True, exist_ok=True)
            with self._connect() as database:
                schema.check_header(database, path)
        self._write(_touch)

    @classmethod
    def open(
        cls, profile: str | None = None, warn: Callable[[str], object] = lambda problem: None
    ) -> "Store":
        return cls(store_path(profile), warn)

    def record(self, question: "Question", chosen: Iterable[int], mode: str) -> bool:
        """Log one answer in one transaction. True once it is on the disk."""
        return self.save([Answer.to(question, chosen, mode)])

    def set(self, key: str, value: object) -> bool:
        """Keep any JSON value; None forgets the key."""
        return self.save(values={key: value})

    def save(self, answers: Iterable[Answer] = (), values: Mapping[str, object] | None = None) -> bool:
        """Write answers and values together, with whatever earlier writes left waiting."""
        self._unsaved_answers |= {answer.uid: answer for answer in answers}
        self._unsaved_values |= {key: json.dumps(value) for key, value in (values or {}).items()}
        return self._write(self._insert_unsaved)

    def last_write(self) -> str | None:
        """Write whatever is waiting. If more room could still save it, says what it is."""
        if not self.waiting or self.save() or self.unreadable:
            return None
        count = len(self._unsaved_answers)
        what = f"{count:,} answer{'s' * (count != 1)}" if count else "your latest place or settings"
        return f"Not saved: {what}. {self.path} cannot be written."

    @property
    def waiting(self) -> bool:
        return bool(self._unsaved_answers or self._unsaved_values)

    @property
    def has_read_answers(self) -> bool:
        return bool(self._log)

    def reset(self) -> bool:
        """Forget every answer and value."""
        return self._write(_delete_everything)

    def answers(self) -> list[Answer]:
        """The whole log, oldest first."""
        log: list[Answer] = []
        with self._catching_errors():
            log = self._read_log()
        if self._unsaved_answers:
            log = list((self._unsaved_answers | {answer.uid: answer for answer in log}).values())
        return sorted(log, key=attrgetter("at"))

    def outline(self) -> tuple[object, dict[str, Any]]:
        """The id of the last answer, if any, and the values. It changes with the log, without reading it."""
        last: object = next(reversed(self._unsaved_answers), None)
        with self._catching_errors():
            last = last or self._read("SELECT rowid, uid FROM answers ORDER BY rowid DESC LIMIT 1")
        return last, self.values()

    def get(self, key: str, default: Any = None) -> Any:
        return self.values().get(key, default)

    def values(self) -> dict[str, Any]:
        values = {}
        with self._catching_errors():
            values = self._read_values()
        values |= {key: json.loads(text) for key, text in self._unsaved_values.items()}
        return {key: value for key, value in values.items() if value is not None}

    def _connect(self) -> closing[sqlite3.Connection]:
        # A connection for each use: nothing to close on quitting, and no lock held between answers.
        return closing(sqlite3.connect(self.path, timeout=LOCK_WAIT_SECONDS, isolation_level=None))

    def _read_values(self) -> dict[str, Any]:
        values = {}
        for key, text in self._read("SELECT key, value FROM kept"):
            if cells.has_its_shape(key, value := cells.value_from(key, text)):
                values[key] = value
            elif key not in self.damaged_values:
                self.damaged_values[key] = (
                    f"The value {key[:80]!r} in {self.path} is damaged, and is ignored."
                )
                self._warn(self.damaged_values[key])
        return values

    def _check_pages(self) -> None:
        """It reads the whole file, so it waits for the first change or the first reading of the log."""
        if not self._checked:
            if self._read("PRAGMA quick_check(1)") not in ([], [("ok",)]):
                raise schema.DamagedStore
            self._checked = True

    def _read_log(self) -> list[Answer]:
        """The log only grows, so only its new end is read, unless some window has reset it meanwhile."""
        query = f"SELECT {_COLUMNS} FROM answers ORDER BY rowid LIMIT -1 OFFSET ?"
        self._check_pages()
        known = self._log
        end = list(map(cells.answer_from, self._read(query, max(len(known) - 1, 0))))
        if known and end[:1] != known[-1:]:
            known, end = [], list(map(cells.answer_from, self._read(query, 0)))
        self._log = known[:-1] + end
        return self._log

    def _read(self, query: str, *parameters: object) -> list[Any]:
        if self.unreadable or not self.path.is_file():
            return []
        with self._connect() as database:
            return database.execute(query, parameters).fetchall() if schema.version(database) else []

    def _write(self, change: Callable[[sqlite3.Connection], None]) -> bool:
        if self.unreadable:
            return False
        with self._catching_errors():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self._connect() as database:
                if change is not _touch or schema.version(database) < len(schema.MIGRATIONS):
                    self._check_pages()
                database.execute("BEGIN IMMEDIATE")
                schema.migrate(database, self.path)
                change(database)
                database.execute("COMMIT")
            self._unsaved_answers, self._unsaved_values, self.problem = {}, {}, None
        return self.problem is None

    def _insert_unsaved(self, database: sqlite3.Connection) -> None:
        database.executemany(
            f"INSERT OR IGNORE INTO answers ({_COLUMNS}) VALUES ({', '.join('?' * len(Answer._fields))})",
            (
                (*answer[:-2], json.dumps(answer.traps), json.dumps(answer.chosen))
                for answer in self._unsaved_answers.values()
            ),
        )
        database.executemany("INSERT OR REPLACE INTO kept VALUES (?, ?)", self._unsaved_values.items())

    @contextmanager
    def _catching_errors(self) -> Iterator[None]:
        try:
            yield
        except _STORE_ERRORS as error:
            if isinstance(error, schema.NewerStore):
                self.unreadable = True
                cause = "was written by a newer release, and is left as it is. Upgrade Whiteboard"
            elif _is_temporary(error):
                reason = error.strerror if isinstance(error, OSError) else error
                cause = (
                    f"cannot be written ({reason}). Free some space, or set WHITEBOARD_HOME to another folder"
                )
            else:
                self.unreadable = True
                cause = "is damaged, and is left as it is. Move it away to start over"
            was_saving, self.problem = (
                self.problem is None,
                f"Progress is not being saved: {self.path} {cause}.",
            )
            if was_saving:
                self._warn(self.problem)


def _is_temporary(error: Exception) -> bool:
    """Full, read-only or locked. SQLITE_ERROR, such as a missing table, is a fault of the file itself."""
    if isinstance(error, sqlite3.OperationalError):
        return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) != sqlite3.SQLITE_ERROR
    return isinstance(error, OSError)


def _touch(database: sqlite3.Connection) -> None:
    """Changes nothing, but fails on a read-only store, so the learner is warned before answering."""
    database.execute("DELETE FROM kept WHERE false")


def _delete_everything(database: sqlite3.Connection) -> None:
    database.execute("DELETE FROM answers")
    database.execute("DELETE FROM kept")
