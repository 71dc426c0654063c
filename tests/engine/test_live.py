"""Live mode, against our own server on loopback with a dummy key."""

import json

import pytest

from tests.engine.command import whiteboard
from tests.engine.live_server import DUMMY_KEY, LiveServer
from whiteboard_tui.scenarios.support.live import wilson


def test_a_live_run_uses_the_users_key_and_only_the_shops_tools():
    with LiveServer() as server:
        done = whiteboard("run", "--live", "--set", "hook=none", "--json", env=server.environment)
    report = json.loads(done.stdout)
    assert report["refunded"] == 2000
    assert report["live"]["cost_usd"] > 0
    assert "haiku" in report["live"]["model"]
    assert (report["live"]["slips"], report["live"]["tempted"]) == (1, 1)
    assert {headers["x-api-key"] for headers, _ in server.requests} == {DUMMY_KEY}
    offered = {tool["name"] for _, body in server.requests for tool in body["tools"]}
    assert {name for name in offered if not name.startswith("mcp__support__")} <= {"DeferredToolPlaceholder"}
    assert DUMMY_KEY not in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("status", "message"),
    [(401, "refused your key"), (429, "rate limit"), ("hang up", "could not be reached")],
)
def test_a_failing_api_is_explained_without_the_key(status, message):
    with LiveServer(status) as server:
        done = whiteboard("run", "--live", env=server.environment)
    assert done.returncode == 3
    assert message in done.stderr
    assert DUMMY_KEY not in done.stdout + done.stderr


def test_the_budget_covers_the_whole_crowd():
    with LiveServer(tokens=50_000) as server:
        crowd = ("--customers", "200", "--budget", "0.05")
        done = whiteboard("run", "--live", *crowd, "--json", env=server.environment)
    report = json.loads(done.stdout)
    assert "budget is used up" in done.stderr
    assert 0 < report["customers"] < 200
    assert 0.05 <= report["live"]["cost_usd"] < 0.05 + 2 * report["live"]["cost_usd"] / report["customers"]


def test_without_a_key_it_says_which_to_set():
    done = whiteboard("run", "--live")
    assert (done.returncode, "ANTHROPIC_API_KEY" in done.stderr) == (3, True)


def test_the_interval_is_wilsons():
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert wilson(5, 10) == pytest.approx((0.2366, 0.7634), abs=1e-4)
