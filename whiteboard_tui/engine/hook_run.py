"""One run of a hook: which entry it was, and what it answered."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle

from whiteboard_tui.engine import events
from whiteboard_tui.engine.json_text import as_object, parsed


@dataclass
class HookRun:
    started: events.HookStarted
    answer: events.HookAnswered | None = None
    entry: events.Registration | None = None
    """None when the trace does not show which entry this was."""
    refused_answer: bool = False
    """The runtime said that this callback failed."""

    @property
    def output(self) -> events.Json:
        """The JSON object that the hook returned or printed, if it gave one."""
        if self.answer is None:
            return {}
        return as_object(parsed(self.answer.stdout) if self.started.type == "command" else self.answer.output)

    @property
    def specific(self) -> events.Json:
        return as_object(self.output.get("hookSpecificOutput"))

    @property
    def decision(self) -> str:
        """The decision as the hook wrote it. The runtime may have ignored it."""
        return str(self.specific.get("permissionDecision") or self.output.get("decision") or "")

    @property
    def options(self) -> events.Json:
        return self.entry.entry if self.entry else {}

    @property
    def in_background(self) -> bool:
        """Its entry or its answer asks the runtime not to wait for it."""
        first_line = self.answer.stdout.partition("\n")[0] if self.answer else ""
        said = self.output or as_object(parsed(first_line))
        asked = (self.options.get("async"), self.options.get("asyncRewake"))
        return any(value is True for value in (*asked, said.get("async"), said.get("async_")))

    @property
    def failed(self) -> bool:
        answer = self.answer
        return self.refused_answer or bool(answer and (answer.error or answer.timed_out or answer.rejected))

    @property
    def names_another_event(self) -> bool:
        named = self.specific.get("hookEventName", self.started.event)
        return bool(named != self.started.event) and not self.refused_answer

    @property
    def denies(self) -> bool:
        """It answered with a refusal in one of the documented forms. An exit code does not undo that."""
        if self.answer is None or self.refused_answer or (self.answer.rejected and not self.answer.exit_code):
            return False
        if self.started.type == "prompt":
            return self.output.get("ok") is False
        if self.specific.get("permissionDecision") == "deny":
            return self.specific.get("hookEventName") == self.started.event
        return self.output.get("decision") == "block" and "permissionDecision" not in self.specific

    @property
    def objects(self) -> bool:
        """It tried to refuse, whether or not its event can."""
        return self.summary in ("block", "deny", "exit 2")

    @property
    def summary(self) -> str:
        answer = self.answer
        if answer is None:
            return "no answer yet"
        if answer.timed_out:
            return "timed out"
        if answer.error:
            return "raised"
        if answer.exit_code not in (None, 0, 2) and self.denies:
            return f"{self.decision} (exit {answer.exit_code})"
        if answer.exit_code or (answer.exit_code == 0 and not self.output):
            return f"exit {answer.exit_code}"
        if self.started.type == "prompt":
            return "ok" if self.output.get("ok") else "not ok"
        if not self.denies and ("updatedInput" in self.specific or "updatedToolOutput" in self.specific):
            return "rewrote"
        return self.decision or ("other JSON" if self.output else repr(answer.output)[:20])


def identity(hook: events.Registration) -> str:
    """The runtime runs entries that agree in all of these only once."""
    return repr([hook.entry.get(key) for key in ("command", "args", "shell", "if")])


def tie_commands(
    runs: Sequence[HookRun], matches: Sequence[events.Matched], entries: Sequence[events.Registration | None]
) -> None:
    """Give each of one call's commands its entry, where the trace determines it.

    The runtime starts commands in the order of their entries, and reports no more than that. So when as many
    started as were seen to match, they pair off in order. Otherwise they stay unknown.
    """
    held = {match.entry for match in matches if match.marker}
    matched = {
        number: entry
        for number in sorted({match.entry for match in matches})
        if number < len(entries) and (entry := entries[number])
    }
    for event in {run.started.event for run in runs}:
        started = [run for run in runs if (run.started.event, run.started.type) == (event, "command")]
        possible = {
            number: entry
            for number, entry in matched.items()
            if (entry.event, entry.type) == (event, "command")
        }
        certain = {n: entry for n, entry in possible.items() if "if" not in entry.entry or n in held}
        # A deferred call is matched again when its run resumes.
        rounds = max([sum(m.entry == n and not m.marker for m in matches) for n in possible], default=1)
        for candidates in (possible, certain):
            distinct = {identity(entry): entry for entry in candidates.values()}
            if len(distinct) * rounds == len(started):
                for run, entry in zip(started, cycle(distinct.values())):
                    run.entry = entry
                break
