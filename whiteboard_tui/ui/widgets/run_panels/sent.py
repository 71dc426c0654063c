"""What the model was sent: each real request, by source and size."""

from textual.content import Content

from whiteboard_tui.engine import events
from whiteboard_tui.scenarios.expectation import Expectation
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
    characters. The requests that the goal is about come first. Then come the lead's last request, each
    subagent's, and earlier turns.

    ◆ is text that this lab follows, under the source that held it. "later" marks a file that loaded
    after the first request.
    ◇ is text that the goal wants in that request, and that is not there.
    """

    def show(self, outcome: WorkspaceOutcome | None) -> None:
        super().show(outcome)
        self.caption("sizes in characters" if outcome else "")

    def draw(self, outcome: WorkspaceOutcome, width: int) -> Lines:
        sent = outcome.all(events.Sent)
        if not sent:
            yield from note("No request was made." if outcome.finished else "No request yet.", width)
            return
        lead = [each for each in sent if each.agent == LEAD]
        turns = list({each.turn: each for each in lead}.values())[::-1]
        others = {each.agent: each for each in sent if each.agent != LEAD}.values()
        largest = max(part.size for each in sent for part in each.parts)
        # In the verdict's order, so that the first request is the one in the headline.
        goal = (*outcome.unmet, *outcome.goal) if outcome.finished else outcome.goal
        about = filter(None, (_request_of(each, outcome) for each in goal))
        script = outcome.setup.script
        for request in {id(each): each for each in (*about, *turns[:1], *others, *turns[1:])}.values():
            own = [each for each in sent if (each.agent, each.turn) == (request.agent, request.turn)]
            who = "Blob" if request.agent == LEAD else request.agent.replace("_", " ")
            turn = f", {script.turn_name(request.turn)}" * (len(script.turns) > 1)
            number = next(number for number, each in enumerate(own, 1) if each is request)
            title = plain(f"{who}{turn}, request {number}", "bold $blob")
            yield _row(title, request.size, width, "bold")
            yield from _parts(request, own[0], outcome, largest, width)


def _request_of(wanted: Expectation, outcome: WorkspaceOutcome) -> events.Sent | None:
    family, _, scope = wanted.fact.partition("_")
    if family == "copies":
        return outcome.requests.get("last")
    return outcome.requests.get(scope or "last") if family in ("sent", "offered", "size") else None


def _parts(
    request: events.Sent, first: events.Sent, outcome: WorkspaceOutcome, largest: int, width: int
) -> Lines:
    markers, at_first = outcome.setup.markers, {part.source for part in first.parts}
    unmet = (each for each in outcome.unmet if _request_of(each, outcome) is request)
    wanted = {each.text for each in unmet if each.fact.startswith("sent") and not each.negated}
    for name, marker in markers.items():
        if outcome.finished and name in wanted and name not in request.markers:
            yield from hanging(
                plain(" ◇ ", "$text-warning"), plain(f"not here: {marker.label}", "$text-warning"), width
            )
    # Files and marked text come first, so that a short panel shows them.
    for part in sorted(request.parts, key=lambda part: not (part.is_file or part.markers)):
        late = "later: " if part.is_file and part.source not in at_first else ""
        source = plain(f" {late}{part.source.removeprefix('the ')}", "$text-accent" if part.is_file else "")
        room = width - SOURCE_COLUMNS - SIZE_COLUMNS - 1
        bar = plain(" " + "▬" * max(1, part.size * room // largest), "$text-muted") if room > 3 else plain("")
        yield _row(source, part.size, width) + bar
        if labels := [markers[name].label for name in dict.fromkeys(part.markers)]:
            yield from hanging(
                plain("   ◆ ", "$text-primary"), plain("; ".join(labels), "$text-primary"), width
            )


def _row(label: Content, size: int, width: int, style: str = "") -> Content:
    return padded(label, min(width - SIZE_COLUMNS, SOURCE_COLUMNS)) + plain(f"{size:>{SIZE_COLUMNS},}", style)
