"""Tries calls on a configuration: one run, then whatever experiments it calls for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from whiteboard_tui.check.configuration import Configuration
from whiteboard_tui.check.experiments import MOST_RERUNS, Experiments
from whiteboard_tui.check.ruling import Ruling, rule_on
from whiteboard_tui.check.runner import Runner
from whiteboard_tui.check.trial import Trial


@dataclass(frozen=True)
class Report:
    config: Configuration
    rulings: list[Ruling]
    reruns: int


async def check_calls(
    runner: Runner,
    config: Configuration,
    trials: Sequence[Trial],
    most_reruns: int = MOST_RERUNS,
    on_call: Callable[[], None] = lambda: None,
) -> Report:
    seen = await runner.calls(config, trials, on_call=on_call)
    rulings = [rule_on(trial, each, config) for trial, each in zip(trials, seen, strict=True)]
    experiments = Experiments(runner, config, rulings, most_reruns)
    await experiments.run()
    return Report(config, experiments.rulings, experiments.reruns)
