"""Choosing the room's network, in a network namespace that holds only interfaces of our own."""

import asyncio
import shutil
import subprocess
import sys

import httpx2
import pytest

from tests.classroom.helpers import Phone, make_lesson
from tests.ui.helpers import SMALL, open_app, screen_text, until
from whiteboard_tui.classroom.server.network import LOOPBACK, Address, networks

MODULE = "tests.classroom.test_network_choice"
ROOM = "192.0.2.1"
INTERFACES = f"""
ip link set lo up
ip link add wlan0 type veth peer name peer0
ip addr add {ROOM}/24 dev wlan0
ip link set wlan0 up
ip link set peer0 up
"""


def in_a_namespace(*command, **options):
    script = f'{INTERFACES}exec "$@"'
    unshare = ["unshare", "--map-root-user", "--net", "sh", "-ec", script, "sh"]
    return subprocess.run([*unshare, *command], capture_output=True, text=True, check=False, **options)


def test_pressing_n_opens_the_class_to_the_rooms_network_and_a_phone_joins_there(pytestconfig):
    if not shutil.which("unshare") or in_a_namespace("true").returncode:
        pytest.skip("this machine does not allow a network namespace with a veth interface")
    done = in_a_namespace(sys.executable, "-m", MODULE, cwd=pytestconfig.rootpath, timeout=300)
    assert (done.returncode, done.stdout.strip()) == (0, "voted"), done.stderr


async def refuses(address):
    async with Phone(address) as phone:
        with pytest.raises(httpx2.ConnectError):
            await phone.get("/")


async def teach():
    async with open_app("present", size=SMALL, lesson=make_lesson(), phones=True, port=0) as pilot:

        async def shows(text):
            await until(pilot, lambda: text in screen_text(pilot.app))

        await until(pilot, networks)
        assert [network.address for network in networks()] == [ROOM]
        classroom = pilot.app.screen.classroom
        address = Address(ROOM, classroom.port)
        await refuses(address)
        await pilot.press("n")
        await shows(f"The room's network: {ROOM} (wlan0)")
        await pilot.press("1")
        await shows(address.url)
        await refuses(Address(LOOPBACK, address.port))
        url, _, invitation = classroom.invitation_url.partition("/#")
        assert url == address.url
        async with Phone(address) as phone:
            name = (await phone.join(invitation)).json()["name"]
            async with phone.listening():
                await shows(name)
                await pilot.press("enter")
                await shows("2 questions")
                await pilot.press("right")
                await phone.vote(1)
                await shows("1 of 1 voted")
    print("voted")


if __name__ == "__main__":
    asyncio.run(teach())
