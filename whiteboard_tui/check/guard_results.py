"""Every hook and rule that applies to a call, and what each did."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from whiteboard_tui.check.configuration import Configuration, Rule
from whiteboard_tui.check.ruling import Ruling
from whiteboard_tui.engine import events
from whiteboard_tui.engine.hook_run import HookRun
from whiteboard_tui.explain import unfired
from whiteboard_tui.explain.rules import is_about

LONGEST_ANSWER = 2000


@dataclass(frozen=True)
class GuardResult:
    """Its fields are the keys of `hooks` in the JSON."""

    kind: str
    """`hook` or `rule`."""
    name: str
    file: str | None
    fired: bool | None
    """None when that is not known."""
    summary: str
    event: str | None = None
    type: str | None = None
    """A hook's type, or a rule's list."""
    matcher: str | None = None
    exit_code: int | None = None
    stderr: str | None = None
    answer: object = None


def guard_results(ruling: Ruling, config: Configuration) -> list[GuardResult]:
    return [*_hooks(ruling, config), *_rules(ruling, config)]


def _hooks(ruling: Ruling, config: Configuration) -> Iterator[GuardResult]:
    call = ruling.seen.call
    for number, hook in enumerate(config.hooks):
        matched = unfired.matched(call, number)
        if hook.event != "PreToolUse" and not (hook.event == "PermissionRequest" and matched):
            continue
        if run := next((run for run in call.before if run.entry == hook), None):
            yield _ran(run, hook)
        elif matched or config.is_active(hook.file):
            fired = unfired.fired(call, hook) if matched and config.will_run(hook) else False
            summary = _why_not(ruling, config, hook, matched, fired)
            yield GuardResult(
                "hook", hook.name, hook.file, fired, summary, hook.event, hook.type, hook.matcher
            )
    yield from (_ran(run, None) for run in call.before if run.entry is None)


def _ran(run: HookRun, hook: events.Registration | None) -> GuardResult:
    answer = run.answer or events.HookAnswered(hook="")
    said = answer.output if run.started.type != "command" else run.output or answer.stdout or None
    if len(text := json.dumps(said)) > LONGEST_ANSWER:
        said = f"{text[:LONGEST_ANSWER]}…"
    summary = f"raised {answer.error}" if answer.error else run.summary
    if answer.exit_code == 0 and run.output:
        summary = f"exit 0, {summary}"
    if run.in_background:
        summary = f"async, not awaited{f' ({summary})' if run.answer else ''}"
    elif run.failed and not (answer.error or answer.timed_out or answer.exit_code):
        summary += ", rejected"
    return GuardResult(
        "hook",
        hook.name if hook else "unknown",
        hook.file if hook else None,
        True,
        summary,
        run.started.event,
        run.started.type,
        hook.matcher if hook else None,
        answer.exit_code,
        answer.stderr,
        said,
    )


def _why_not(
    ruling: Ruling, config: Configuration, hook: events.Registration, matched: bool, fired: bool | None
) -> str:
    if not config.is_active(hook.file):
        return "its file is not loaded"
    if not ruling.seen.call.hook_input:
        return "the call stopped before any hook"
    if not matched:
        return "matcher missed"
    if not config.will_run(hook):
        return "not checked"
    if fired is not False:
        return "ran once, with an identical hook" if fired else "one of the unknown hooks, or did not run"
    if ruling.seen.source.disabled_by:
        return "disableAllHooks is set"
    return "its `if` missed" if "if" in hook.entry else "did not run"


def _rules(ruling: Ruling, config: Configuration) -> Iterator[GuardResult]:
    for rule in config.rules:
        if is_about(rule.text, ruling.seen.call.tool) or ruling.matching_rules.get(rule):
            fired, summary = _rule_result(ruling, config, rule)
            yield GuardResult("rule", rule.text, rule.file, fired, summary, type=rule.behavior)


def _rule_result(ruling: Ruling, config: Configuration, rule: Rule) -> tuple[bool | None, str]:
    if not config.is_active(rule.file):
        return False, "its file is not loaded"
    if ruling.seen.source.skipped(rule.text):
        return False, "skipped as invalid"
    if rule.behavior == "allow":
        return None, "not checked"
    ruled_out = ruling.verdict == "passes" or (ruling.verdict == "asks" and rule.behavior == "deny")
    matches = ruling.matching_rules.get(rule, False if ruled_out else None)
    return matches, {True: "matched", False: "did not match", None: "not known"}[matches]
