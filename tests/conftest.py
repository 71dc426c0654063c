import random
import sys

import pytest
from hypothesis import settings

from tests.ui.waiting import wait_for_idle
from whiteboard_tui.engine.engine import Engine
from whiteboard_tui.engine.worker_process import WorkerProcess

# These need a POSIX terminal, shell or signals.
collect_ignore = (
    ["check", "contract", "faults", "engine/test_lifecycle.py"] if sys.platform == "win32" else []
)

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def whiteboard_home(tmp_path, monkeypatch):
    """No test touches a real learner's data."""
    home = tmp_path / "whiteboard-home"
    monkeypatch.setenv("WHITEBOARD_HOME", str(home))
    return home


@pytest.fixture(autouse=True)
def fixed_seed():
    """A quiz that is given no seed draws one from here, so it asks the same questions in every test run."""
    random.seed(0)


@pytest.fixture(autouse=True)
def pilot_waits_for_the_app(monkeypatch):
    for module in ("app", "pilot"):
        monkeypatch.setattr(f"textual.{module}.wait_for_idle", wait_for_idle)


@pytest.fixture(scope="session")
async def engine():
    """One engine on the real runtime. It remembers its runs, so tests that share a setup share the cost."""
    async with Engine() as engine:
        yield engine


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """In a quick module, the tests that need the runtime are not quick."""
    if config.option.markexpr == "quick":
        items[:] = [item for item in items if "engine" not in item.fixturenames]


@pytest.fixture(autouse=True)
def quick_tests_start_no_worker(request, monkeypatch):
    if request.node.get_closest_marker("quick") and "engine" not in request.fixturenames:
        message = "A quick test started a worker. Give it the `engine` fixture, or take away the mark."
        monkeypatch.setattr(WorkerProcess, "__init__", lambda *_: pytest.fail(message))
