"""Finds causes by experiment: apply one edit to a copy, run again, and see whether the verdict changes."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from whiteboard_tui.check import rule_experiments
from whiteboard_tui.check.configuration import Configuration
from whiteboard_tui.check.discovery import problems_of
from whiteboard_tui.check.file_repairs import file_repairs
from whiteboard_tui.check.hook_repairs import hook_repairs
from whiteboard_tui.check.repair import Repair
from whiteboard_tui.check.ruling import NOTHING_APPLIED, Ruling, rule_on
from whiteboard_tui.check.runner import Runner
from whiteboard_tui.engine.events import Registration
from whiteboard_tui.errors import WhiteboardError
from whiteboard_tui.explain.cause import Cause
from whiteboard_tui.explain.finding import Finding
from whiteboard_tui.explain.rules import is_about

MOST_RERUNS = 6
RESULTS = {
    "blocked": "is blocked",
    "asks": "goes to a person",
    "deferred": "is put on hold",
    "passes": "passes",
}


@dataclass(frozen=True)
class Experiment:
    repairs: tuple[Repair, ...]
    """One edit, or two where the first uncovered a second fault. The last holds the edited files."""
    calls: tuple[int, ...]


class Experiments:
    def __init__(self, runner: Runner, config: Configuration, rulings: Sequence[Ruling], most: int) -> None:
        self._runner, self._config, self._most = runner, config, most
        self._first = list(rulings)
        self.rulings = list(rulings)
        self.reruns = 0

    async def run(self) -> None:
        tries = rule_experiments.planned_tries(self._first, self._config)
        results: Sequence[str | None] = [None] * len(tries)
        if tries and self._spend():
            results = await rule_experiments.run_tries(self._runner, self._config, self._first, tries)
        wanted = [n for n, ruling in enumerate(self._first) if ruling.trial.expect != ruling.verdict]
        queue = _grouped((), [(n, r) for n in wanted for r in _proposals(self._config, self._first[n])])
        proposed = {experiment.repairs[0].key for experiment in queue}
        while queue:
            experiment = queue.pop(0)
            further = [(n, repair) for n, repair in await self._try(experiment) if repair.key not in proposed]
            queue += _grouped(experiment.repairs, further) if len(experiment.repairs) == 1 else []
        for number, ruling in enumerate(self.rulings):
            own = [(each, result) for each, result in zip(tries, results, strict=True) if each.call == number]
            self.rulings[number] = rule_experiments.with_results(ruling, self._config, own)

    def _spend(self, reruns: int = 1) -> bool:
        if allowed := self.reruns + reruns <= self._most:
            self.reruns += reruns
        return allowed

    async def _try(self, experiment: Experiment) -> list[tuple[int, Repair]]:
        """Returns the edits that its result suggests."""
        repair = experiment.repairs[-1]
        if not self._spend(2 if repair.reload else 1):
            for number in experiment.calls:
                self._note_untested(number, repair)
            return []
        config = await self._reloaded(repair)
        # A hook that the edit does not change has already answered, and a rerun would repeat its effects.
        answered = [_wherever(hook) for hook in self._config.hooks if self._config.will_run(hook)]
        unchanged = frozenset(n for n, hook in enumerate(config.hooks) if _wherever(hook) in answered)
        trials = [self._first[number].trial for number in experiment.calls]
        try:
            seen = await self._runner.calls(config, trials, unchanged)
            after = [rule_on(trial, each, config) for trial, each in zip(trials, seen, strict=True)]
        except WhiteboardError:
            return []  # the verdict stands without this experiment, such as when the edited hook hangs
        further = []
        for number, ruling in zip(experiment.calls, after, strict=True):
            if ruling.verdict != self._first[number].verdict:
                self._note_tested(number, experiment.repairs, ruling)
            elif ruling.verdict == "passes":
                self._note_still_passes(number, experiment.repairs, ruling)
                further += [(number, each) for each in hook_repairs(config, ruling)]
        return further

    async def _reloaded(self, repair: Repair) -> Configuration:
        if not repair.reload:
            return repair.config
        file = repair.config.file(repair.reload)
        survey = await problems_of(self._runner, file, json.dumps(file.data).encode())
        others = [problem for problem in repair.config.problems if problem.file != file.name]
        return replace(repair.config, problems=(*others, *survey.problems))

    def _note_tested(self, number: int, repairs: Sequence[Repair], after: Ruling) -> None:
        first, edits = repairs[0], " and ".join(repair.edit for repair in repairs)
        faults = " With that corrected: ".join(repair.fault for repair in repairs)
        observed = self._observed(number, first)
        found = Finding(
            first.cause,
            f"{faults} Tested: with {edits}, the call {RESULTS[after.verdict]}.",
            f"Keep what was tested: {edits}.",
            evidence="tested",
            subject=first.subject,
            diff="\n".join(repair.diff for repair in repairs),
        )
        if after.verdict == "blocked" and after.finding.cause not in (
            Cause.EXIT_2,
            Cause.DENIED,
            Cause.DENY_RULE,
        ):
            found = found.adding(after.finding.text)
        self._replace(number, observed, found, lead=True)

    def _note_still_passes(self, number: int, repairs: Sequence[Repair], after: Ruling) -> None:
        """Worth saying only when the edit uncovered something: a hook's next fault, or rules that miss."""
        first = repairs[0]
        observed = self._observed(number, first)
        rules = [rule for rule in first.config.active_rules if rule not in self._config.active_rules]
        nothing_new = first.cause == Cause.ASYNC and after.finding.cause == Cause.NO_OPINION
        if len(repairs) > 1 or nothing_new or not (after.seen.call.before or rules):
            return
        next_fault = (
            after.finding if after.seen.call.before else next(rule_experiments.rule_hints(rules), None)
        )
        found = observed or Finding(
            first.cause, first.fault, f"Write it with {first.edit}.", subject=first.subject
        )
        if first.cause in (Cause.UNQUOTED_PATH, Cause.NO_OPINION):  # the fault is in the command itself
            found = replace(found, text=first.fault, fix=f"Write it with {first.edit}.")
        found = found.adding(f"With {first.edit} the call still passes{':' if next_fault else '.'}")
        if next_fault:
            found = replace(found.adding(next_fault.text), fix=f"{found.fix} {next_fault.fix}".strip())
        self._replace(number, observed, found, lead=False)

    def _note_untested(self, number: int, repair: Repair) -> None:
        observed = self._observed(number, repair)
        if observed is None:
            text = f"Hint, not tested: the result may differ with {repair.edit} ({repair.subject})."
            hint = Finding(repair.cause, text, evidence="hint", subject=repair.subject)
            self.rulings[number] = replace(
                self.rulings[number], findings=(*self.rulings[number].findings, hint)
            )

    def _observed(self, number: int, repair: Repair) -> Finding | None:
        """What has been said so far about the same hook or file."""
        about = [f for f in self.rulings[number].findings if f.subject == repair.subject and not f.diff]
        if repair.cause in (Cause.MISSPELT_KEY, Cause.DUPLICATE_KEY, Cause.MISPLACED_CONDITION):
            about = [found for found in about if found.cause in (repair.cause, Cause.SETTINGS_DROPPED)]
        return next(iter(about), None)

    def _replace(self, number: int, old: Finding | None, new: Finding, lead: bool) -> None:
        ruling = self.rulings[number]
        findings = [new if found is old else found for found in ruling.findings] + ([] if old else [new])
        findings = [found for found in findings if found.cause not in NOTHING_APPLIED]
        if lead and ruling.verdict == "passes":
            findings.sort(key=lambda found: found.evidence != "tested")
        elif findings[0].cause == Cause.NO_OPINION and not findings[0].fix:
            findings.sort(key=lambda found: found is not new)  # a fault says more than a quiet hook does
        self.rulings[number] = replace(ruling, findings=tuple(findings))


