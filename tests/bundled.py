"""The bundled content, read once for all tests. A test that changes content makes a Course of a copy."""

import shutil

from whiteboard_tui.course.course import Course

COURSE = Course()
TEMPLATES = COURSE.templates


def copy_content(root, *folders):
    """Copies these folders of the content, or all of it, to the same places under `root`."""
    for folder in folders or ("lessons", "quizzes", "sandbox"):
        shutil.copytree(COURSE.root / folder, root / folder)
    return root
