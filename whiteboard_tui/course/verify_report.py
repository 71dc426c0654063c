"""What `whiteboard verify` found, as lines or as JSON."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from whiteboard_tui.claims.checker import Result
from whiteboard_tui.course.origin import Match

MAX_NAMES = 8


@dataclass(frozen=True)
class VerifyReport:
    runtime: str
    results: list[Result]
    problems: list[str]
    """Faults in the content that need no run to find."""
    gradings: dict[str, str]
    """Each piece of code that a challenge was tried with, and what is wrong in how it was graded."""
    matched: Match | None
    """What --only chose, if it was given."""
    task_folders: dict[str, set[str]] = field(default_factory=dict)
    """Where each exam task is taught."""

    @property
    def failures(self) -> list[str]:
        claims = [f"{r.place}: {'; '.join(r.problems)}" for r in self.results if r.problems]
        gradings = [f"{place}: {problem}" for place, problem in self.gradings.items() if problem]
        return self.problems + claims + gradings

    def _decided_in(self, folders: set[str]) -> int:
        """The different claims there that the runtime decided, and that held."""
        held = (r for r in self.results if r.claim.by == "runtime" and not (r.problems or r.skipped))
        return len({r.claim.model_dump_json() for r in held if r.place.startswith(tuple(folders))})

    def as_json(self) -> dict[str, object]:
        checked = [result for result in self.results if not result.skipped]
        decided = sum(result.claim.by == "runtime" for result in checked)
        return {
            "claims": decided,
            "scripted": len(checked) - decided,
            "gradings": len(self.gradings),
            "failed": len(self.failures),
            "skipped": len(self.results) - len(checked),
            "runtime": self.runtime,
            "failures": self.failures,
            "tasks": {task: self._decided_in(folders) for task, folders in self.task_folders.items()},
            "matched": self.matched
            and {"only": self.matched.only, "whole": self.matched.whole, "names": self.matched.names},
        }

    def lines(self) -> Iterator[str]:
        if self.matched:
            yield _describe(self.matched)
        yield from (f"FAILED {failure}" for failure in self.failures)
        yield from (f"skipped {r.place}: {r.skipped}" for r in self.results if r.skipped)
        if self.gradings:
            correct = sum(not problem for problem in self.gradings.values())
            yield (
                f"Challenges: {correct} of {len(self.gradings)} gradings as they should be "
                '(each solution passes; each starter, wrong solution and "deny everything" fails).'
            )
        summary = (
            "Runtime {runtime}: {claims} claims that it decides, {scripted} others, "
            "{skipped} skipped, {failed} failed."
        )
        yield summary.format_map(self.as_json())


def _describe(matched: Match) -> str:
    only, names = repr(matched.only[:80]), ", ".join(matched.names[:MAX_NAMES])
    if (more := len(matched.names) - MAX_NAMES) > 0:
        names += f" and {more} more"
    if not names:
        return f"{only} matched no claim or challenge."
    if matched.whole:
        return f"{only} matched {names}."
    return f"{only} is not a whole id or path part with a claim. As text, it matched in {names}."
