"""Where the poll server can listen, and how a phone is told to find it."""

import errno
import socket
import sys
from dataclasses import dataclass
from ipaddress import IPv4Address

import psutil

from whiteboard_tui.errors import InputError

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
DEFAULT_PORT = 8765
QUEUE_LENGTH = 1024
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "utun", "tun", "tap", "wg", "tailscale")


@dataclass(frozen=True)
class Network:
    interface: str
    address: str

    @property
    def virtual(self) -> bool:
        """A VPN's or a virtual machine's, which the phones in a room are unlikely to be on."""
        return self.interface.lower().startswith(_VIRTUAL)


def networks() -> list[Network]:
    """This computer's addresses, likeliest first. It lists interfaces, so it works with no internet."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        Network(name, entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET and _shared(IPv4Address(entry.address))
    ]
    return sorted(found, key=lambda network: network.virtual)


def _shared(address: IPv4Address) -> bool:
    return not (address.is_loopback or address.is_link_local)


@dataclass(frozen=True)
class Address:
    host: str
    port: int

    @property
    def private(self) -> bool:
        """Only this computer can reach it."""
        return IPv4Address(self.host).is_loopback

    @property
    def url(self) -> str:
        host = self.host
        if host == EVERYWHERE:
            host = next((network.address for network in networks()), LOOPBACK)
        return f"http://{host}:{self.port}"


def listen(host: str, port: int) -> socket.socket:
    try:
        address = IPv4Address(LOOPBACK if host == "localhost" else host)
    except ValueError:
        raise InputError(f"{host[:80]!r} is not an IPv4 address. {_hosts()}") from None
    try:
        listener = socket.create_server((str(address), port), backlog=QUEUE_LENGTH)
    except OSError as error:
        raise InputError(_cannot_listen(error, host, port)) from error
    # Connections inherit this. Without it, every reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    _allow_many_connections()
    return listener


def _cannot_listen(error: OSError, host: str, port: int) -> str:
    if error.errno == errno.EADDRINUSE:
        other = port + 1 if port < 65535 else DEFAULT_PORT
        return f"Port {port} is in use, perhaps by another class. Close that, or use --port {other}."
    if error.errno == errno.EADDRNOTAVAIL:
        return f"{host} is not one of this computer's addresses. {_hosts()}"
    return f"Cannot listen on {host}, port {port}: {error.strerror}. Try a port above 1023."


def _hosts() -> str:
    return f"Choose --host from: {', '.join([LOOPBACK, *(network.address for network in networks())])}."


def _allow_many_connections() -> None:
    """macOS allows 256 open files by default, and each phone uses up to two."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 4096 if hard == resource.RLIM_INFINITY else min(4096, hard)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
