"""The story: a numbered folder under lessons/ for each chapter, holding its numbered scenes."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from whiteboard_tui.content import Model, load, pick
from whiteboard_tui.course.quiz.question import Track
from whiteboard_tui.course.quiz.traps import Traps
from whiteboard_tui.course.story.drawings import Drawings, illustrated, read_drawings
from whiteboard_tui.course.story.labs import LABS
from whiteboard_tui.course.story.scene import Scene, read_scene
from whiteboard_tui.diagram.model import Diagram
from whiteboard_tui.scenarios.base_template import lab_number

NUMBERED = "[0-9][0-9]-*"

Evidence = Literal["", "real", "mixed", "scripted", "arithmetic"]


class _ChapterFile(Model):
    format: Literal[1]
    title: str
    summary: str
    tasks: tuple[str, ...] = ()
    evidence: Evidence = ""


class Chapter(Model):
    number: int
    title: str
    summary: str
    folder: Path
    scenes: tuple[Scene, ...]
    drawings: Drawings
    tasks: tuple[str, ...] = ()
    """The exam tasks that it teaches."""
    lab: str = ""
    """For a lab, its task."""
    evidence: Evidence = ""

    @property
    def label(self) -> str:
        return f"lab {self.lab}" if self.lab else f"chapter {self.number}"

    @property
    def heading(self) -> str:
        return f"Lab {self.lab}: {self.title}" if self.lab else f"{self.number}. {self.title}"

    @property
    def main_drawing(self) -> Diagram | None:
        """The drawing that sums the chapter up, with every box drawn."""
        return self.drawings.by_name.get(self.drawings.main)

    @property
    def name(self) -> str:
        """The folder's name without its number, as in `the-gap`."""
        return self.folder.name.partition("-")[2]

    @property
    def tracks(self) -> dict[Track, int]:
        """How many of its scenes are on each track that it has, the exam guide first."""
        return dict(sorted(Counter(scene.track for scene in self.scenes).items()))


def scene_files(folder: Path) -> list[Path]:
    return sorted(folder.glob(f"{NUMBERED}.toml"))


def read_chapter(folder: Path, traps: Traps) -> Chapter:
    cover = load(_ChapterFile, folder / "chapter.toml")
    lab = folder.name[:3] if folder.parent.name == LABS else ""
    number = lab_number(lab) if lab else int(folder.name[:2])
    files, drawings = scene_files(folder), read_drawings(folder)
    scenes = illustrated([read_scene(path, number, traps) for path in files], files, drawings)
    return Chapter(
        number=number,
        title=cover.title,
        summary=cover.summary,
        folder=folder,
        scenes=scenes,
        drawings=drawings,
        tasks=(lab,) if lab else cover.tasks,
        lab=lab,
        evidence=cover.evidence,
    )


def chapter_folders(root: Path) -> list[Path]:
    return sorted(path for path in root.glob(NUMBERED) if path.is_dir())


def find_chapter(name: int | str, chapters: Sequence[Chapter]) -> Chapter:
    if found := next((each for each in chapters if each.number == name), None):
        return found
    known = {each.lab or str(each.number): each for each in chapters} | {each.name: each for each in chapters}
    return pick("chapter", "-".join(str(name).lower().lstrip("0").split()) or str(name), known)
