"""A student's answers as one line: `WB1-quiz-positions-answers-name-checksum`.

The page's script writes the same line. The checksum shows damage; it does not show forgery.
"""

import re
import unicodedata
import zlib
from base64 import b32decode, b32encode
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from whiteboard_tui.classroom.output_files import save
from whiteboard_tui.errors import InputError

PREFIX = "WB1"
"""Base 32 has no 1, so the prefix cannot occur inside a line."""
ID_LENGTH = 8
CHECKSUM_LENGTH = 6
MAX_NAME = 60

LINE = re.compile(
    rf"{PREFIX}-([A-Z2-7]{{{ID_LENGTH}}})-([A-Z2-7]+)-([A-Z2-7]+)-([A-Z2-7]+)-[A-Z2-7]{{{CHECKSUM_LENGTH}}}"
)
# Controls, and marks that hide or reorder text. Joiners stay, because Persian and Indic names need them.
_UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]"
)


@dataclass(frozen=True)
class HandIn:
    quiz: str
    positions: str
    answers: str
    name: str

    @classmethod
    def read(cls, text: str) -> Self | None:
        """The hand-in that `text` starts with, unless it is damaged."""
        if not (found := LINE.match(text)):
            return None
        quiz, positions, answers, letters = found.groups()
        try:
            name = b32decode(letters + "=" * (-len(letters) % 8)).decode()
            cleaned = checked_name(name)
        except (ValueError, InputError):
            return None
        return (
            cls(quiz, positions, answers, cleaned)
            if cls(quiz, positions, answers, name).line == found[0]
            else None
        )

    @property
    def line(self) -> str:
        body = "-".join([PREFIX, self.quiz, self.positions, self.answers, _base32(self.name.encode())])
        return f"{body}-{_base32(zlib.crc32(body.encode()).to_bytes(4))[:CHECKSUM_LENGTH]}"

    @property
    def student(self) -> str:
        """The same for two spellings of a name that differ only in case or width."""
        return unicodedata.normalize("NFKC", self.name).casefold()

    def file_text(self, title: str) -> str:
        return f"Whiteboard hand-in\nName: {self.name}\nQuiz: {title}\n\n{self.line}\n"

    def save(self, title: str, folder: Path) -> Path:
        # 40 characters of any script fit a file name's 255 bytes.
        return save(folder, f"hand in {self.name[:40]}", {f"{self.quiz}.txt": self.file_text(title)})[0]


def printable(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def checked_name(typed: str) -> str:
    name = unicodedata.normalize("NFC", printable(typed))
    if not any(character.isalnum() for character in name):
        raise InputError("Type your name, so that your teacher knows whose answers these are.")
    if len(name) > MAX_NAME:
        raise InputError(f"A name can have {MAX_NAME} characters. Type a shorter one.")
    return name


def _base32(data: bytes) -> str:
    return b32encode(data).decode().rstrip("=")
