"""Reads the newest class's log from another process."""

from pathlib import Path

from whiteboard_tui.classroom import archive
from whiteboard_tui.classroom.presentation import Presentation
from whiteboard_tui.classroom.room import Room
from whiteboard_tui.course.course import Course


class LogFollower:
    def __init__(self, course: Course) -> None:
        self._course = course
        self._path: Path | None = None
        self._room = Room()
        self._presentation: Presentation | None = None

    def catch_up(self) -> Presentation | None:
        """The current presentation, or None until one begins."""
        newest = next(iter(archive.saved()), None)
        if newest != self._path:
            room = archive.read_room(newest) if newest else Room()
            self.close()
            self._path, self._room, self._presentation = newest, room, None
        self._room.catch_up()
        if self._presentation is None and self._room.began:
            self._presentation = Presentation(self._room, self._course)
        return self._presentation

    def close(self) -> None:
        self._room.close()
