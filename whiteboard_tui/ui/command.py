"""An entry in the command palette. Any screen may offer its own."""

from collections.abc import Callable
from typing import NamedTuple


class Command(NamedTuple):
    title: str
    help: str
    run: Callable[[], object]
    key: str = ""
