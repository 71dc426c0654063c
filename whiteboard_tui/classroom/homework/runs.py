"""Runs each question's claim when a page is exported. The page shows the record, and computes nothing."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Self

from whiteboard_tui.claims.checker import AT_ONCE, REFUSED_TO_ROOT, few_at_once
from whiteboard_tui.claims.claim import Claim
from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.engine.call import Call
from whiteboard_tui.engine.engine import Engine
from whiteboard_tui.errors import RunError
from whiteboard_tui.explain.finding import first_line
from whiteboard_tui.explain.gap import phase_titles, phases
from whiteboard_tui.scenarios.base_outcome import BaseOutcome
from whiteboard_tui.scenarios.scenario import run_to_end
from whiteboard_tui.scenarios.support.setup import EXACT, SupportSetup
from whiteboard_tui.scenarios.templates import Templates


@dataclass(frozen=True)
class RecordedRun:
    headline: str
    why: str
    calls: tuple[tuple[str, str], ...]
    """Each call, and its way through the gap."""
    files: tuple[tuple[str, str], ...]
    stamp: str

    @classmethod
    def of(cls, outcome: BaseOutcome) -> Self:
        calls = tuple((call.label, _way(call, outcome)) for call in outcome.calls)
        files = tuple((file.path, file.text.rstrip()) for file in outcome.setup.files)
        return cls(outcome.headline, outcome.why, calls, files, _stamp(outcome))


@dataclass
class Recordings:
    """Each is by its question's id."""

    runs: dict[str, RecordedRun] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)
    """Why the claim did not run."""
    contradicted: dict[str, str] = field(default_factory=dict)
    """How the run differs from the claim."""


async def record_runs(
    engine: Engine, templates: Templates, questions: Sequence[Question], on_done: Callable[[], None]
) -> Recordings:
    found = Recordings()
    working: set[str] = set()
    failures: Counter[str] = Counter()
    last_error: dict[str, str] = {}

    async def record(entry: tuple[str, Claim]) -> None:
        id, claim = entry
        # As `verify` runs it, so that Blob cannot hide what a hook does.
        setup = claim.to_setup(templates, exact=claim.by == "runtime")
        try:
            # Where there is no runtime, do not wait for every claim to fail in turn.
            if setup.driver not in working and failures[setup.driver] >= AT_ONCE:
                raise RunError(last_error[setup.driver])
            outcome = await run_to_end(engine, setup)
        except RunError as error:
            found.left_out[id] = first_line(str(error), 300)
            if REFUSED_TO_ROOT not in str(error):
                failures[setup.driver] += 1
                last_error[setup.driver] = str(error)
        else:
            working.add(setup.driver)
            found.runs[id] = RecordedRun.of(outcome)
            if mismatches := claim.mismatches(outcome):
                found.contradicted[id] = "; ".join(mismatches)
        on_done()

    await few_at_once(record, [(question.id, question.claim) for question in questions if question.claim])
    return found


def _way(call: Call, outcome: BaseOutcome) -> str:
    shown = phase_titles(outcome.setup.driver)
    reached = (phase for phase in phases(call) if phase.name in shown and phase.summary != "-")
    return " → ".join(f"{phase.name} {phase.summary}" for phase in reached)


def _stamp(outcome: BaseOutcome) -> str:
    version, setup = outcome.started.runtime, outcome.setup
    where = f"on the real runtime {version}" if version else "on the setup's own dispatcher, with no runtime"
    stamp = (
        f"Decided by the {outcome.finding.by}. Recorded on {date.today()} {where}. The model was scripted."
    )
    if isinstance(setup, SupportSetup) and len(setup.cast) > 1 and setup.blob != EXACT:
        return f"{stamp} Its slip rate of {setup.slip_rate:g} is an assumption."
    return stamp
