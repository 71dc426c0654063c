import shutil

import pytest

from tests.typos.project import AGENT, CUSTOMERS, SETUP, Project
from whiteboard_tui.content import SANDBOX
from whiteboard_tui.scenarios import template


@pytest.fixture
def project(tmp_path, monkeypatch):
    """The bundled setups and customers, with a valid setup named `mine` beside them."""
    root = tmp_path / "sandbox"
    for folder in ("setups", "customers"):
        shutil.copytree(SANDBOX / folder, root / folder)
    monkeypatch.setattr(template, "SETUPS", root / "setups")
    project = Project(root)
    project.write(SETUP)
    project.write(AGENT)
    project.write(CUSTOMERS)
    return project
