"""No sequence of keys, clicks and resizes crashes a screen.

MONKEY_STEPS=600 makes it long, and MONKEY_SEED picks other sequences. Runs race with the keys, so a
seed repeats a sequence only roughly: a failure prints the last steps.
"""

import os
from pathlib import Path

import pytest

from tests.ui.helpers import open_app
from tests.ui.monkey import Monkey
from whiteboard_tui.engine.engine import Engine
from whiteboard_tui.engine.setup import Live
from whiteboard_tui.progress.practice import Practice
from whiteboard_tui.ui.destinations import DESTINATIONS
from whiteboard_tui.ui.progress.dialogs import FileDialog

STEPS = int(os.environ.get("MONKEY_STEPS", "25"))
SEED = os.environ.get("MONKEY_SEED", "0")
STEPS_BEFORE_RETURNING = 60

STARTS = {name: (name, {}) for name in DESTINATIONS} | {
    "ada": ("sandbox", {"setup": "ada-approves"}),
    "subagents": ("sandbox", {"setup": "three-problems"}),
    "late-story": ("story", {"chapter": 9}),
    "lab": ("story", {"chapter": "3.1"}),
    "lab-table": ("story", {"chapter": "4.5"}),
    "mock": ("quiz", {"practice": Practice("exam", seed=1)}),
    "homework": ("quiz", {"practice": Practice(count=2, seed=1, homework=True)}),
    "live": ("sandbox", {"live": Live(model="haiku", budget_usd=0.01)}),
    "editor": ("challenge", {"name": "1"}),
}


@pytest.fixture(autouse=True)
def cage(monkeypatch, tmp_path):
    """Whatever the monkey saves lands in a folder of its own, and it can serve on loopback only."""
    folder = tmp_path / "a folder, à part"
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("HOME", str(folder))
    for name in ("VISUAL", "EDITOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("whiteboard_tui.ui.present.join.networks", list)
    monkeypatch.setattr("whiteboard_tui.ui.present.lobby_screen.DEFAULT_PORT", 0)
    monkeypatch.setattr("whiteboard_tui.ui.app.WhiteboardApp.action_quit", lambda app: None)
    ask_for_path = FileDialog.__init__

    def ask_for_name(dialog, heading, about, suggestion, act):
        ask_for_path(dialog, heading, about, suggestion, lambda path: act(Path(path.name)))

    monkeypatch.setattr(FileDialog, "__init__", ask_for_name)


@pytest.fixture(scope="module")
async def engine():
    """Apart from the other tests' engine, which must not be left with a crowd in flight."""
    async with Engine() as engine:
        yield engine


@pytest.mark.parametrize("start", STARTS)
async def test_a_monkey_cannot_crash(engine, server, start):
    destination, arguments = STARTS[start]
    async with open_app(destination, engine=engine, **arguments) as pilot:
        monkey, app = Monkey(pilot.app, f"{start} {SEED}"), pilot.app
        try:
            for step in range(1, STEPS + 1):
                if step % STEPS_BEFORE_RETURNING == 0 and not app.screen.is_modal:
                    app.go("home")
                    app.go(destination, **arguments)
                await monkey.act()
                assert app.is_running and app.return_code is None
            await monkey.rest()
        finally:
            print("\n".join(monkey.log[-15:]))
            print("Screens:", *sorted({line.partition(":")[0] for line in monkey.log}))
