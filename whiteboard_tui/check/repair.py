"""An edit that might change a verdict. Patterns propose these; only a rerun makes one a cause."""

from dataclasses import dataclass

from whiteboard_tui.check.configuration import Configuration
from whiteboard_tui.explain.cause import Cause


@dataclass(frozen=True)
class Repair:
    cause: Cause
    subject: str
    fault: str
    """What is wrong, to be said once a rerun has shown it."""
    edit: str
    """What was changed, in words that fit after "with"."""
    diff: str
    config: Configuration
    reload: str = ""
    """A file that the runtime must judge again before the edit can count."""

    @property
    def key(self) -> tuple[str, str]:
        return self.subject, self.edit
