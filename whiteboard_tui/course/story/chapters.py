"""The course: a numbered folder under lessons/ for each chapter, holding its numbered scenes."""

from functools import cache
from pathlib import Path
from typing import Literal

from whiteboard_tui.content import LESSONS, Model, load, pick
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


def read_chapter(folder: Path) -> Chapter:
    cover = load(_ChapterFile, folder / "chapter.toml")
    number = int(folder.name[:2])
    found = tuple(read_scene(path, number) for path in scene_files(folder))
    return Chapter(number=number, title=cover.title, summary=cover.summary, folder=folder, scenes=found)


def chapter_folders(root: Path = LESSONS) -> list[Path]:
    return sorted(path for path in root.glob(NUMBERED) if path.is_dir())


@cache
def chapters(root: Path = LESSONS) -> tuple[Chapter, ...]:
    return tuple(read_chapter(folder) for folder in chapter_folders(root))


def scenes(root: Path = LESSONS) -> dict[str, Scene]:
    """Every scene by id, in the order of the story."""
    return {scene.id: scene for chapter in chapters(root) for scene in chapter.scenes}


def chapter(name: int | str) -> Chapter:
    """A chapter by its number or its name."""
    known = {str(each.number): each for each in chapters()} | {each.name: each for each in chapters()}
    return pick("chapter", "-".join(str(name).lower().lstrip("0").split()) or str(name), known)
