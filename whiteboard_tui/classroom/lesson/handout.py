"""Printable pages: the students' handout, and the teacher's answer key with the same numbering."""

from collections.abc import Iterable
from importlib.resources import files
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from whiteboard_tui.classroom.inline_html import inline_html
from whiteboard_tui.classroom.lesson.deck import DeckEntry, deck, scene_of
from whiteboard_tui.classroom.lesson.lesson import Lesson, LessonPart
from whiteboard_tui.classroom.lesson.paper_items import PaperItem, paper_items
from whiteboard_tui.classroom.lesson.timing import Schedule
from whiteboard_tui.classroom.output_files import save
from whiteboard_tui.classroom.poll import letters
from whiteboard_tui.course.course import Course
from whiteboard_tui.course.quiz.traps import Traps
from whiteboard_tui.course.story.scene import Scene
from whiteboard_tui.course.story.steps import RulesStep
from whiteboard_tui.diagram.model import Diagram
from whiteboard_tui.diagram.svg import svg


class HandoutSection(NamedTuple):
    part: LessonPart
    scene: Scene | None
    starts: float
    saving: str
    """For the key: what dropping an optional part saves."""
    items: list[PaperItem]
    before: list[Diagram]
    """For students: the whiteboard as it stands at the first task, so that it answers none of them."""
    after: list[Diagram]
    """For the key: each of the scene's drawings as it ends."""


def handout(lesson: Lesson, course: Course, *, key: bool = False) -> str:
    """One self-contained HTML page, to print from a browser."""
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {
        "inline": inline_html,
        "letters": letters,
        "svg": lambda diagram: Markup(svg(diagram)),
    }
    source = files("whiteboard_tui.classroom.lesson").joinpath("handout.html").read_text("utf-8")
    sections = _sections(lesson, course)
    return environment.from_string(source).render(
        lesson=lesson, sections=sections, rules=_rules(sections, course.traps), key=key
    )


def save_handouts(lesson: Lesson, course: Course, folder: Path) -> list[Path]:
    return save(
        folder,
        lesson.title,
        {"handout.html": handout(lesson, course), "key.html": handout(lesson, course, key=True)},
    )


def _sections(lesson: Lesson, course: Course) -> list[HandoutSection]:
    sections = []
    whole_deck = deck(lesson, course)
    schedule = Schedule(lesson, course, whole_deck)
    for number, deck_entries in groupby(whole_deck, lambda entry: entry.part):
        part, starts, saving = lesson.parts[number], schedule.start_of(number), schedule.saving(number)
        entries = list(deck_entries)
        items = paper_items(entry.slide for entry in entries)
        before = _drawings(entry for entry in entries if items and entry.slide is items[0].task)
        scene = scene_of(part, course.scenes)
        sections.append(HandoutSection(part, scene, starts, saving, items, before, _drawings(entries)))
    return sections


def _drawings(entries: Iterable[DeckEntry]) -> list[Diagram]:
    """The last state of each. A crowd has nothing to show until it is run."""
    drawn = (entry.board.diagram for entry in entries if entry.board)
    return list({diagram.title: diagram for diagram in drawn if diagram.layout != "crowd"}.values())


def _rules(sections: list[HandoutSection], traps: Traps) -> list[str]:
    covered = {trap for section in sections if section.scene for trap in section.scene.traps}
    covered |= {trap for section in sections for asked in section.part.questions for trap in asked.traps}
    steps = (step for section in sections if section.scene for step in section.scene.steps)
    own = [rule.replace("`", "") for step in steps if isinstance(step, RulesStep) for rule in step.rules]
    return [trap.rule for trap in traps.values() if trap.id in covered] + own
