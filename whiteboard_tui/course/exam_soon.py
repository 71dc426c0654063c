"""The short path for a learner whose exam is close: a diagnosis, the key scenes, fresh questions, a sheet."""

from collections.abc import Collection, Iterable, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import Field

from whiteboard_tui.content import LESSONS, Model, load
from whiteboard_tui.course import length
from whiteboard_tui.course.chapters import Chapter
from whiteboard_tui.course.scene import Scene
from whiteboard_tui.course.steps import CodeStep, StagedStep, Step
from whiteboard_tui.quiz.question import Question
from whiteboard_tui.quiz.selection import draw
from whiteboard_tui.quiz.traps import Trap, traps

FILE = "exam-soon.toml"
MINUTES_A_QUESTION = 0.75
MINUTES_FOR_THE_SHEET = 2


class _Settings(Model):
    format: Literal[1]
    first_chapters: tuple[int, ...] = ()
    diagnostic_questions: int = Field(ge=1)
    fresh_questions: int = Field(ge=1)
    most_minutes: int


class Section(NamedTuple):
    title: str
    traps: list[Trap]


class ExamSoon:
    def __init__(self, chapters: Iterable[Chapter], root: Path = LESSONS) -> None:
        self.settings = load(_Settings, root / FILE)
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
        questions = self.settings.diagnostic_questions + self.settings.fresh_questions
        return questions * MINUTES_A_QUESTION + length.minutes(self.scenes) + MINUTES_FOR_THE_SHEET

    def diagnostic(self, bank: Sequence[Question], seen: Collection[str], seed: int) -> list[Question]:
        """Spread over the exam guide's tasks, so that a few questions sound out the whole topic."""
        by_task: dict[str | None, list[Question]] = {}
        for question in draw(_suitable(bank), len(bank), seed, lambda question: question.id in seen):
            by_task.setdefault(question.task, []).append(question)
        piles = sorted(by_task.values(), key=len, reverse=True)
        dealt = [question for turn in zip_longest(*piles) for question in turn if question]
        return dealt[: self.settings.diagnostic_questions]

    def fresh(
        self, bank: Sequence[Question], seen: Collection[str], missed: Collection[str], seed: int
    ) -> list[Question]:
        """Unseen questions first, and among those, the ones on traps that the learner missed."""

        def rank(question: Question) -> int:
            return 2 * (question.id in seen) + all(trap not in missed for trap in question.traps)

        return draw(_suitable(bank), self.settings.fresh_questions, seed, rank)

    def sheet(self, missed: Collection[str] = ()) -> list[Section]:
        """The rules of every exam-guide scene, and any other that the learner missed."""
        scenes = (scene for chapter in self.chapters for scene in chapter.scenes)
        kept = {*missed, *(trap for scene in scenes if scene.track == "exam guide" for trap in scene.traps)}
        sections = (
            Section(
                chapter.title, [t for t in traps().values() if t.chapter == chapter.number and t.id in kept]
            )
            for chapter in self.chapters
        )
        return [section for section in sections if section.traps]


def sheet_text(sections: Iterable[Section], missed: Collection[str]) -> str:
    lines = ["Rules to keep", "(! marks a rule that you missed)" if missed else ""]
    for title, kept in sections:
        lines += ["", title, *(f"  {'!' if trap.id in missed else '-'} {trap.rule}" for trap in kept)]
    return "\n".join(lines) + "\n"


def _suitable(bank: Iterable[Question]) -> list[Question]:
    return [question for question in bank if question.track == "exam guide" and not question.code]


def _is_code(step: Step) -> bool:
    return isinstance(step, CodeStep)


def _without_code(scene: Scene) -> Scene:
    steps = tuple(_without_code_panel(step) for step in scene.steps if not _is_code(step))
    return scene.model_copy(update={"steps": steps})


def _without_code_panel(step: Step) -> Step:
    if not isinstance(step, StagedStep):
        return step
    panels = tuple(panel for panel in step.panels if panel != "code") or ("conversation", "shop")
    return step.model_copy(update={"panels": panels, "plain": ""})
