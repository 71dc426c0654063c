"""What went wrong in the hooks that run after a tool, on which a later call or the reply may depend."""

from collections.abc import Iterator, Sequence

from whiteboard_tui.engine.call import Call
from whiteboard_tui.explain.finding import listed
from whiteboard_tui.explain.near_miss import near_miss
from whiteboard_tui.explain.source import Source
from whiteboard_tui.explain.unfired import matched

EVENT = "PostToolUse"
DOCUMENTED_INSIDE = ("hookEventName", "additionalContext", "updatedToolOutput", "updatedMCPToolOutput")


def faults_after(calls: Sequence[Call], source: Source) -> Iterator[str]:
    """A sentence for each. `calls` are those whose results mattered."""
    for hook in (hook for call in calls for hook in call.after if hook.answer):
        if hook.failed and hook.answer:
            yield f"Earlier, a {hook.started.event} hook failed ({hook.answer.error or hook.summary})."
        elif inside := [key for key in DOCUMENTED_INSIDE[1:] if key in hook.output]:
            yield f"A {hook.started.event} hook put {inside[0]} at the top level, not in hookSpecificOutput."
        elif unknown := [key for key in hook.specific if key not in DOCUMENTED_INSIDE]:
            yield f"A {hook.started.event} hook answered with {unknown[0]!r}, which is not a documented key."
    yield from _missed(calls, source)


def _missed(calls: Sequence[Call], source: Source) -> Iterator[str]:
    entries = {n: each for n, each in enumerate(source.entries) if each and each.event == EVENT}
    unseen = [call for call in calls if call.status == "ran" and not any(matched(call, n) for n in entries)]
    if not (entries and unseen):
        return
    yield f"No {EVENT} matcher covered {listed(dict.fromkeys(call.tool for call in unseen))}."
    for entry in entries.values():
        if near := next(filter(None, (near_miss(entry.matcher or "", call.tool) for call in unseen)), None):
            yield f"Hint, about {entry.matcher!r}: {near.reason}"
