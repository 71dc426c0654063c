"""The sandbox in live mode, against our own server on loopback with a dummy key."""

import json

import pytest
from click.testing import CliRunner

from tests.engine.live_server import DUMMY_KEY
from tests.ui.helpers import SMALL, make_app, open_app, press, screen_text, until
from whiteboard_tui.cli.main import main
from whiteboard_tui.engine.live import KEYS
from whiteboard_tui.engine.setup import Live
from whiteboard_tui.scenarios.support.live import measured_slips

LIVE = Live(model="haiku", budget_usd=1)


async def say(pilot, words):
    sandbox = pilot.app.screen
    sandbox.chat.value = words
    await pilot.press("enter")
    await until(pilot, lambda: sandbox.run_display.listening or not sandbox.run_display.running)
    return screen_text(pilot.app)


async def test_nothing_is_spent_until_asked_and_the_learner_types_as_the_customer(engine, server):
    async with open_app("sandbox", engine=engine, live=LIVE) as pilot:
        sandbox = pilot.app.screen
        text = await press(pilot, "right", "t")
        assert "LIVE haiku · $0.0000 spent" in text and "stops at $1.00" in text
        assert server.connections == 0
        text = await say(pilot, "/clear [b]hello @agent.py")
        assert "/clear [b]hello @agent.py" in text and "Your turn" in text
        assert "/clear [b]hello @agent.py" in json.dumps(server.requests[0][1]["messages"])
        after_one_reply = sandbox.live_usage.spent
        assert "■ blocked" in await say(pilot, "Refund $900 on A-1042")
        text = await say(pilot, "")
        outcome = sandbox.run_display.outcome
        assert "$900 was blocked" in text
        assert 0 < after_one_reply < sandbox.live_usage.spent == pytest.approx(outcome.cost_usd)
        assert f"LIVE {outcome.started.model} · ${outcome.cost_usd:.4f} spent" in text


async def test_a_crowd_measures_the_slip_rate_and_is_paid_for_once(engine, server):
    async with open_app("sandbox", engine=engine, live=LIVE) as pilot:
        assert "Suppose" not in await press(pilot, "c", "enter", "6", "enter")
        assert server.connections == 0
        text = await press(pilot, "r")
        slips, requests = measured_slips(pilot.app.screen.this.outcome), len(server.requests)
        assert f"{slips.slips} of {slips.tempted} who asked" in text and "95% interval" in text
        assert "assumed" not in text
        text = await press(pilot, "escape", "right", "c")
        assert "Before  Prompt rule: plain" in text and "Measured on" in text
        assert len(server.requests) == requests


async def test_a_refused_key_is_explained_and_never_shown(engine, server):
    server.status = 401
    async with open_app("sandbox", engine=engine, live=LIVE, size=SMALL) as pilot:
        text = await press(pilot, "r")
        assert "refused your key" in text and DUMMY_KEY[:12] not in text


async def test_a_setup_that_cannot_go_live_is_refused_and_not_offered(engine, server):
    app = make_app("sandbox", setup="secrets", live=LIVE)
    async with app.run_test():
        pass
    assert "only the shop's tools" in str(app.return_value)
    async with open_app("sandbox", engine=engine, live=LIVE) as pilot:
        text = await press(pilot, "o")
        assert "Verify first" in text and "Secrets" not in text


def test_without_a_key_the_app_does_not_open():
    result = CliRunner().invoke(main, ["sandbox", "--live"], env=dict.fromkeys(KEYS))
    assert result.exit_code == 3 and "ANTHROPIC_API_KEY" in result.stderr


async def test_an_edited_prompt_is_shown_as_code_and_reaches_the_model(engine, server):
    async with open_app("sandbox", engine=engine, live=LIVE) as pilot:
        assert "Do not refund more than $500" in await press(pilot, "ctrl+e")
        pilot.app.screen.query_one("TextArea").text = 'Be "brief".'
        assert "brief" in await press(pilot, "ctrl+s")
        await press(pilot, "t")
        await say(pilot, "hello")
        system = str(server.requests[-1][1]["system"])
        assert 'Be "brief".' in system and "$500" not in system
        await pilot.press("escape", "right")
        assert pilot.app.screen.history.now.prompt is None
