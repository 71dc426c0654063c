"""What every reader fills in: the questions so far, and what it left out."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import Any
from unicodedata import normalize

from whiteboard_tui.content import validate
from whiteboard_tui.course.quiz.bank import check_count
from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.errors import InputError

PLACES_NAMED = 10

_STRAIGHT = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014", "''\"\"--")


class Reading:
    """A place is a part of the file, such as `row 3` or `sheet 'Week 1', row 3`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.questions: list[Question] = []
        self.lasting_ids: dict[str, str] = {}
        """For each id that was made from the wording, one that survives an edit to an option."""
        self.places: dict[str, str] = {}
        self._stems: Counter[str] = Counter()
        self._notes: defaultdict[str, list[str]] = defaultdict(list)

    def error(self, place: str, message: str) -> InputError:
        return InputError(f"{self.path}, {place}: {message}")

    def note(self, place: str, message: str) -> None:
        self._notes[message].append(place)

    @property
    def notices(self) -> list[str]:
        return [f"{self.path}, {some_of(places)}: {message}" for message, places in self._notes.items()]

    def add(self, place: str, data: dict[str, Any]) -> None:
        """Add a question from its TOML keys. Without an id, its wording makes one."""
        check_count(self.path, len(self.questions) + 1)
        if not data["stem"].strip():
            raise self.error(place, "there are options but no question. Write the question before them.")
        asked = [data["stem"], data.get("code", "")]
        made_id = _id_from([*asked, *sorted(option["text"] for option in data["option"])])
        question = validate(Question, {"id": made_id} | data, f"{self.path}, {place}")
        if earlier := self.places.get(question.id):
            raise self.error(
                place, f"the same question or id as {earlier}. Remove it, or give it its own id."
            )
        if "id" not in data:
            self._stems[stem := _id_from(asked)] += 1
            self.lasting_ids[question.id] = f"{stem}/{self._stems[stem]}"
        self.places[question.id] = place
        self.questions.append(question)


def some_of(names: list[str]) -> str:
    more = len(names) - PLACES_NAMED
    return "; ".join(names[:PLACES_NAMED]) + (f" and {more:,} more" if more > 0 else "")


def _id_from(wording: Iterable[str]) -> str:
    """Sorting the sheet, or saving it from a program that curls quotes, keeps the learners' history."""
    text = normalize("NFKC", " ".join(wording)).translate(_STRAIGHT)
    return sha256(" ".join(text.split()).encode()).hexdigest()[:10]
