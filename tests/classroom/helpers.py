"""Polls, and students who speak HTTP, for tests of the room and the projector."""

import asyncio
import json
import shutil
from contextlib import asynccontextmanager, suppress

import httpx2
import pytest

from tests.bundled import COURSE
from whiteboard_tui.classroom.lesson.lesson import group_round
from whiteboard_tui.classroom.poll import Poll, PollOption
from whiteboard_tui.classroom.server.network import LOOPBACK, Address, listen
from whiteboard_tui.classroom.server.poll_server import PollServer
from whiteboard_tui.classroom.server.routes import Routes
from whiteboard_tui.course.quiz.question import Question

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}


def make_poll(id="exit", right=(1,), traps=("nonzero-blocks",), stem="The hook exits 1. What happens?"):
    texts = ("It blocks", "It runs", "It asks", "It retries")
    options = [PollOption(text=text, correct=n in right, why=f"Reason {n}") for n, text in enumerate(texts)]
    return Poll(id=id, stem=stem, options=options, traps=traps)


def make_lesson(count=2, timer=None, **fields):
    """A quiz on `make_poll`, whose right answer is B."""
    asked = make_poll().model_dump(include={"stem", "options", "traps"}) | fields
    return group_round(COURSE, [Question(id=f"q{n}", **asked) for n in range(1, count + 1)]).timed(timer)


def cast(room, *choices):
    """One vote each from the first students in the room, who join if need be."""
    while len(room.students) < len(choices):
        room.join()
    for student, choice in zip(room.students.values(), choices, strict=False):
        room.vote(student, room.current.number, choice if isinstance(choice, tuple) else (choice,))


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


@asynccontextmanager
async def serving(room, limits=None, port=0):
    server = PollServer(Routes(room, COURSE.traps, limits), listen(LOOPBACK, port))
    try:
        yield server.address
    finally:
        await server.stop()


class Phone(httpx2.AsyncClient):
    def __init__(self, address):
        super().__init__(base_url=address.url, trust_env=False, verify=False, timeout=60)

    async def join(self, code):
        return await self.post("/join", json={"code": code})

    async def vote(self, *choice, question=1):
        return await self.post("/vote", json={"question": question, "choice": choice})

    @asynccontextmanager
    async def listening(self):
        async with self.stream("GET", "/events") as reply:
            yield (json.loads(line.removeprefix("data: ")) async for line in reply.aiter_lines() if line)

    async def view(self):
        async with self.listening() as views:
            return await anext(views)


class Wire:
    """A relay on loopback that can lose traffic without closing anything, as bad Wi-Fi does."""

    def __init__(self, target):
        self._target = target
        self._live = set()
        self._writers = []
        self._up = True

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._relay, LOOPBACK, 0)
        self.address = Address(*self._server.sockets[0].getsockname())
        return self

    async def __aexit__(self, *error):
        self._server.close()
        for writer in self._writers:
            writer.close()

    def cut(self):
        """The connections that are open now stay silent for ever."""
        self._up = False
        self._live.clear()

    def mend(self):
        self._up = True

    async def _relay(self, reader, writer):
        self._writers.append(writer)
        if self._up:
            self._live.add(writer)
            far_reader, far_writer = await asyncio.open_connection(self._target.host, self._target.port)
            self._writers.append(far_writer)
            await asyncio.gather(
                self._copy(reader, far_writer, writer), self._copy(far_reader, writer, writer)
            )

    async def _copy(self, reader, writer, connection):
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                if connection in self._live:
                    writer.write(data)
        if connection in self._live:
            writer.close()


@asynccontextmanager
async def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("there is no chromium on PATH to test the phone page in")
    from playwright.async_api import async_playwright, expect

    expect.set_options(timeout=60_000)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=["--no-proxy-server"])
        yield browser
        await browser.close()
