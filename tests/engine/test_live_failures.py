"""Each documented stop reason and API error, through the real runtime and our own server on loopback."""

import pytest

from tests.bundled import TEMPLATES
from tests.engine.live_server import DUMMY_KEY, LiveServer
from whiteboard_tui.engine import engine as engine_module
from whiteboard_tui.engine.model_names import LIVE_DEFAULT
from whiteboard_tui.engine.setup import Live
from whiteboard_tui.errors import RunError

SETUP = TEMPLATES.get().render().but(live=Live(model=LIVE_DEFAULT, budget_usd=1), timeout_seconds=120)
NO_CREDIT = "Your credit balance is too low to access the Anthropic API."
SPENT = "You have reached your specified API usage limits."


async def failure(engine, monkeypatch, **behavior):
    with LiveServer(**behavior) as server:
        monkeypatch.setattr(engine_module, "credentials", lambda: server.environment)
        with pytest.raises(RunError) as raised:
            await engine.trace(SETUP)
    assert DUMMY_KEY not in str(raised.value)
    return str(raised.value), len(server.requests)


@pytest.mark.parametrize(
    ("stop", "replies"),
    [("refusal", 1), ("pause_turn", 1), ("max_tokens", 4), ("model_context_window_exceeded", 4)],
)
async def test_a_stop_reason_is_named(engine, monkeypatch, stop, replies):
    message, requests = await failure(engine, monkeypatch, stop_reason=stop)
    assert f"stop reason: {stop}" in message and "reached" not in message
    assert requests == 1 + replies  # the first reply is a tool call


@pytest.mark.parametrize(
    ("status", "says", "meaning", "expected"),
    [
        (400, None, "rejected the request as invalid", 4),
        (400, NO_CREDIT, "billing problem", 1),
        (400, SPENT, "spend limit", 4),
        (400, "prompt is too long: 300000 tokens > 200000 maximum", "does not fit", 1),
        (401, None, "refused your key", 1),
        (402, None, "billing problem", 1),
        (403, None, "does not have permission", 1),
        (404, None, "does not know that model", 2),
        (413, None, "larger than the API accepts", 1),
        (429, None, "rate limit", 2),
        (500, None, "internal error", 2),
        (504, None, "timed out", 2),
        (529, None, "overloaded", 2),
    ],
)
async def test_an_error_has_its_own_message_and_count(engine, monkeypatch, status, says, meaning, expected):
    message, requests = await failure(engine, monkeypatch, status=status, message=says)
    assert (meaning in message, requests) == (True, expected), message
    assert ("Try again later" in message) == (status >= 500)
