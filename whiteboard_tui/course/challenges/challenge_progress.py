"""A learner's progress on one challenge, saved in their store."""

from pathlib import Path
from typing import Any, Protocol

from whiteboard_tui.course.challenges.challenge import HINTS, Challenge
from whiteboard_tui.course.challenges.learner_files import LearnerFiles
from whiteboard_tui.course.editable_files import folder_beside


class KeyValueStore(Protocol):
    """The part of the learner's store that this needs."""

    path: Path

    def get(self, key: str, default: Any = None) -> Any: ...

    def set(self, key: str, value: object) -> bool: ...


class ChallengeProgress:
    def __init__(self, challenge: Challenge, store: KeyValueStore) -> None:
        self._store = store
        self._key = f"challenge.{challenge.id}"
        self.learner_files = LearnerFiles(challenge, folder_beside(store.path, "challenges"))

    @property
    def solved(self) -> bool:
        return self._store.get(f"{self._key}.solved") is True

    @property
    def hints(self) -> int:
        taken = self._store.get(f"{self._key}.hints")
        return max(0, min(taken, HINTS)) if isinstance(taken, int) else 0

    @property
    def status(self) -> str:
        return "solved" if self.solved else "begun" if self.learner_files.begun else "new"

    def mark_solved(self) -> None:
        self._store.set(f"{self._key}.solved", True)

    def take_hint(self) -> None:
        self._store.set(f"{self._key}.hints", min(self.hints + 1, HINTS))
