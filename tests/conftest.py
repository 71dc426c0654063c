import random

import pytest
from hypothesis import settings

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


@pytest.fixture(scope="session")
async def engine():
    """One engine on the real runtime. It remembers its runs, so tests that share a setup share the cost."""
    from whiteboard_tui.engine.engine import Engine

    async with Engine() as engine:
        yield engine
