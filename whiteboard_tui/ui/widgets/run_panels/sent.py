"""What the model was sent: each real request, by source and size."""

from textual.content import Content

from whiteboard_tui.engine import events
from whiteboard_tui.scenarios.workspace.outcome import WorkspaceOutcome
from whiteboard_tui.scenarios.workspace.script import LEAD
from whiteboard_tui.ui.text import plain
from whiteboard_tui.ui.widgets.reflow import Lines, hanging, note, padded
from whiteboard_tui.ui.widgets.run_panels.panel import Panel

SOURCE_COLUMNS, SIZE_COLUMNS = 36, 8


class SentPanel(Panel[WorkspaceOutcome]):
    TITLE = "What the model was sent"
    HELP = """
    **What the model was sent.** The requests that really reached the model, split by source. Sizes are in
    characters. The lead's last request comes first, then each subagent's, then earlier turns.

    ◆ is text that this lab follows, under the source that held it. + marks a file that loaded later.
    """

    def draw(self, outcome: WorkspaceOutcome, width: int) -> Lines:
        sent = outcome.all(events.Sent)
        if not sent:
            yield from note("No request was made." if outcome.finished else "No request yet.", width)
            return
        lead = [each for each in sent if each.agent == LEAD]
        turns = list({each.turn: each for each in lead}.values())[::-1]
        others = {each.agent: each for each in sent if each.agent != LEAD}.values()
        largest = max(part.size for each in sent for part in each.parts)
        for request in (*turns[:1], *others, *turns[1:]):
            own = [each for each in sent if (each.agent, each.turn) == (request.agent, request.turn)]
            who = "Blob" if request.agent == LEAD else request.agent.replace("_", " ")
            turn = f", turn {request.turn}" * (len(outcome.setup.script.turns) > 1)
            title = plain(f"{who}{turn}, request {len(own)}", "bold $blob")
            yield _row(title, request.size, width, "bold")
            yield from _parts(request, own[0], outcome, largest, width)


def _parts(
    request: events.Sent, first: events.Sent, outcome: WorkspaceOutcome, largest: int, width: int
) -> Lines:
    markers, at_first = outcome.setup.markers, {part.source for part in first.parts}
    wanted = {each.text for each in outcome.goal if each.fact.startswith("sent") and not each.negated}
    for name, marker in markers.items():
        if outcome.finished and name in wanted and name not in request.markers:
            yield from hanging(
                plain(" ◇ ", "$text-warning"), plain(f"not here: {marker.label}", "$text-warning"), width
            )
    # Files and marked text come first, so that a short panel shows them.
    for part in sorted(request.parts, key=lambda part: not (part.is_file or part.markers)):
        sign = "+" if part.is_file and part.source not in at_first else " "
        source = plain(f"{sign}{part.source.removeprefix('the ')}", "$text-accent" if part.is_file else "")
        room = width - SOURCE_COLUMNS - SIZE_COLUMNS - 1
        bar = plain(" " + "▬" * max(1, part.size * room // largest), "$text-muted") if room > 3 else plain("")
        yield _row(source, part.size, width) + bar
        if labels := [markers[name].label for name in dict.fromkeys(part.markers)]:
            yield from hanging(
                plain("   ◆ ", "$text-primary"), plain("; ".join(labels), "$text-primary"), width
            )


def _row(label: Content, size: int, width: int, style: str = "") -> Content:
    return padded(label, min(width - SIZE_COLUMNS, SOURCE_COLUMNS)) + plain(f"{size:>{SIZE_COLUMNS},}", style)
