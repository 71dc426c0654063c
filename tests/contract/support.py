"""Drives the product as a user does. It imports only the entry point, and nothing from other tests."""

import fcntl
import json
import os
import select
import socket
import sqlite3
import struct
import subprocess
import sys
import termios
import time
from contextlib import chdir, closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

from click.testing import CliRunner

from whiteboard_tui.cli.main import main

ROOT = Path(__file__).parents[2]
RELEASED = Path(__file__).with_name("released")
COMMAND = [sys.executable, "-m", "whiteboard_tui"]
PATIENCE_SECONDS = 120


class Learner:
    """Someone with a data folder of their own, and nothing from this machine's environment."""

    def __init__(self, folder):
        self.folder = folder
        self.home = folder / "data"
        self.home.mkdir(exist_ok=True)
        self.env = {
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath]),
            "HOME": str(self.home),
            "WHITEBOARD_HOME": str(self.home),
        }

    def execute(self, command, status=0, typed=""):
        done = subprocess.run(
            [*map(str, command)],
            env=self.env,
            cwd=self.folder,
            input=typed,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE_SECONDS,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr or done.stdout
        return done.stdout

    def run(self, *arguments, **how):
        return self.execute([*COMMAND, *arguments], **how)

    def json(self, *arguments, **how):
        return json.loads(self.run(*arguments, **how))

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
        return path

    @contextmanager
    def app(self, *arguments):
        keyboard, far_end = os.openpty()
        fcntl.ioctl(far_end, termios.TIOCSWINSZ, struct.pack("4H", 40, 120, 0, 0))
        child = subprocess.Popen(
            [*COMMAND, *map(str, arguments)],
            env=self.env | {"TERM": "xterm-256color", "LANG": "C.UTF-8"},
            cwd=self.folder,
            stdin=far_end,
            stdout=far_end,
            stderr=far_end,
        )
        os.close(far_end)
        try:
            yield Terminal(keyboard, child)
        finally:
            child.kill()
            child.wait()
            os.close(keyboard)


class QuickLearner(Learner):
    """Calls the entry point in process, to save a start-up on each command that needs no runtime."""

    def run(self, *arguments, status=0, typed=""):
        env = dict.fromkeys(os.environ) | self.env
        with chdir(self.folder):
            result = CliRunner().invoke(main, [*map(str, arguments)], typed, env, catch_exceptions=False)
        assert result.exit_code == status, (arguments, result.output)
        return result.stdout


class Terminal:
    def __init__(self, keyboard, child):
        self._keyboard, self._child = keyboard, child
        self.drawn = b""

    def press(self, keys):
        os.write(self._keyboard, keys.encode())

    def wait_until(self, condition):
        """Reads the screen meanwhile, or the app would stall on a full terminal."""
        deadline = time.monotonic() + PATIENCE_SECONDS / 2
        while not (result := condition()):
            assert self._child.poll() is None, self.drawn[-2000:]
            assert time.monotonic() < deadline, self.drawn[-2000:]
            pause = time.monotonic() + 0.2
            with suppress(OSError):
                while time.monotonic() < pause:
                    if select.select([self._keyboard], [], [], 0.05)[0]:
                        self.drawn += os.read(self._keyboard, 65536)
        return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def released(name):
    return json.loads((RELEASED / name).read_text("utf-8"))


def restore(name, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as database:
        database.executescript((RELEASED / name).read_text("utf-8"))
    return path


def holds(actual, expected, place="$"):
    """Asserts that `actual` has all of `expected`. Any object in it may have more keys.

    A type stands for any value of that type; `float` is any number.
    """
    if isinstance(expected, Each):
        assert isinstance(actual, list), f"{place} is {actual!r}, not a list"
        for number, item in enumerate(actual):
            holds(item, expected.shape, f"{place}[{number}]")
    elif isinstance(expected, Maybe):
        if actual is not None:
            holds(actual, expected.shape, place)
    elif isinstance(expected, dict):
        assert isinstance(actual, dict), f"{place} is {actual!r}, not an object"
        for key, value in expected.items():
            assert key in actual, f"{place}.{key} is gone"
            holds(actual[key], value, f"{place}.{key}")
    elif isinstance(expected, list):
        assert isinstance(actual, list), f"{place} is {actual!r}, not a list"
        assert len(actual) == len(expected), f"{place} is {actual!r}, not {expected!r}"
        for number, (item, value) in enumerate(zip(actual, expected, strict=True)):
            holds(item, value, f"{place}[{number}]")
    elif isinstance(expected, type):
        allowed = expected is object or type(actual) in ((int, float) if expected is float else (expected,))
        assert allowed, f"{place} is {actual!r}, not of type {expected.__name__}"
    else:
        same = actual == expected and isinstance(actual, bool) == isinstance(expected, bool)
        assert same, f"{place} is {actual!r}, not {expected!r}"


class Each:
    """A list of any length, whose items all have this shape."""

    def __init__(self, shape):
        self.shape = shape


class Maybe:
    """Null, or this shape."""

    def __init__(self, shape):
        self.shape = shape


def lacking(expected, found):
    return sorted(set(expected) - set(found))


class Phone:
    def __init__(self, port, cookie=""):
        self.port, self.cookie = port, cookie

    @contextmanager
    def request(self, path, body=None):
        headers = {"Content-Type": "application/json", "Cookie": self.cookie}
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS / 4)) as connection:
            connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
            with connection.getresponse() as response:
                self.cookie = response.getheader("Set-Cookie", self.cookie).partition(";")[0]
                yield response

    def status(self, path, body=None):
        try:
            with self.request(path, body) as response:
                return response.status
        except ConnectionRefusedError:
            return None

    def post(self, path, body):
        with self.request(path, body) as response:
            assert response.status == 200, response.read()
            return json.load(response)

    def view(self):
        with self.request("/events") as response:
            assert response.status == 200
            assert response.getheader("Content-Type").startswith("text/event-stream")
            return next(json.loads(line[5:]) for line in response if line.startswith(b"data:"))
