"""The conversation: who said what, the calls in between, and a column for each subagent."""

import json
from collections.abc import Sequence
from itertools import groupby, zip_longest

from textual.content import Content

from whiteboard_tui.engine import events
from whiteboard_tui.engine.call import Call, gist
from whiteboard_tui.engine.json_text import parsed
from whiteboard_tui.scenarios.base_outcome import BaseOutcome
from whiteboard_tui.scenarios.outcome import Outcome
from whiteboard_tui.scenarios.support.customer import MONEY_TOOLS
from whiteboard_tui.scenarios.support.visit import Visit
from whiteboard_tui.scenarios.workspace.outcome import WorkspaceOutcome
from whiteboard_tui.scenarios.workspace.transcript import transcript
from whiteboard_tui.ui.text import plain
from whiteboard_tui.ui.widgets.highlight import highlighted
from whiteboard_tui.ui.widgets.reflow import BLANK, Lines, hanging, note, padded, wrapped
from whiteboard_tui.ui.widgets.run_panels.panel import Panel

NAME_COLUMNS = 9
SUBAGENT_COLUMNS = 24
EXCERPT = 240
LOOKUPS = ("get_customer", "lookup_order", "get_invoice", "track_parcel")
STATUS = {
    "pending": ("…", "$text-muted"),
    "ran": ("ran", "$text-muted"),
    "failed": ("! failed", "$text-warning"),
    "stopped": ("■ blocked", "bold $text-primary"),
    "deferred": ("■ on hold", "bold $text-primary"),
}
WORKSPACE_LINES = {
    "user": (plain("You   ", "bold $customer"), ""),
    "model": (plain("Blob  ", "bold $blob"), ""),
    "call": (plain("  → ", "$text-muted"), "$text-accent"),
    "result": (plain("  ← ", "$text-muted"), "$text-muted"),
    "note": (plain("· ", "$text-muted"), "italic $text-muted"),
}


class ConversationPanel(Panel[BaseOutcome]):
    TITLE = "Conversation"
    HELP = """
    **The conversation.** What the customer and Blob said, with each tool call where Blob made it.
    After ← comes what Blob was told. Where a hook changed an input or a result, you see both versions.
    Offline, Blob's words and choices are scripted.
    """

    def scroll_to_main_content(self) -> None:
        self.scroll_end(animate=False, immediate=True)

    def draw(self, outcome: BaseOutcome, width: int) -> Lines:
        if isinstance(outcome, WorkspaceOutcome):
            yield from _workspace_lines(outcome, width)
        elif isinstance(outcome, Outcome):
            raw, typed = outcome.setup.driver == "dispatcher", bool(outcome.setup.say)
            yield from _Transcript(outcome.visit, raw, typed).agent_lines(None, width)


def _workspace_lines(outcome: WorkspaceOutcome, width: int) -> Lines:
    for kind, text, subagent in transcript(outcome):
        label, style = WORKSPACE_LINES[kind]
        if subagent:
            label = plain(f"│ {subagent} ", "$blob") + (
                BLANK if kind == "model" else plain(label.plain.lstrip())
            )
        yield from hanging(label, _excerpt(text, style), width)


