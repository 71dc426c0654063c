"""The story's key scenes and the review sheet, for a learner whose exam is close."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import Field

from whiteboard_tui.content import Model, load
from whiteboard_tui.course.quiz.traps import Traps
from whiteboard_tui.course.review_sheet import DecisionTable, ReviewSheet
from whiteboard_tui.course.story import length
from whiteboard_tui.course.story.chapters import Chapter
from whiteboard_tui.course.story.scene import Scene
from whiteboard_tui.course.story.steps import CodeStep, RunStep, Step

FILE = "exam-soon.toml"


class _ExtraRule(Model):
    """A rule for the sheet that no trap states."""

    chapter: int
    rule: str


class _Settings(Model):
    format: Literal[1]
    first_chapters: tuple[int, ...] = ()
    most_minutes: int
    keep: tuple[_ExtraRule, ...] = ()
    tables: tuple[DecisionTable, ...] = Field(default=(), alias="table")


class Route(NamedTuple):
    """The key scenes, with the chapters that teach what was missed first."""

    scenes: list[Scene]
    skipped: list[Scene]


class ExamSoon:
    def __init__(self, path: Path, chapters: Iterable[Chapter], traps: Traps) -> None:
        self.settings = load(_Settings, path)
        self._traps = traps
        first = self.settings.first_chapters
        self.chapters = sorted(
            chapters,
            key=lambda chapter: first.index(chapter.number) if chapter.number in first else len(first),
        )
        self.scenes = [
            _without_code(scene)
            for chapter in self.chapters
            for scene in chapter.scenes
            if scene.track == "exam guide" and scene.exam_soon and not all(map(_is_code, scene.steps))
        ]

    @property
    def minutes(self) -> float:
        return length.minutes(self.scenes, self._traps)

    def route(self, known: Collection[str], missed: Collection[str]) -> Route:
        """Given the traps of the learner's right and wrong answers. An untested trap is never skipped."""
        safe = set(known) - set(missed)
        scenes: dict[bool, list[Scene]] = {True: [], False: []}
        skipped: list[Scene] = []
        for chapter in self.chapters:
            own = [scene for scene in self.scenes if scene.chapter == chapter.number]
            traps = {trap for scene in own for trap in scene.traps}
            urgent = not traps.isdisjoint(missed)
            for scene in own:
                # A scene with no trap introduces its chapter, and goes only if the whole chapter does.
                needs = set(scene.traps) or traps
                (skipped if needs and needs <= safe else scenes[urgent]).append(scene)
        return Route(scenes[True] + scenes[False], skipped)

    def sheet(self, missed: Collection[str] = ()) -> ReviewSheet:
        """Every rule of an exam-guide scene is on it, in a table or below them."""
        scenes = (scene for chapter in self.chapters for scene in chapter.scenes)
        taught = {trap for scene in scenes if scene.track == "exam guide" for trap in scene.traps}
        left = taught.difference(missed, *(table.traps for table in self.settings.tables))
        rules = [(extra.chapter, extra.rule) for extra in self.settings.keep]
        rules += [(trap.chapter, trap.rule) for trap in self._traps.values() if trap.id in left]
        return ReviewSheet(
            missed=[trap.rule for trap in self._traps.values() if trap.id in missed],
            tables=self.settings.tables,
            rules=[rule for _, rule in sorted(rules, key=lambda each: each[0])],
        )


def _is_code(step: Step) -> bool:
    return isinstance(step, CodeStep)


def _without_code(scene: Scene) -> Scene:
    steps = tuple(_without_code_panel(step) for step in scene.steps if not _is_code(step))
    return scene.model_copy(update={"steps": steps})


def _without_code_panel(step: Step) -> Step:
    if not isinstance(step, RunStep):
        return step
    panels = tuple(panel for panel in step.panels if panel != "code") or ("conversation", "shop")
    return step.model_copy(update={"panels": panels, "plain": ""})
