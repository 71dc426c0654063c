"""The short path for a learner whose exam is close: a diagnosis, the key scenes, fresh questions, a sheet."""

from collections.abc import Collection, Iterable, Sequence
from itertools import zip_longest
from pathlib import Path
from textwrap import wrap
from typing import Literal, NamedTuple

from pydantic import Field

from whiteboard_tui.content import Model, load
from whiteboard_tui.course.quiz.question import Question
from whiteboard_tui.course.quiz.selection import draw
from whiteboard_tui.course.quiz.traps import Traps
from whiteboard_tui.course.story import length
from whiteboard_tui.course.story.chapters import Chapter
from whiteboard_tui.course.story.scene import Scene
from whiteboard_tui.course.story.steps import CodeStep, RunStep, Step

FILE = "exam-soon.toml"
MINUTES_A_QUESTION = 0.75
MINUTES_FOR_THE_SHEET = 2
PAGE_COLUMNS = 80


class _ExtraRule(Model):
    """A rule for the sheet that no trap states."""

    chapter: int
    rule: str


class _Settings(Model):
    format: Literal[1]
    first_chapters: tuple[int, ...] = ()
    diagnostic_questions: int = Field(ge=1)
    fresh_questions: int = Field(ge=1)
    most_minutes: int
    keep: tuple[_ExtraRule, ...] = ()


class SheetRule(NamedTuple):
    text: str
    missed: bool


class SheetSection(NamedTuple):
    title: str
    rules: list[SheetRule]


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
        questions = self.settings.diagnostic_questions + self.settings.fresh_questions
        return (
            questions * MINUTES_A_QUESTION + length.minutes(self.scenes, self._traps) + MINUTES_FOR_THE_SHEET
        )

    def diagnostic(self, bank: Sequence[Question], seen: Collection[str], seed: int) -> list[Question]:
        """Spread over the exam guide's tasks, so that a few questions cover the whole topic."""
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

    def sheet(self, missed: Collection[str] = ()) -> list[SheetSection]:
        """The main rules, those of every exam-guide scene, and any other that the learner missed."""
        scenes = (scene for chapter in self.chapters for scene in chapter.scenes)
        kept = {*missed, *(trap for scene in scenes if scene.track == "exam guide" for trap in scene.traps)}
        rules = [(main.chapter, SheetRule(main.rule, missed=False)) for main in self.settings.keep]
        rules += [
            (t.chapter, SheetRule(t.rule, t.id in missed)) for t in self._traps.values() if t.id in kept
        ]
        sections = (
            SheetSection(chapter.title, [rule for number, rule in rules if number == chapter.number])
            for chapter in self.chapters
        )
        return [section for section in sections if section.rules]


def any_missed(sections: Iterable[SheetSection]) -> bool:
    return any(rule.missed for section in sections for rule in section.rules)


def sheet_text(sections: Sequence[SheetSection]) -> str:
    lines = ["Rules to keep" + (" (! marks one that you missed)" if any_missed(sections) else "")]
    for title, rules in sections:
        lines += ["", title]
        for text, missed in rules:
            lines += wrap(
                text, PAGE_COLUMNS, initial_indent=" ! " if missed else " - ", subsequent_indent="   "
            )
    return "\n".join(lines) + "\n"


def _suitable(bank: Iterable[Question]) -> list[Question]:
    return [question for question in bank if question.track == "exam guide" and not question.code]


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
