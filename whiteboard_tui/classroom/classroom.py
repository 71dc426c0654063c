"""The state of a presenting app: a room and, if phones are on, a poll server."""

import socket

from whiteboard_tui.classroom import archive, events
from whiteboard_tui.classroom.lesson.lesson import Lesson
from whiteboard_tui.classroom.presentation import Presentation
from whiteboard_tui.classroom.room import Room
from whiteboard_tui.classroom.server.network import DEFAULT_PORT, Address, listen
from whiteboard_tui.classroom.server.poll_server import PollServer
from whiteboard_tui.classroom.server.routes import Routes
from whiteboard_tui.course.course import Course


class Classroom:
    def __init__(self, course: Course, port: int | None = None) -> None:
        """Resumes an interrupted class if there is one, so that its phones stay joined."""
        self._course = course
        self.room = archive.interrupted() or archive.new_room()
        self.room.open()
        self._earlier: list[Room] = []
        self.port = DEFAULT_PORT if port is None else port
        self._routes = Routes(self.room, course.traps)
        self._server: PollServer | None = None

    @property
    def address(self) -> Address | None:
        return self._server.address if self._server else None

    @property
    def invitation_url(self) -> str:
        """The code is in the URL fragment, which a browser does not send to the server."""
        return f"{self.address.url}/#{self.room.invitation}" if self.address else ""

    @property
    def connected(self) -> list[str]:
        return [student.name for student in self._routes.present]

    def serve(self, listener: socket.socket, remember: bool = True) -> None:
        """`remember` makes this the address that the class returns to after a restart."""
        self._server = PollServer(self._routes, listener)
        self.port = self._server.address.port
        if remember or self.room.listening is None:
            self._note_address()

    async def listen_on(self, host: str | None, port: int | None = None) -> None:
        """None turns phones off."""
        port = port or self.port
        if host is None or self.address != Address(host, port):
            await self._stop_serving()
            if host:
                self.serve(listen(host, port))
        self._note_address()

    async def listen_as_before(self) -> None:
        if (before := self.room.listening) and before.host:
            await self.listen_on(before.host, before.port)

    def begin(self, lesson: Lesson) -> Presentation:
        """A second lesson gets its own log. Students stay joined, with the same room code."""
        if self.room.began:
            earlier, self.room = self.room, archive.new_room()
            self.room.open(like=earlier)
            for student in earlier.students.values():
                self.room.record(events.Joined(token=student.token, name=student.name))
            self._routes.move_to(self.room)
            earlier.close()
            self._earlier += [earlier] if earlier.unsaved else []
        self._note_address()
        return Presentation.begin(self.room, lesson, self._course)

    def last_write(self) -> str | None:
        """Write what the disk has refused so far, or say that it still does."""
        failed = [room for room in (*self._earlier, self.room) if room.began and not room.save()]
        return (
            f"Not saved: the class's record in {archive.folder()} ({failed[0].unsaved})." if failed else None
        )

    async def close(self) -> None:
        self._routes.closing = True
        await self._stop_serving()
        self.room.close()
        if self.room.log and not self.room.began:
            self.room.log.delete()

    def _note_address(self) -> None:
        host = self.address.host if self.address else None
        self.room.record(events.Listening(host=host, port=self.port))

    async def _stop_serving(self) -> None:
        server, self._server = self._server, None
        if server:
            await server.stop()
