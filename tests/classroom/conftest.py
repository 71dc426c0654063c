import psutil
import pytest

from tests.classroom.helpers import Clock
from whiteboard_tui.classroom.log import EventLog
from whiteboard_tui.classroom.room import Room


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def room(tmp_path, clock):
    room = Room(EventLog.create(tmp_path / "a class é.class"), clock)
    room.open()
    yield room
    room.close()


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    """No test is ever offered one of this machine's real addresses."""
    monkeypatch.setattr(psutil, "net_if_addrs", dict)
