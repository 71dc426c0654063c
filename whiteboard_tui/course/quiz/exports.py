"""Questions for other tools, each format escaped by its own rules."""

import json
from collections.abc import Callable, Sequence

from whiteboard_tui.course.quiz.formats.anki import to_anki
from whiteboard_tui.course.quiz.formats.export import Export, Source
from whiteboard_tui.course.quiz.formats.gift_export import to_gift
from whiteboard_tui.course.quiz.formats.kahoot import to_kahoot
from whiteboard_tui.course.quiz.formats.spreadsheet import to_csv
from whiteboard_tui.course.quiz.question import Question


def to_json(questions: Sequence[Question]) -> str:
    return json.dumps([q.model_dump(mode="json") for q in questions], indent=2, ensure_ascii=False) + "\n"


FORMATS: dict[str, Callable[[Sequence[Question], Source], Export]] = {
    "json": lambda questions, _: Export(to_json(questions).encode()),
    "csv": lambda questions, _: Export(to_csv(questions).encode()),
    "gift": to_gift,
    "anki": to_anki,
    "kahoot": to_kahoot,
}
