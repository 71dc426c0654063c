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
from contextlib import suppress

import psutil

CONTROL = re.compile(rb"\x1b\[[0-9;?<>=$ ]*[A-Za-z]")
QUIET_SECONDS = 0.2


class Terminal:
    def __init__(self, command, animation=True):
        self._home = tempfile.TemporaryDirectory()
        self._screen, far_end = os.openpty()
        fcntl.ioctl(far_end, termios.TIOCSWINSZ, struct.pack("4H", 40, 120, 0, 0))
        env = {"PATH": os.defpath, "HOME": self._home.name, "TERM": "xterm-256color", "LANG": "C.UTF-8"}
        env["TEXTUAL_ANIMATIONS"] = "full" if animation else "none"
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

    def press_until(self, key, text, most=40):
        """Presses `key`, with a pause for the app each time, until `text` is drawn."""
        for _ in range(most):
            self.press(key)
            drawn = b""
            while more := self._read(1):
                drawn += more
            if text.encode() in CONTROL.sub(b"", drawn):
                return
        raise TimeoutError(f"{text!r} was not drawn after {most} keys.")

    def last_paint(self):
        """Seconds from the last key to the last byte drawn before the terminal goes quiet."""
        if not self._read(30):
            raise TimeoutError("The key drew nothing.")
        painted = time.perf_counter()
        while self._read(QUIET_SECONDS):
            painted = time.perf_counter()
        return painted - self._since

    def family(self):
        return [self.process, *self.process.children(recursive=True)]

    def cpu_seconds(self):
        total = 0
        for process in self.family():
            with suppress(psutil.Error):
                total += sum(process.cpu_times()[:4])
        return total

    def wait_until_idle(self):
        before = -1
        while abs((now := self.cpu_seconds()) - before) > QUIET_SECONDS / 10:
            before = now
            self.rest(QUIET_SECONDS)

    def rest(self, seconds):
        end = time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0:
            self._read(left)

    def _read(self, timeout):
        return os.read(self._screen, 65536) if select.select([self._screen], [], [], timeout)[0] else b""
