import pytest

from tests.bundled import COURSE
from whiteboard_tui.course.story.scene import read_scene

HEAD = """
id = "{id}"
title = "A scene"
track = "{track}"
traps = {traps}
notes = {{ point = "p", ask = "a", wrong = "w" }}
"""


@pytest.fixture
def write_scene(tmp_path):
    """Writes a scene of the given steps into a lessons folder of its own, and returns the file."""

    def write(*steps, id="one", number=1, chapter=1, track="exam guide", traps=()):
        folder = tmp_path / "lessons" / f"{chapter:02}-chapter"
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "chapter.toml").write_text(f'format = 1\ntitle = "Chapter {chapter}"\nsummary = "s"')
        (folder.parent / "exam-soon.toml").write_text(
            "format = 1\nfirst_chapters = [1, 11]\nmost_minutes = 4"
        )
        path = folder / f"{number:02}-{id}.toml"
        body = "".join(f"\n[[step]]\n{step}\n" for step in steps)
        path.write_text(HEAD.format(id=id, track=track, traps=list(traps)) + body, encoding="utf-8")
        return path

    return write


@pytest.fixture
def scene(write_scene):
    return lambda *steps, **details: read_scene(write_scene(*steps, **details), chapter=1, traps=COURSE.traps)
