import asyncio
import socket
import sys
from types import SimpleNamespace

import psutil
import pytest

from tests.bundled import COURSE
from tests.classroom.helpers import Phone, make_poll, serving
from whiteboard_tui.classroom.archive import read_room
from whiteboard_tui.classroom.server import network
from whiteboard_tui.classroom.server.limits import MAX_TABS, RateLimits, TokenBucket
from whiteboard_tui.classroom.server.network import LOOPBACK, Address, listen
from whiteboard_tui.classroom.server.routes import Routes
from whiteboard_tui.errors import InputError


@pytest.fixture
def limits(clock):
    return RateLimits(clock)


@pytest.fixture
async def address(room, limits):
    async with serving(room, limits) as address:
        yield address


@pytest.fixture
async def stranger(address):
    async with Phone(address) as phone:
        yield phone


@pytest.fixture
async def student(room, address):
    async with Phone(address) as phone:
        await phone.join(room.code)
        yield phone


async def test_a_phone_follows_the_class_and_learns_the_key_only_at_the_reveal(room, student):
    async with student.listening() as views:
        assert (await anext(views))["question"] is None
        room.ask(make_poll())
        assert "key" not in (await anext(views))["question"]
        acknowledged = (await student.vote(1)).json()
        assert (acknowledged["question"]["vote"], acknowledged["right"]) == ([1], 0)
        room.reveal()
        revealed = await anext(views)
        assert (revealed["question"]["key"], revealed["right"], revealed["answered"]) == ([1], 1, 1)
    assert (await student.vote(0)).status_code == 409


async def test_joining_twice_keeps_the_seat_and_the_code_is_read_as_typed(room, student):
    assert (await student.join(f" {room.code[:2].lower()}-{room.code[2:]} ")).status_code == 200
    assert len(room.students) == 1


@pytest.mark.parametrize("code", ["", "AAAAA", "é🙂"])
async def test_a_wrong_code_gets_nothing(room, stranger, code):
    room.ask(make_poll())
    assert (await stranger.join(code)).status_code == 403
    assert (await stranger.get("/events")).status_code == 401
    assert (await stranger.vote(1)).status_code == 401
    assert room.code not in (await stranger.get("/")).text
    assert not room.students


async def test_there_are_four_routes_and_a_vote_can_carry_nothing_else(room, student):
    assert [route.path for route in Routes(room, COURSE.traps).app.routes] == [
        "/",
        "/join",
        "/events",
        "/vote",
    ]
    room.ask(make_poll())
    for body in ({"question": 1, "choice": [1], "seat": 7}, {"question": 1, "choice": [True]}, [], "x"):
        assert (await student.post("/vote", json=body)).status_code == 400
    assert (await student.post("/vote", content='{"question": 1, "choice": [1]}')).status_code == 415
    assert room.current.final.voters == 0


async def test_an_oversized_request_is_refused_whether_or_not_it_states_its_length(stranger):
    async def chunks():
        yield b" " * 400
        yield b" " * 400

    assert (await stranger.join("X" * 600)).status_code == 413
    json = {"content-type": "application/json"}
    assert (await stranger.post("/join", content=chunks(), headers=json)).status_code == 413


async def test_a_flood_from_one_student_costs_a_classmate_at_the_same_address_nothing(
    room, student, stranger, clock
):
    room.ask(make_poll())
    await stranger.join(room.code)
    statuses = [(await student.vote(n % 2)).status_code for n in range(32)]
    assert statuses == [200] * 30 + [429] * 2
    assert (await stranger.vote(1)).status_code == 200
    clock.now += 1
    assert (await student.vote(1)).status_code == 200


async def test_guessing_codes_is_stopped_but_the_qr_code_and_seated_students_still_work(
    room, student, stranger, limits, clock
):
    limits.wrong_codes = TokenBucket(3, 1, clock)
    room.ask(make_poll())
    assert [(await stranger.join("AAAAA")).status_code for _ in range(4)] == [403, 403, 403, 429]
    assert (await stranger.join(room.code)).status_code == 429
    assert (await stranger.join(room.invitation)).status_code == 200
    assert (await student.vote(1)).status_code == 200


