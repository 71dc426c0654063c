"""What a verdict holds."""

from dataclasses import dataclass

from whiteboard_tui.engine.call import Call
from whiteboard_tui.explain.finding import Finding


@dataclass(frozen=True)
class Verdict:
    headline: str
    finding: Finding
    call: Call | None = None
    """The call that the finding is about."""
    sequel: str = ""
    """What followed, which was Blob's choice."""
    flawed: bool = False
    """No rule was broken, but the customer or Ada was poorly served."""

    @property
    def why(self) -> str:
        return f"{self.finding.text} {self.sequel}".strip()
