"""Progress as a JSON file, to back up or to carry to another computer."""

import json
from datetime import date
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, JsonValue

from whiteboard_tui import whole_files
from whiteboard_tui.content import Model, read_text, validate
from whiteboard_tui.course.quiz.question import Name, Prose
from whiteboard_tui.errors import InputError
from whiteboard_tui.progress.answer import Answer
from whiteboard_tui.progress.store import Store

FORMAT = 1
MAX_BYTES = 50_000_000


class _ExportedAnswer(Model):
    uid: Name
    at: float = Field(ge=0, allow_inf_nan=False)
    day: date = Field(lt=date(3000, 1, 1))
    question: Name
    kind: Prose
    mode: Name
    correct: bool
    task: Prose
    traps: tuple[Name, ...]
    chosen: tuple[Prose, ...]

    def logged(self) -> Answer:
        return Answer(**dict(self))._replace(day=self.day.isoformat())


class _Export(Model):
    whiteboard_progress: Literal[1]
    answers: tuple[_ExportedAnswer, ...]
    kept: dict[Name, JsonValue]


def to_json(store: Store) -> str:
    answers = [answer._asdict() for answer in store.answers()]
    data = {"whiteboard_progress": FORMAT, "answers": answers, "kept": store.values()}
    if store.unreadable:
        raise InputError(f"There is nothing to export. {store.problem}")
    return json.dumps(data) + "\n"


def export_to(store: Store, path: Path) -> None:
    text = to_json(store)
    try:
        whole_files.create(path, text.encode())
    except FileExistsError as error:
        raise InputError(f"{path}: it already exists, and is left as it is. Choose another name.") from error
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Choose another place.") from error


def import_from(store: Store, path: Path) -> int:
    """Add the answers that the store lacks, and say how many. What the store already holds is kept."""
    export = validate(_Export, _read(path), path)
    known = {answer.uid for answer in store.answers()}
    new = {a.uid: a.logged() for a in export.answers if a.uid not in known}
    kept = store.values()
    if not store.save(new.values(), {key: value for key, value in export.kept.items() if key not in kept}):
        raise InputError(str(store.problem))
    return len(new)


def reset_warning(store: Store) -> str:
    return (
        f"This erases every answer ({len(store.answers()):,}), your place in the story and your preferences. "
        "It cannot be undone, so export first if you may want them back."
    )


def _read(path: Path) -> dict[str, Any]:
    remedy = "Choose a file made by `whiteboard progress export`."
    try:
        data = json.loads(read_text(path, MAX_BYTES))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid JSON ({error}). {remedy}") from error
    if not isinstance(data, dict) or not isinstance(data.get("whiteboard_progress"), int):
        raise InputError(f"{path}: not exported progress. {remedy}")
    if data["whiteboard_progress"] > FORMAT:
        raise InputError(f"{path}: exported by a newer release. Upgrade Whiteboard.")
    return data
