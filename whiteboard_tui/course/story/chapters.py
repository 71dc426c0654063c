"""The story: a numbered folder under lessons/ for each chapter, holding its numbered scenes."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from whiteboard_tui.content import Model, load, pick
from whiteboard_tui.course.quiz.traps import Traps
from whiteboard_tui.course.story.scene import Scene, read_scene

NUMBERED = "[0-9][0-9]-*"


class _ChapterFile(Model):
    format: Literal[1]
    title: str
    summary: str


class Chapter(Model):
    number: int
    title: str
    summary: str
    folder: Path
    scenes: tuple[Scene, ...]

    @property
    def name(self) -> str:
        """The folder's name without its number, as in `the-gap`."""
        return self.folder.name[3:]


def scene_files(folder: Path) -> list[Path]:
    return sorted(folder.glob(f"{NUMBERED}.toml"))


def read_chapter(folder: Path, traps: Traps) -> Chapter:
    cover = load(_ChapterFile, folder / "chapter.toml")
    number = int(folder.name[:2])
    found = tuple(read_scene(path, number, traps) for path in scene_files(folder))
    return Chapter(number=number, title=cover.title, summary=cover.summary, folder=folder, scenes=found)


def chapter_folders(root: Path) -> list[Path]:
    return sorted(path for path in root.glob(NUMBERED) if path.is_dir())


def find_chapter(name: int | str, chapters: Sequence[Chapter]) -> Chapter:
    known = {str(each.number): each for each in chapters} | {each.name: each for each in chapters}
    return pick("chapter", "-".join(str(name).lower().lstrip("0").split()) or str(name), known)