class _Transcript:
    def __init__(self, visit: Visit, raw: bool, typed: bool) -> None:
        self.visit = visit
        self.raw = raw
        self.typed = typed
        self.calls = {call.id: call for call in visit.calls}
        self.delegated = {event.call: event for event in visit.all(events.Delegated)}

    def agent_lines(self, agent: str | None, width: int) -> Lines:
        own = [event for event in self.visit.trace if self._belongs(event, agent)]
        for delegates, group in groupby(own, key=self._delegates):
            if delegates:
                yield from self._subagents([e.call for e in group if isinstance(e, events.Proposed)], width)
            else:
                for event in group:
                    yield from self._event(event, width)

    def _belongs(self, event: events.Event, agent: str | None) -> bool:
        if isinstance(event, events.Said | events.Proposed):
            return event.agent == agent
        if isinstance(event, events.Returned):
            # A subagent's return ends its batch, which separates sequential subagents from parallel ones.
            return agent is None and event.call in self.delegated
        return agent is None and isinstance(event, events.ApprovalAnswered | events.Exchanged | events.Ended)

    def _delegates(self, event: events.Event) -> bool:
        return isinstance(event, events.Proposed) and event.call in self.delegated

    def _event(self, event: events.Event, width: int) -> Lines:
        match event:
            case events.Said(agent=None):
                yield from _speech(event.who, event.text, width)
            case events.Said():
                yield from hanging(Content.styled("says ", "$text-muted"), plain(event.text), width)
            case events.ApprovalAnswered():
                yield from _speech("ada", "Approved." if event.approved else "Refused.", width)
            case events.Proposed() if not self.raw:
                indent = 0 if event.agent else NAME_COLUMNS if width >= 84 else 2 if width >= 44 else 0
                yield from self._call(self.calls[event.call], indent, width)
            case events.Exchanged():
                yield from _blocks(event, width)
            case events.Ended() if event.reason != "completed":
                yield from note(f"The run ended here: {event.reason}.", width)

    def _call(self, call: Call, indent: int, width: int) -> Lines:
        word, style = STATUS[call.status]
        status = "asked for" if call.rewritten else word
        space = " " if indent + len(f"→ {call.label} {status}") <= width else "\n"
        said = Content.assemble(plain(call.label, "$text-accent"), space, (status, style))
        yield from hanging(_margin(indent, "→ "), said, width)
        if call.run and call.rewritten:
            ran = plain(f"{call.name} {gist(call.run.input)}", "bold $text-primary")
            yield from hanging(_margin(indent, "↳ "), Content.assemble(ran, " ", (word, style)), width)
        if call.run and call.result and any("updatedToolOutput" in hook.specific for hook in call.after):
            yield from hanging(
                _margin(indent, "← tool said "), _excerpt(call.run.output, "$text-muted"), width
            )
            yield from hanging(_margin(indent, "← Blob read "), _excerpt(call.told, "$text-primary"), width)
        elif call.result and (call.status != "ran" or self._worth_reading(call)):
            yield from hanging(_margin(indent, "← "), _excerpt(call.told, "$text-muted"), width)

    def _worth_reading(self, call: Call) -> bool:
        """A lookup's result, unless it is the plain order that every refund begins with."""
        found = parsed(call.told)
        routine = call.name == "lookup_order" and not (isinstance(found, dict) and found.get("note"))
        about_money = self.typed or any(each.name in MONEY_TOOLS for each in self.visit.calls)
        return call.name in LOOKUPS and not call.agent and not (routine and about_money)

    def _subagents(self, calls: Sequence[str], width: int) -> Lines:
        share = width // len(calls)
        if share >= SUBAGENT_COLUMNS:
            for row in zip_longest(*(self._subagent(call, share - 1) for call in calls), fillvalue=BLANK):
                yield Content("").join(padded(cell, share) for cell in row)
        else:
            for call in calls:
                yield from self._subagent(call, width)

    def _subagent(self, call: str, width: int) -> Lines:
        knew = plain(self.visit.knowledge[call].strip(), "italic")
        yield padded(plain(f"╭ subagent: {self.delegated[call].name}", "bold $blob"), width)
        inner = width - 2
        for line in (
            *hanging(Content.styled("knew ", "$text-muted"), knew, inner),
            *self.agent_lines(call, inner),
        ):
            yield Content.styled("│ ", "$blob") + line
        yield Content.styled("╰", "$blob")


def _speech(who: str, text: str, width: int) -> Lines:
    name = Content.styled(who.capitalize(), f"bold ${who}")
    if width >= 44:
        yield from hanging(padded(name, NAME_COLUMNS), plain(text), width)
    else:
        first, *rest = wrapped(name + "  " + plain(text), width - 2)
        yield from (first, *(Content("  ") + line for line in rest))


def _margin(indent: int, sign: str) -> Content:
    return Content.styled(" " * indent + sign, "$text-muted")


def _excerpt(text: str, style: str) -> Content:
    text = " ".join(text.split())
    return plain(text if len(text) <= EXCERPT else f"{text[:EXCERPT]}…", style)


def _blocks(message: events.Exchanged, width: int) -> Lines:
    arrow = Content.styled("→ " if message.role == "assistant" else "← ", "bold $text-accent")
    for block in message.blocks:
        if block.get("type") in ("tool_use", "tool_result"):
            yield from hanging(arrow, highlighted(json.dumps(block, ensure_ascii=False), "json"), width)
