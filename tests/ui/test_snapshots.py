"""The main screens, as text. After a change that you meant, run with UPDATE_SNAPSHOTS=1 and read the diff."""

import os
from pathlib import Path

import pytest

from tests.bundled import TEMPLATES
from tests.ui.helpers import LARGE, MEDIUM, SMALL, open_app, press, screen_text
from whiteboard_tui.claims.claim import Claim
from whiteboard_tui.scenarios.outcome import outcome_of

SNAPSHOTS = Path(__file__).parent / "snapshots"
EXIT_1 = Claim(set={"hook": "command", "exit_code": 1}, expect={"refunded": 2000})
CROWD = Claim(set={"prompt": "none", "hook": "none"}, customers=12, expect={"violations": ">0"})

SCREENS = {
    "home": ("home", SMALL, {}, ""),
    "palette": ("home", SMALL, {}, ":"),
    "sandbox-small": ("sandbox", SMALL, {"claim": EXIT_1}, ""),
    "sandbox-code": ("sandbox", SMALL, {"claim": EXIT_1}, "vvv"),
    "sandbox-help": ("sandbox", SMALL, {"claim": EXIT_1}, "?"),
    "sandbox": ("sandbox", MEDIUM, {"claim": EXIT_1}, ""),
    "sandbox-large": ("sandbox", LARGE, {"claim": EXIT_1}, ""),
    "crowd": ("sandbox", SMALL, {"claim": CROWD}, "c"),
    "reference": ("reference", SMALL, {"page": 1}, ""),
    "story": ("story", SMALL, {}, ""),
    "quiz": ("quiz", SMALL, {}, ""),
    "challenges": ("challenge", SMALL, {}, ""),
    "progress": ("progress", SMALL, {}, ""),
}


@pytest.mark.parametrize("name", SCREENS)
async def test_a_screen_looks_as_it_did(engine, name):
    destination, size, arguments, keys = SCREENS[name]
    if claim := arguments.get("claim"):
        # Panels grow as a run streams in, so a remembered run is the one that always looks the same.
        assert claim.mismatches(await outcome_of(engine, claim.to_setup(TEMPLATES))) == []
    async with open_app(destination, engine=engine, size=size, **arguments) as pilot:
        await press(pilot)
        await press(pilot, *keys)
        seen = screen_text(pilot.app) + "\n"
    snapshot = SNAPSHOTS / f"{name}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        snapshot.write_text(seen, encoding="utf-8")
    assert seen == snapshot.read_text(encoding="utf-8")
