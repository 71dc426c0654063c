"""How a phase of the gap is shown: a sign, so that color is never the only clue, and a word or two."""

from textual.content import Content

from whiteboard_tui.explain.gap import CallPhase
from whiteboard_tui.ui.text import plain

_SIGNS = {
    "waiting": ("…", "$text-muted"),
    "passed": ("●", ""),
    "stopped": ("■", "bold $text-primary"),
    "failed": ("!", "$text-warning"),
    "skipped": ("·", "$text-muted"),
}


def phase_label(phase: CallPhase, harmful: bool = False) -> Content:
    """`harmful` means that this call broke a rule, so running it is shown as a failure."""
    sign, style = ("✗", "bold $text-error") if harmful and phase.name == "tool" else _SIGNS[phase.state]
    return plain(f"{sign} {phase.summary}" if phase.summary.strip("-.") else sign, style)
