"""The store's tables, and migrations from earlier versions."""

import sqlite3
from contextlib import closing
from pathlib import Path

APPLICATION_ID = 0x57425244  # "WBRD"

# Entry N takes a store from version N to N + 1. Only ever append: released stores depend on the rest.
MIGRATIONS: list[tuple[str, ...]] = [
    (
        f"PRAGMA application_id = {APPLICATION_ID}",
        """CREATE TABLE answers (
            uid TEXT NOT NULL UNIQUE,
            at REAL NOT NULL,
            day TEXT NOT NULL,
            question TEXT NOT NULL,
            kind TEXT NOT NULL,
            mode TEXT NOT NULL,
            correct INTEGER NOT NULL,
            task TEXT NOT NULL,
            traps TEXT NOT NULL,
            chosen TEXT NOT NULL
        )""",
        "CREATE TABLE kept (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ),
]


class DamagedStore(Exception):
    """The file is corrupt, or is not a Whiteboard store."""


class NewerStore(Exception):
    """A later release wrote the file."""


def version(database: sqlite3.Connection) -> int:
    """The version of a store that this release may touch; 0 for an empty file."""
    found, owner, tables = database.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if tables and (owner != APPLICATION_ID or found < 1):
        raise DamagedStore
    if found > len(MIGRATIONS):
        raise NewerStore
    return int(found)


def check_header(database: sqlite3.Connection, path: Path) -> None:
    version(database)
    if path.stat().st_size == 1:  # SQLite takes a file of one byte for an empty one, and writes over it
        raise DamagedStore


def migrate(database: sqlite3.Connection, path: Path) -> None:
    """Call it inside a write transaction, so that a migration happens once and whole, or not at all."""
    found = version(database)
    if found == len(MIGRATIONS):
        return
    if found:
        _back_up(path, path.with_name(f"{path.name}.v{found}.backup"))
    for statements in MIGRATIONS[found:]:
        for statement in statements:
            database.execute(statement)
    database.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _back_up(path: Path, backup: Path) -> None:
    # A connection cannot copy a database while it holds the write lock itself, so a second one reads.
    with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(backup)) as target:
        source.backup(target)
