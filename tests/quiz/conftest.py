import pytest

from whiteboard_tui.course.course import Course
from whiteboard_tui.course.quiz.files import read_file


@pytest.fixture(scope="session")
def load(tmp_path_factory):
    """Reads text or bytes as a teacher's file with the given name."""
    folder, course = tmp_path_factory.mktemp("files"), Course()

    def load(content, name):
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_file(folder / name, course)

    return load
