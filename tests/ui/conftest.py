import pytest

from tests.engine.live_server import LiveServer
from whiteboard_tui.engine.live import KEYS


@pytest.fixture
def server(monkeypatch):
    """Points live mode at our own server on loopback, with a dummy key and no other."""
    with LiveServer() as server:
        for name in (*KEYS, "HTTPS_PROXY", "https_proxy"):
            monkeypatch.delenv(name, raising=False)
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server
