"""The TOML format that the bank's questions and trap cards share with teachers' files."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from whiteboard_tui.content import Model, read_toml, validate
from whiteboard_tui.course.quiz.question import Card, Question
from whiteboard_tui.course.quiz.traps import Traps
from whiteboard_tui.errors import InputError

FORMAT = 1
MAX_QUESTIONS = 2_000


class _QuizFile(Model):
    format: int = FORMAT
    question: tuple[dict[str, Any], ...] = ()
    card: tuple[dict[str, Any], ...] = ()


def question_files(folder: Path) -> list[Path]:
    return sorted(folder.glob("[0-9]*.toml"))


def read_questions(path: Path, traps: Traps) -> tuple[Question, ...]:
    """The questions of a TOML file, then its cards."""
    data = read_toml(path)
    if isinstance(version := data.get("format"), int) and version > FORMAT:
        raise InputError(f"{path}: format {version} is newer than this release reads. Upgrade Whiteboard.")
    file = validate(_QuizFile, data, path)
    check_count(path, len(file.question) + len(file.card))
    found = [
        validate(Question, entry, _place(path, "question", n, entry)) for n, entry in enumerate(file.question)
    ]
    found += [
        _ask(validate(Card, entry, _place(path, "card", n, entry)), traps)
        for n, entry in enumerate(file.card)
    ]
    if repeated := repeated_ids(found):
        raise InputError(
            f"{path}: the id {repeated[0]!r} is used more than once. Give each question its own."
        )
    return tuple(found)


def check_count(path: Path, count: int) -> None:
    if count > MAX_QUESTIONS:
        raise InputError(f"{path}: more than the limit of {MAX_QUESTIONS:,} questions. Split the file.")


def repeated_ids(found: Iterable[Question]) -> list[str]:
    return [id for id, count in Counter(question.id for question in found).items() if count > 1]


def _place(path: Path, kind: str, index: int, entry: dict[str, Any]) -> str:
    name = f" ({str(entry['id'])[:80]})" if "id" in entry else ""
    return f"{path}, {kind} {index + 1}{name}"


def _ask(card: Card, traps: Traps) -> Question:
    trap = traps.get(card.trap)
    return card.as_question().model_copy(update={"chapter": trap.chapter if trap else None})
