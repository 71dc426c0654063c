"""How any command ends on Ctrl+C, or when its output cannot be written."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

import click

INTERRUPTED = 130
_NOTED = "whiteboard.interrupted"
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def note_interrupt() -> None:
    """For a prompt that takes Ctrl+C as `q`: the command finishes in order, and then exits 130."""
    if context := click.get_current_context(silent=True):
        context.meta[_NOTED] = True


def was_interrupted(context: click.Context) -> bool:
    return _NOTED in context.meta


@contextmanager
def exit_on_interrupt() -> Iterator[None]:
    """Click would exit 1, which here means a failed expectation."""
    try:
        yield
    except (KeyboardInterrupt, click.Abort) as error:
        if isinstance(error, click.Abort) and not isinstance(error.__context__, KeyboardInterrupt):
            raise
        with suppress(OSError):
            click.echo(err=True)
        raise SystemExit(INTERRUPTED) from None


@contextmanager
def exit_on_full_disk() -> Iterator[None]:
    """Whatever writes a file reports its own failure, so an error that comes this far is the output's."""
    try:
        yield
    except OSError as error:
        if error.errno not in _NO_ROOM:
            raise
        _discard(sys.stdout)
        problem = f"{error.filename or 'the output'} could not be written: {error.strerror}"
        try:
            click.echo(f"whiteboard: {problem}. Free some space, and run this again.", err=True)
        except OSError:
            _discard(sys.stderr)
        raise SystemExit(2) from None


def _discard(stream: TextIO) -> None:
    """Python flushes the stream as it exits, and would report the same failure again."""
    with suppress(OSError, ValueError), Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())
