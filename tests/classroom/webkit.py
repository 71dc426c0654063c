"""WebKitGTK through WebDriver, from Debian's webkit2gtk-driver and xvfb."""

import asyncio
import os
import shutil
import signal
import socket
from contextlib import asynccontextmanager, suppress

import httpx2
import pytest

from whiteboard_tui.classroom.server.network import LOOPBACK


class WebKit:
    def __init__(self, client, session):
        self._client = client
        self._session = f"/session/{session}"

    async def _post(self, path, **body):
        reply = await self._client.post(self._session + path, json=body)
        assert reply.is_success, reply.text
        return reply.json()["value"]

    async def goto(self, url):
        await self._post("/url", url=url)

    async def click(self, selector):
        (element,) = (await self._post("/element", using="css selector", value=selector)).values()
        await self._post(f"/element/{element}/click")

    async def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((each) => each.innerText)"
        return await self._post("/execute/sync", script=script, args=[selector])

    async def shows(self, text):
        async with asyncio.timeout(60):
            while text not in "".join(await self.texts("body")):
                await asyncio.sleep(0.05)


@asynccontextmanager
async def webkit():
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        pytest.skip("there is no WebKitWebDriver and xvfb-run on PATH")
    with socket.create_server((LOOPBACK, 0)) as free:
        port = free.getsockname()[1]
    command = ["xvfb-run", "-a", "WebKitWebDriver", f"--host={LOOPBACK}", f"--port={port}"]
    driver = await asyncio.create_subprocess_exec(*command, start_new_session=True)
    try:
        async with httpx2.AsyncClient(
            base_url=f"http://{LOOPBACK}:{port}", trust_env=False, timeout=90
        ) as client:
            async with asyncio.timeout(60):
                while not await _ready(client):
                    await asyncio.sleep(0.1)
            capabilities = {"alwaysMatch": {"proxy": {"proxyType": "direct"}}}
            reply = await client.post("/session", json={"capabilities": capabilities})
            assert reply.is_success, reply.text
            yield WebKit(client, reply.json()["value"]["sessionId"])
    finally:
        with suppress(ProcessLookupError):
            os.killpg(driver.pid, signal.SIGTERM)
        await driver.wait()


async def _ready(client):
    try:
        return (await client.get("/status")).is_success
    except httpx2.TransportError:
        return False
