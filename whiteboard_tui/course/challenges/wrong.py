"""A plausible wrong solution, stored as edits to the right one."""

from collections.abc import Mapping

from pydantic import Field

from whiteboard_tui.content import Model
from whiteboard_tui.errors import InputError


class WrongSolution(Model):
    name: str
    breaks: str
    """The words of the task that it breaks."""
    caught_by: str
    """The label of the first customer to fail, so that a typo in an edit is not taken for the mistake."""
    edits: tuple[tuple[str, str], ...] = Field(min_length=1)
    """Text to find and its replacement, applied in order to every occurrence in every file."""

    def applied_to(self, solution: Mapping[str, str]) -> dict[str, str]:
        files = dict(solution)
        for number, (old, new) in enumerate(self.edits, 1):
            if not old or not any(old in text for text in files.values()):
                raise InputError(f"edit #{number} does not apply: {old!r} is not in the solution.")
            files = {path: text.replace(old, new) for path, text in files.items()}
        return files