async def test_strangers_who_flood_an_address_do_not_shut_out_those_already_in(
    student, stranger, limits, clock
):
    limits.anonymous = TokenBucket(1, 1, clock)
    assert [(await stranger.get("/")).status_code for _ in range(2)] == [200, 429]
    assert (await student.get("/")).status_code == 200


async def test_a_class_of_300_can_join_from_one_address_at_one_instant(room, stranger):
    for _ in range(300):
        stranger.cookies.clear()
        await stranger.get("/")
        await stranger.get("/events")
        await stranger.join(room.code)
    assert len(room.students) == 300


async def test_one_tab_too_many_closes_the_oldest(student):
    async with student.listening() as oldest:
        await anext(oldest)
        newer = [
            await student.send(student.build_request("GET", "/events"), stream=True) for _ in range(MAX_TABS)
        ]
        assert [view async for view in oldest] == []
        for reply in newer:
            await reply.aclose()


async def test_stopping_hangs_up_and_frees_the_port(room):
    async with serving(room) as address:
        phone = Phone(address)
        await phone.join(room.code)
        reply = await phone.send(phone.build_request("GET", "/events"), stream=True)
    assert (await reply.aread()).startswith(b"data: ")
    await phone.aclose()
    listen(LOOPBACK, address.port).close()


def test_replies_are_not_held_back_to_fill_a_packet():
    with (
        listen(LOOPBACK, 0) as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as connection,
    ):
        assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_a_port_in_use_and_a_bad_host_get_clear_messages():
    with listen("localhost", 0) as taken, pytest.raises(InputError, match=r"is in use.*--port"):
        listen(LOOPBACK, taken.getsockname()[1])
    with pytest.raises(InputError, match=r"not an IPv4 address.*127\.0\.0\.1"):
        listen("my laptop", 0)


def test_the_rooms_network_is_offered_before_virtual_ones_and_dead_ones_not_at_all(monkeypatch):
    found = {"lo": LOOPBACK, "docker0": "192.0.2.1", "eth0": "192.0.2.2", "wlan0": "192.0.2.3"}
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in found.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "eth0") for n in found})
    assert [each.interface for each in network.networks()] == ["wlan0", "docker0"]
    assert Address(network.EVERYWHERE, 8765).url == "http://192.0.2.3:8765"


TEACHER = """
import asyncio, sys, pathlib
from tests.classroom.helpers import make_poll, serving
from whiteboard_tui.classroom.log import EventLog
from whiteboard_tui.classroom.room import Room

async def main():
    room = Room(EventLog.create(pathlib.Path(sys.argv[1])))
    room.open()
    room.ask(make_poll())
    async with serving(room) as address:
        print(address.port, room.code, flush=True)
        await asyncio.sleep(120)

asyncio.run(main())
"""


async def test_killing_the_teachers_process_mid_vote_loses_no_acknowledged_vote(tmp_path, pytestconfig):
    path = tmp_path / "killed.class"
    teacher = await asyncio.create_subprocess_exec(
        sys.executable, "-c", TEACHER, path, stdout=asyncio.subprocess.PIPE, cwd=pytestconfig.rootpath
    )
    port, code = (await teacher.stdout.readline()).decode().split()
    phones = [Phone(Address(LOOPBACK, int(port))) for _ in range(20)]
    names = [(await phone.join(code)).json()["name"] for phone in phones]
    acknowledged = {}

    async def vote(seat):
        if (await phones[seat].vote(seat % 4)).status_code == 200:
            acknowledged[seat] = (seat % 4,)
        if len(acknowledged) == 10:
            teacher.kill()

    await asyncio.gather(*map(vote, range(20)), return_exceptions=True)
    await teacher.wait()
    room = read_room(path)
    assert len(acknowledged) >= 10
    assert acknowledged.items() <= room.current.rounds[0].phones.items()
    async with serving(room, port=int(port)):
        assert (await phones[3].view())["name"] == names[3]
    room.close()
    for phone in phones:
        await phone.aclose()