def _wherever(hook: Registration) -> Registration:
    """An edit can move a hook in its file without changing it."""
    return hook.model_copy(update={"place": ""})


def _proposals(config: Configuration, ruling: Ruling) -> Iterator[Repair]:
    if ruling.verdict in ("passes", "blocked"):
        yield from hook_repairs(config, ruling)
    if ruling.verdict == "passes":
        yield from (
            each for each in file_repairs(config) if _may_bear_on(each, config, ruling.seen.call.tool)
        )


def _may_bear_on(repair: Repair, config: Configuration, tool: str) -> bool:
    hooks = [h for h in repair.config.hooks if h.file == repair.subject and h.event == "PreToolUse"]
    rules = [r for r in repair.config.rules if r.file == repair.subject and r.behavior != "allow"]
    if config.is_active(repair.subject):
        hooks = [hook for hook in hooks if hook not in config.hooks]
        rules = [rule for rule in rules if rule not in config.rules]
    return bool(hooks) or any(is_about(rule.text, tool) for rule in rules)


def _grouped(earlier: tuple[Repair, ...], proposals: Sequence[tuple[int, Repair]]) -> list[Experiment]:
    """Calls that suggest the same edit share its rerun."""
    groups: dict[tuple[str, str], Experiment] = {}
    for number, repair in proposals:
        so_far = groups.get(repair.key, Experiment((*earlier, repair), ()))
        groups[repair.key] = replace(so_far, calls=(*so_far.calls, number))
    return list(groups.values())
