"""Saved classes: one file each, separate from any learner's progress."""

import os
import sqlite3
import time
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import psutil

from whiteboard_tui.classroom.log import EventLog
from whiteboard_tui.classroom.room import Room
from whiteboard_tui.errors import InputError
from whiteboard_tui.progress.store import data_folder

RESUME_HOURS = 12


def folder() -> Path:
    return data_folder() / "classes"


def saved() -> list[Path]:
    """Newest first."""
    return sorted(folder().glob("*.class"), reverse=True)


def new_room() -> Room:
    """If the disk cannot be written, the room still works and reports that it is not saved."""
    create_log = partial(EventLog.create, folder() / f"{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}.class")
    try:
        return Room(create_log())
    except (OSError, sqlite3.Error, InputError) as error:
        room = Room()
        room.unsaved, room.create_log = str(error), create_log
        return room


def read_room(path: Path) -> Room:
    log = EventLog(path)
    try:
        return Room(log)
    except InputError:
        log.close()
        raise


def interrupted() -> Room | None:
    """The newest class, if it was interrupted recently and no other process has it open."""
    for path in saved()[:1]:
        with suppress(InputError):
            room = read_room(path)
            recent = room.opened and time.time() - room.opened.at < RESUME_HOURS * 3600
            if recent and not room.finished and not _in_use(room):
                return room
            room.close()
    return None


def last_with_votes() -> Room:
    for path in saved():
        room = read_room(path)
        room.close()
        if any(ballot.final.voters for ballot in room.ballots.values()):
            return room
    raise InputError(f"No class in {folder()} has any votes yet. Teach one with `whiteboard present`.")


def _in_use(room: Room) -> bool:
    if room.opened is None or room.opened.pid == os.getpid():
        return False
    try:
        process = psutil.Process(room.opened.pid)
        return process.create_time() <= room.opened.at + 1 and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
