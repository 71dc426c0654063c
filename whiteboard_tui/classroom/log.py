"""A class on disk: an append-only SQLite file of events, which other processes may read."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from whiteboard_tui.classroom.events import EVENT, Event
from whiteboard_tui.errors import InputError

FORMAT = 1


class EventLog:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._db = sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, isolation_level=None)
        except sqlite3.Error as error:
            raise InputError(
                f"{path}: cannot open this class. Check the path and its permissions."
            ) from error
        self._read_to = 0

    @classmethod
    def create(cls, path: Path) -> "EventLog":
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600, exist_ok=False)
        log = cls(path)
        try:
            log._db.executescript(f"""
                PRAGMA journal_mode = WAL;
                BEGIN;
                CREATE TABLE events (number INTEGER PRIMARY KEY, event TEXT NOT NULL);
                PRAGMA user_version = {FORMAT};
                COMMIT;
            """)
        except sqlite3.Error:
            log.close()
            log.delete()
            raise
        return log

    def append(self, *events: Event) -> None:
        """All of them, or none."""
        # Commits survive an app crash, and 300 votes do not each wait for the disk.
        self._db.execute("PRAGMA synchronous = NORMAL")
        with self._db:
            self._db.execute("BEGIN")
            rows = ((event.model_dump_json(),) for event in events)
            self._db.executemany("INSERT INTO events (event) VALUES (?)", rows)

    def damaged(self) -> InputError:
        problem = "this is not a class's record, or it is damaged. Choose another file, or move it away."
        return InputError(f"{self.path}: {problem}")

    def read_new(self) -> list[Event]:
        """The events that this reader has not seen yet."""
        try:
            if self._db.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                raise InputError(f"{self.path}: saved by a newer Whiteboard. Upgrade to open it.")
            query = "SELECT number, event FROM events WHERE number > ? ORDER BY number"
            rows = self._db.execute(query, (self._read_to,)).fetchall()
            events = [EVENT.validate_json(text) for _, text in rows]
        except (sqlite3.Error, ValidationError, UnicodeDecodeError) as error:
            raise self.damaged() from error
        if rows:
            self._read_to = rows[-1][0]
        return events

    def close(self) -> None:
        self._db.close()

    def delete(self) -> None:
        # The notes terminal may still have it open, which on Windows forbids this.
        with suppress(OSError):
            for suffix in ("", "-wal", "-shm"):
                self.path.with_name(self.path.name + suffix).unlink(missing_ok=True)
