"""The poll server. It runs on the app's own event loop, so the room needs no locks."""

import asyncio
import logging
import socket
from collections.abc import Generator
from contextlib import contextmanager

import uvicorn

from whiteboard_tui.classroom.server.limits import MAX_HEADER_BYTES
from whiteboard_tui.classroom.server.network import QUEUE_LENGTH, Address
from whiteboard_tui.classroom.server.routes import Routes

ADMITTED_AT_A_TIME = 1

# With no handler, logging would print each malformed request over the projector.
logging.getLogger("uvicorn").addHandler(logging.NullHandler())


class _EmbeddedServer(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Generator[None, None, None]:
        """The app handles signals, so uvicorn must not."""
        yield

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        """asyncio uses `backlog` for both the queue length and the connections accepted per pass.

        Accept one per pass, so that key presses are handled while a large class votes, but queue them all.
        """
        await super().startup(sockets)
        for listener in sockets or ():
            listener.listen(QUEUE_LENGTH)


class PollServer:
    """Starts serving when created, on a socket that is already listening."""

    def __init__(self, routes: Routes, listener: socket.socket) -> None:
        self.address = Address(*listener.getsockname())
        self._routes = routes
        config = uvicorn.Config(
            routes.app,
            http="h11",
            ws="none",
            lifespan="off",
            backlog=ADMITTED_AT_A_TIME,
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=False,
            h11_max_incomplete_event_size=MAX_HEADER_BYTES,
            timeout_graceful_shutdown=1,
        )
        self._server = _EmbeddedServer(config)
        self._serving = asyncio.create_task(self._server.serve([listener]))

    async def stop(self) -> None:
        self._server.should_exit = True
        self._routes.disconnect_all()
        await self._serving
