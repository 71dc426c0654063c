"""A program in a pseudo-terminal, seen as a user would see it. Not for Windows."""

import fcntl
import os
import re
import select
import struct
import subprocess
import tempfile
import termios
import time

import psutil

CONTROL = re.compile(rb"\x1b\[[0-9;?<>=$ ]*[A-Za-z]")


class Terminal:
    def __init__(self, command):
        self._home = tempfile.TemporaryDirectory()
        self._screen, far_end = os.openpty()
        fcntl.ioctl(far_end, termios.TIOCSWINSZ, struct.pack("4H", 40, 120, 0, 0))
        env = {"PATH": os.defpath, "HOME": self._home.name, "TERM": "xterm-256color", "LANG": "C.UTF-8"}
        self._since = time.perf_counter()
        self._child = subprocess.Popen(command, stdin=far_end, stdout=far_end, stderr=far_end, env=env)
        os.close(far_end)
        self.process = psutil.Process(self._child.pid)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        family = self.process.children(recursive=True)
        self._child.kill()
        self._child.wait()
        psutil.wait_procs(family, timeout=5)
        os.close(self._screen)
        self._home.cleanup()

    def press(self, keys):
        self._since = time.perf_counter()
        os.write(self._screen, keys.encode())

    def wait_for(self, text):
        """Seconds from the launch, or the last key, until `text` is drawn."""
        drawn = b""
        while text.encode() not in CONTROL.sub(b"", drawn):
            if time.perf_counter() > self._since + 30:
                raise TimeoutError(
                    f"{text!r} was not drawn: {CONTROL.sub(b'', drawn)[-2000:].decode(errors='ignore')}"
                )
            drawn += self._read(0.5)
        return time.perf_counter() - self._since

    def rest(self, seconds):
        end = time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0:
            self._read(left)

    def _read(self, timeout):
        return os.read(self._screen, 65536) if select.select([self._screen], [], [], timeout)[0] else b""
