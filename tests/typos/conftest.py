import pytest

from tests.bundled import copy_content
from tests.typos.project import AGENT, CUSTOMERS, SETUP, Project
from whiteboard_tui.course.course import Course


@pytest.fixture
def project(tmp_path):
    """The bundled content, with a valid setup named `mine` beside the others."""
    project = Project(Course(copy_content(tmp_path)))
    project.write(SETUP)
    project.write(AGENT)
    project.write(CUSTOMERS)
    return project
