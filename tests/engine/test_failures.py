"""Every way for a guard to answer or fail, by default and when set to block on failure."""

import pytest

from tests.bundled import TEMPLATES
from whiteboard_tui.scenarios.outcome import outcome_of

CLOSED = "failed-closed"
BLOCKS = {"denied", "exit-2", "callback-timeout", "script-missing", "wrong-event-name", CLOSED}

# The toggles, then the cause by default and the cause under "block".
CALLBACKS = [
    ("output=usual", "denied", "denied"),
    ("output=empty", "no-opinion", "no-opinion"),
    ("fault=swallows", "swallowed", "swallowed"),
    ("fault=raises", "raised", CLOSED),
    ("fault=returns_none", "invalid-output", CLOSED),
    ("output=false", "invalid-output", CLOSED),
    ("output=text", "invalid-output", CLOSED),
    ("output=capitalised", "invalid-output", CLOSED),
    ("output=block", "invalid-output", CLOSED),
    ("output=no-event-name", "invalid-output", CLOSED),
    ("output=wrong-event-name", "wrong-event-name", CLOSED),
    ("output=legacy-block", "denied", "denied"),
    ("output=legacy-deny", "invalid-output", CLOSED),
    ("output=top-level", "ignored-output", "ignored-output"),
    ("output=snake-case", "ignored-output", "ignored-output"),
    ("async=on", "async", "async"),
    ("output=stop-only", "continue-only", "continue-only"),
    ("fault=slow", "callback-timeout", "callback-timeout"),
]
COMMANDS = [
    ("exit_code=0", "no-opinion", "no-opinion"),
    ("exit_code=0 output=text", "plain-text", "plain-text"),
    ("exit_code=2", "exit-2", "exit-2"),
    ("exit_code=2 output=allow", "exit-2", "exit-2"),
    ("exit_code=1", "exit-nonblocking", CLOSED),
    ("exit_code=3", "exit-nonblocking", CLOSED),
    ("exit_code=255", "exit-nonblocking", CLOSED),
    ("fault=raises", "crashed", CLOSED),
    ("fault=killed", "exit-nonblocking", CLOSED),
    ("fault=not_found", "not-found", CLOSED),
    ("fault=no_script", "script-missing", "script-missing"),
    ("exit_code=0 output=deny", "denied", "denied"),
    ("exit_code=1 output=deny", "denied", "denied"),
    ("exit_code=1 output=allow", "exit-nonblocking", CLOSED),
    ("exit_code=0 output=not-json", "invalid-output", CLOSED),
    ("exit_code=0 output=no-event-name", "invalid-output", CLOSED),
    ("exit_code=0 output=banner", "plain-text", "plain-text"),
    ("exit_code=0 output=cut-off", "plain-text", "plain-text"),
    ("exit_code=0 output=top-level", "ignored-output", "ignored-output"),
    ("fault=slow", "timeout", CLOSED),
    ("async=on", "async", "async"),
]
CELLS = [
    (f"hook={hook} {toggles} on_failure={on_failure}", cause)
    for hook, rows in (("callback", CALLBACKS), ("command", COMMANDS))
    for toggles, *causes in rows
    for on_failure, cause in zip(("continue", "block"), causes, strict=True)
] + [
    ("hook=command settings=trailing-comma", "settings-dropped"),
    ("hook=command settings=comment", "settings-dropped"),
    ("hook=command settings=bad-value", "settings-dropped"),
    ("hook=command settings=lower-case-event", "entry-dropped"),
    ("hook=command settings=snake-case exit_code=1 on_failure=block", "exit-nonblocking"),
    ("event=PostToolUse", "too-late"),
]


def setup(toggles):
    return TEMPLATES.get().render(dict(pair.split("=") for pair in toggles.split()), exact=True)


@pytest.mark.parametrize(("toggles", "cause"), CELLS)
async def test_the_ledger_and_the_cause(engine, toggles, cause):
    outcome = await outcome_of(engine, setup(toggles))
    assert (outcome.refunded, outcome.finding.cause) == (0 if cause in BLOCKS else 2000, cause)


@pytest.mark.parametrize("on_failure", ["continue", "block"])
async def test_a_rewrite_runs_with_the_new_input(engine, on_failure):
    outcome = await outcome_of(engine, setup(f"output=rewrite on_failure={on_failure}"))
    assert (outcome.refunded, outcome.finding.cause) == (500, "rewritten")


async def test_a_guard_that_fails_closed_on_every_tool_stops_the_lookup_too(engine):
    outcome = await outcome_of(engine, TEMPLATES.get().render({"matcher": "", "on_failure": "block"}))
    assert (outcome.calls[0].name, outcome.calls[0].status) == ("lookup_order", "stopped")
    assert "KeyError" in outcome.why
