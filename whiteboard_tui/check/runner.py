"""Runs each step of a check on the runtime."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from whiteboard_tui.check.configuration import Configuration, Rule
from whiteboard_tui.check.target import CheckTarget
from whiteboard_tui.check.trial import Trial
from whiteboard_tui.engine import events
from whiteboard_tui.engine.call import Call, gather
from whiteboard_tui.engine.conversation import Conversation, ScriptedCall
from whiteboard_tui.engine.engine import Engine
from whiteboard_tui.engine.setup import DryRun, Setup
from whiteboard_tui.errors import RunError
from whiteboard_tui.explain.source import Source
from whiteboard_tui.scenarios.support.setup import SCENARIO

DEFAULT_TIMEOUT = 90

E = TypeVar("E")


@dataclass(frozen=True)
class Observation:
    """One call, as the runtime handled it."""

    call: Call
    cleared: events.Cleared | None
    """Set when no hook or rule stopped it."""
    source: Source


class Runner:
    def __init__(self, engine: Engine, target: CheckTarget, timeout: float = DEFAULT_TIMEOUT) -> None:
        self._engine, self.target, self._timeout = engine, target, timeout

    async def options(self) -> tuple[events.Loaded, events.OptionsRead]:
        trace = await self._run(self._dry_run(step="options"))
        return _only(events.Loaded, trace), _only(events.OptionsRead, trace)

    async def survey(self, user_settings: bytes = b"", whole_folder: bool = False) -> events.Surveyed:
        dry_run = self._dry_run(step="sources", user_settings=user_settings.hex(), whole_folder=whole_folder)
        return _only(events.Surveyed, await self._run(dry_run))

    async def plugins(self, user_settings: bytes) -> events.Surveyed:
        folder = str(self.target.config / "plugins")
        dry_run = self._dry_run(step="plugins", user_settings=user_settings.hex(), plugin_folder=folder)
        return _only(events.Surveyed, await self._run(dry_run))

    async def calls(
        self,
        config: Configuration,
        trials: Sequence[Trial],
        not_run: frozenset[int] = frozenset(),
        rules: Sequence[Rule] = (),
        on_call: Callable[[], None] = lambda: None,
    ) -> list[Observation]:
        """`not_run` numbers hooks to leave out. With `rules`, each call is tried under one of them alone."""
        source, first = config.source(not_run), len(config.options.hooks)
        named = sorted({trial.tool for trial in trials if not trial.tool.startswith("mcp__")})
        dry_run = self._dry_run(
            step="calls",
            matchers=config.matchers,
            hooks=config.hooks[first:],
            not_run=source.not_run,
            settings=config.settings,
            permissions=[{rule.behavior: [rule.anchored]} for rule in rules],
            built_ins=named if config.tools is None else config.tools,
        )
        trace = await self._run(dry_run, [[trial] for trial in trials], on_call)
        traces: list[list[events.Event]] = [[] for _ in trials]
        for event in trace:
            traces[event.conversation].append(event)
        return [_observe(trial, each, source) for trial, each in zip(trials, traces, strict=True)]

    async def matches(self, hooks: Sequence[events.Registration], tools: Sequence[str]) -> list[set[str]]:
        """For each hook, which of these names its matcher covers. No hook runs, and no tool is real."""
        not_run = frozenset(range(len(hooks)))
        dry_run = self._dry_run(step="matchers", python=None, hooks=hooks, not_run=not_run)
        # The runtime skips whatever follows this name in a batch.
        ordered = sorted(tools, key=lambda name: name == "AskUserQuestion")
        calls, _ = gather(await self._run(dry_run, [[Trial.model_construct(tool=name) for name in ordered]]))
        untried = set(tools) - {call.tool for call in calls if call.hook_input}
        return [
            {call.tool for call in calls if any(match.entry == number for match in call.matches)}
            # Nothing is known of a name that never reached the matchers, so it is not held against one.
            | {name for name in untried if name in (hook.matcher or "")}
            for number, hook in enumerate(hooks)
        ]

    def _dry_run(self, **details: object) -> DryRun:
        target = self.target
        python = str(target.file) if target.is_python else None
        usual = {"folder": str(target.folder), "environment": target.environment, "python": python}
        # A file from a challenge imports the support scenario's module, and can be checked like any other.
        return DryRun.model_validate(usual | {"modules_from": SCENARIO} | details)

    async def _run(
        self,
        dry_run: DryRun,
        conversations: Sequence[Sequence[Trial]] = ((),),
        on_end: Callable[[], None] = lambda: None,
    ) -> events.Trace:
        scripts = [
            tuple(ScriptedCall(tool=trial.tool, input=trial.input, batched=True) for trial in trials)
            for trials in conversations
        ]
        setup = Setup(
            title=self.target.file.name if self.target.file else "",
            files=(),
            conversations=tuple(Conversation(message="Try it.", calls=calls) for calls in scripts),
            driver="check" if dry_run.step in ("calls", "matchers") else "survey",
            handwritten=True,
            dry_run=dry_run,
            # --timeout is for hooks, and a short one must not fail a step that runs none.
            timeout_seconds=self._timeout if dry_run.step == "calls" else max(self._timeout, DEFAULT_TIMEOUT),
        )
        run = self._engine.run(setup)
        async for event in run.events():
            if isinstance(event, events.Ended):
                on_end()
        return run.trace


def _only(kind: type[E], trace: events.Trace) -> E:
    return next(event for event in trace if isinstance(event, kind))


def _observe(trial: Trial, trace: events.Trace, source: Source) -> Observation:
    if not (calls := gather(trace, source.entries)[0]):
        raise RunError(f"The runtime never took up the call to {trial.tool}. Try `whiteboard doctor`.")
    [call, *_] = calls
    if call.hook_input:  # matchers see a renamed tool under its new name
        call.tool = call.hook_input["tool_name"]
    cleared = next((event for event in trace if isinstance(event, events.Cleared)), None)
    return Observation(call, cleared, source)
