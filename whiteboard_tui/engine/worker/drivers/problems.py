"""Reads the runtime's own reports of settings that it did not load."""

import re
from collections.abc import Container, Iterable, Iterator

from whiteboard_tui.engine.events import SettingsProblem

IN_NOTICE = re.compile(r" +(?P<file>.+?\.json)(?: \((?P<key>.*?)\))?: (?P<message>.*)")
IN_LOG = re.compile(r"Invalid setting skipped [^:]*: (?P<file>.+?\.json): (?P<key>\S*): (?P<message>.*)")
LIST_OF_EVENTS = " Valid events: "


def problems_in_notice(text: str) -> Iterator[SettingsProblem]:
    """The notice has up to two lists, each under a heading: files that were dropped, then skipped keys."""
    dropped = False
    for line in text.splitlines():
        if found := IN_NOTICE.match(line):
            yield _problem(found, dropped)
        elif not line.startswith(" "):
            dropped = line.startswith("These settings did not load")


def problems_in_log(lines: Iterable[str], fatal: Container[tuple[str, str]]) -> Iterator[SettingsProblem]:
    """`fatal` holds the file and key of each problem for which the runtime dropped a file."""
    for found in filter(None, map(IN_LOG.search, lines)):
        yield _problem(found, (found["file"], found["key"]) in fatal)


def _problem(found: re.Match[str], dropped: bool) -> SettingsProblem:
    message = found["message"].partition(LIST_OF_EVENTS)[0]
    return SettingsProblem(file=found["file"], key=found["key"] or "", message=message, dropped=dropped)
