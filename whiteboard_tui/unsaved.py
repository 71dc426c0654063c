"""Work that the disk has not taken yet, which gets a last write before the program ends."""

from collections.abc import Callable

LastWrite = Callable[[], str | None]
"""Tries to save. If it cannot, returns a sentence that says what is not saved and why."""


class Unsaved:
    def __init__(self) -> None:
        self.writes: dict[object, LastWrite] = {}

    def save(self) -> list[str]:
        """Try every write, and those that they add. Returns what is still not saved."""
        results: dict[object, str | None] = {}
        while waiting := [key for key in self.writes if key not in results]:
            results[waiting[0]] = self.writes[waiting[0]]()
        return [problem for key, problem in results.items() if problem and key in self.writes]
