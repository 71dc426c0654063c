"""Progress on standard error: one redrawn line in a terminal, a line for each tenth in a log."""

import sys
from typing import Self

import click


class Meter:
    def __init__(self, what: str, total: int) -> None:
        self._what, self._total, self._done = what, total, 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if sys.stderr.isatty():
            click.echo("\r\x1b[K", err=True, nl=False)

    def tick(self) -> None:
        self._done += 1
        line = f"{self._done} of {self._total} {self._what}"
        if sys.stderr.isatty():
            click.echo(f"\r{line}", err=True, nl=False)
        elif self._total >= 50 and self._done % (self._total // 10) == 0:
            click.echo(line, err=True)
