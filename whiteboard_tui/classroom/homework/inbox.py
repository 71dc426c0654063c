"""Reads what a teacher gives to `collect`: folders, files and standard input."""

import codecs
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO, Literal, NamedTuple

from whiteboard_tui.classroom.homework.hand_in import HandIn, printable
from whiteboard_tui.classroom.homework.homework import Homework
from whiteboard_tui.classroom.homework.page import homework_in
from whiteboard_tui.classroom.homework.scan import scan
from whiteboard_tui.errors import InputError

MAX_FILES = 5_000
MAX_BYTES = 20_000_000
MAX_HAND_INS = 5_000
STANDARD_INPUT = Path("-")

_UTF_16 = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_FIRST_BYTES = 1_024

Reason = Literal["duplicate", "damaged", "other_quiz", "unread"]


class Received(NamedTuple):
    place: str
    hand_in: HandIn


class NotCounted(NamedTuple):
    reason: Reason
    place: str
    detail: str
    name: str = ""

    def __str__(self) -> str:
        return f"{self.place}: {f'{self.name}: ' if self.name else ''}{self.detail}"


@dataclass
class Inbox:
    received: list[Received] = field(default_factory=list)
    not_counted: list[NotCounted] = field(default_factory=list)
    pages: list[Homework] = field(default_factory=list)
    _bytes: int = 0
    _hand_ins: int = 0

    def read(self, paths: Sequence[Path], standard_input: BinaryIO) -> None:
        for path in self._files(paths):
            place = "standard input" if path == STANDARD_INPUT else printable(str(path))
            try:
                if path == STANDARD_INPUT:
                    self._read_stream(place, standard_input)
                else:
                    with path.open("rb") as file:
                        self._read_stream(place, file)
            except OSError as error:
                self._unread(place, f"{error.strerror}.")

    def _files(self, paths: Sequence[Path]) -> list[Path]:
        """Each file once, though it be named twice."""
        files: dict[str, Path] = {}
        for path in paths:
            for file in self._walk(path) if path != STANDARD_INPUT and path.is_dir() else [path]:
                files.setdefault(os.path.realpath(file), file)
                if len(files) > MAX_FILES:
                    raise _too_many(path, f"{MAX_FILES:,} files")
        return list(files.values())

    def _walk(self, top: Path) -> Iterator[Path]:
        def refused(error: OSError) -> None:
            self._unread(printable(str(error.filename)), f"{error.strerror}.")

        for visited, (folder, folders, names) in enumerate(os.walk(top, onerror=refused)):
            if visited > MAX_FILES:
                raise _too_many(top, f"{MAX_FILES:,} folders")
            folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
            files = (Path(folder, name) for name in names if not name.startswith("."))
            # By stem, so that a second download, `ada (1).txt`, is read after `ada.txt`.
            yield from filter(Path.is_file, sorted(files, key=lambda file: (file.stem, file.name)))

    def _read_stream(self, place: str, stream: BinaryIO) -> None:
        data = stream.read(_FIRST_BYTES)
        if data.startswith(b"%PDF") or (b"\0" in data and not data.startswith(_UTF_16)):
            self._unread(place, "it is not text. Unpack it, or paste its line into a text file.")
            return
        # A terminal gives its end of input once, so a second read would wait for another.
        if len(data) == _FIRST_BYTES:
            data += stream.read(max(0, MAX_BYTES - self._bytes - len(data)) + 1)
        self._bytes += len(data)
        if self._bytes > MAX_BYTES:
            raise _too_many(place, f"{MAX_BYTES:,} bytes of text in all")
        # A line is ASCII, so the encoding of the talk around it does not matter.
        text = data.decode("utf-16" if data.startswith(_UTF_16) else "utf-8-sig", errors="replace")
        try:
            page = homework_in(text)
        except InputError as error:
            self._unread(place, str(error))
            return
        if page:
            self.pages.append(page)
        else:
            self._scan(place, text)

    def _scan(self, place: str, text: str) -> None:
        before = self._hand_ins
        for line, hand_in, excerpt in scan(text):
            self._hand_ins += 1
            if self._hand_ins > MAX_HAND_INS:
                raise _too_many(place, f"{MAX_HAND_INS:,} hand-ins")
            if hand_in:
                self.received.append(Received(f"{place}, line {line}", hand_in))
            else:
                detail = f'"{excerpt}…" is cut short or changed. Ask for it again.'
                self.not_counted.append(NotCounted("damaged", f"{place}, line {line}", detail))
        if self._hand_ins == before:
            self._unread(place, "it holds no hand-in.")

    def _unread(self, place: str, detail: str) -> None:
        self.not_counted.append(NotCounted("unread", place, detail))


def _too_many(place: object, limit: str) -> InputError:
    return InputError(f"{place}: more than the limit of {limit}. Give only one homework's hand-ins.")
