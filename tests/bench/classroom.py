"""A class of 300 on loopback, against the real projector in a process of its own.

    python -m tests.bench.classroom [STUDENTS]

`measure()` returns the figures. Delivery is timed from the key press to a phone having the question,
beside a floor: the same bytes written to as many sockets by bare asyncio.
"""

import asyncio
import json
import os
import sys
import tempfile
import time
from pathlib import Path
from statistics import quantiles

import psutil

ROOT = Path(__file__).parents[2]
HOST = "127.0.0.1"
QUESTIONS = 5


class Student:
    """Speaks just enough HTTP, so that the students cost the machine little beside the server."""

    def __init__(self, port):
        self.port, self.cookie = port, ""

    async def _request(self, path, body=None):
        reader, writer = await asyncio.open_connection(HOST, self.port)
        data = json.dumps(body) if body else ""
        writer.write(
            f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: {HOST}\r\nCookie: {self.cookie}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(data)}\r\n\r\n{data}".encode()
        )
        return reader, writer

    async def post(self, path, body):
        reader, writer = await self._request(path, body)
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        writer.close()
        self.cookie = head.partition("set-cookie: ")[2].partition(";")[0] or self.cookie
        return head.startswith("HTTP/1.1 200")

    async def listen(self):
        self.reader, self.writer = await self._request("/events")
        await self.hear(b"data: ")

    async def hear(self, words):
        while words not in (line := await self.reader.readline()):
            if not line:
                raise ConnectionError("the server hung up")
        return time.time()


class Teacher:
    """The other process. It takes a key per line, and answers each with a line of JSON."""

    @classmethod
    async def start(cls, role, home):
        teacher, pipe = cls(), asyncio.subprocess.PIPE
        command = (sys.executable, "-m", "tests.bench.classroom_teacher", role)
        environment = os.environ | {"WHITEBOARD_HOME": home}
        teacher.process = await asyncio.create_subprocess_exec(
            *command, stdin=pipe, stdout=pipe, cwd=ROOT, env=environment
        )
        return teacher

    async def ask(self, word):
        self.process.stdin.write(f"{word}\n".encode())
        return json.loads(await self.process.stdout.readline())

    async def deliver(self, students, number):
        """Seconds from the press until each student had the question."""
        heard = asyncio.gather(*(student.hear(b'"number": %d,' % number) for student in students))
        pressed = await self.ask("right")
        return [at - pressed for at in await heard]

    async def leave(self, students):
        for student in students:
            student.writer.close()
        self.process.stdin.close()
        await self.process.wait()


def _p95_ms(seconds):
    return round(1000 * quantiles(seconds, n=20, method="inclusive")[-1], 1)


async def _floor(count, home):
    teacher = await Teacher.start("floor", home)
    door = await teacher.ask("door")
    students = [Student(door["port"]) for _ in range(count)]
    await asyncio.gather(*(student.listen() for student in students))
    delays = [delay for n in range(1, QUESTIONS + 1) for delay in await teacher.deliver(students, n)]
    await teacher.leave(students)
    return _p95_ms(delays)


async def _class(count, home):
    teacher = await Teacher.start("projector", home)
    door = await teacher.ask("door")
    students = [Student(door["port"]) for _ in range(count)]
    await asyncio.gather(*(student.post("/join", {"code": door["code"]}) for student in students))
    await asyncio.gather(*(student.listen() for student in students))
    delays, acknowledged, keys, quiet_keys, memory = [], 0, [], [], 0
    for number in range(1, QUESTIONS + 1):
        delays += await teacher.deliver(students, number)
        quiet_keys += [await teacher.ask("b") for _ in range(4)]
        votes = (
            s.post("/vote", {"question": number, "choice": [int(n < 9)]}) for n, s in enumerate(students)
        )
        voting = asyncio.gather(*votes)
        while not voting.done():
            keys += [await teacher.ask("b") for _ in range(2)]
        acknowledged += sum(await voting)
        memory = max(memory, psutil.Process(teacher.process.pid).memory_info().rss)
        await teacher.ask("onward")
    await teacher.leave(students)
    return {
        "students": count,
        "question_p95_ms": _p95_ms(delays),
        "votes_cast": count * QUESTIONS,
        "votes_acknowledged": acknowledged,
        "votes_saved": _saved_votes(home),
        "memory_mib": round(memory / 2**20, 1),
        "key_p95_ms": _p95_ms(quiet_keys),
        "key_while_all_vote_p95_ms": _p95_ms(keys),
        "key_while_all_vote_worst_ms": round(1000 * max(keys), 1),
    }


def _saved_votes(home):
    from whiteboard_tui.classroom.archive import read_room

    room = read_room(*Path(home).glob("classes/*.class"))
    room.close()
    return sum(ballot.final.voters for ballot in room.ballots.values())


def measure(students=300):
    with tempfile.TemporaryDirectory() as home:
        floor = asyncio.run(_floor(students, home))
        figures = asyncio.run(_class(students, home))
    return figures | {
        "floor_p95_ms": floor,
        "question_to_floor": round(figures["question_p95_ms"] / floor, 1),
    }


if __name__ == "__main__":
    print(json.dumps(measure(*map(int, sys.argv[1:])), indent=2))
