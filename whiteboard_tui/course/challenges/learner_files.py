"""The learner's own files for one challenge."""

from pathlib import Path

from whiteboard_tui.course.challenges.challenge import Challenge
from whiteboard_tui.course.editable_files import EditableFiles


class LearnerFiles(EditableFiles):
    def __init__(self, challenge: Challenge, root: Path) -> None:
        super().__init__(root / challenge.id, challenge.starter, challenge.fixed)
        self.challenge = challenge
