"""How a stage of the gap is shown: a sign, so that colour is never the only clue, and a word or two."""

from textual.content import Content

from whiteboard_tui.explain.gap import Stage
from whiteboard_tui.ui.text import plain

_MARKS = {
    "waiting": ("…", "$text-muted"),
    "passed": ("✓", ""),
    "stopped": ("■", "bold $text-primary"),
    "failed": ("!", "$text-warning"),
    "skipped": ("·", "$text-muted"),
}


def marked(stage: Stage, harmful: bool = False) -> Content:
    """`harmful` says that this call broke a rule, so its running is no good news."""
    sign, style = ("✗", "bold $text-error") if harmful and stage.name == "tool" else _MARKS[stage.state]
    return plain(f"{sign} {stage.summary}" if stage.summary.strip("-.") else sign, style)
