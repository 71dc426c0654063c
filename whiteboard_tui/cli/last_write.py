"""Gives unsaved work a last write, however a command ends."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import click

_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def last_write(save: Callable[[], list[str]], ask: bool) -> Iterator[None]:
    """`save` returns what it could not save. With `ask`, a person at a terminal may then try again."""

    def save_and_end(number: int, _: object) -> None:
        try:
            _report(save())
        finally:
            signal.signal(number, signal.SIG_DFL)
            os.kill(os.getpid(), number)

    in_main_thread = threading.current_thread() is threading.main_thread()
    handled = [each for each in _ENDINGS if in_main_thread and signal.getsignal(each) == signal.SIG_DFL]
    for number in handled:
        signal.signal(number, save_and_end)
    try:
        yield
    finally:
        try:
            while _report(save()) and ask and _wants_another_try():
                pass
        finally:
            for number in handled:
                signal.signal(number, signal.SIG_DFL)


def _report(problems: list[str]) -> bool:
    for problem in problems:
        with suppress(OSError):
            click.echo(f"whiteboard: {problem}", err=True)
    return bool(problems)


def _wants_another_try() -> bool:
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        return False
    click.echo("Free some space and press Enter to try again, or type q to lose it: ", nl=False, err=True)
    line = sys.stdin.buffer.readline(10_000)
    return bool(line) and line.strip().lower() not in (b"q", b"quit")
