"""Printable pages: the students' handout, and the teacher's answer key with the same numbering."""

import re
from importlib.resources import files
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from whiteboard_tui.classroom.lesson import slides
from whiteboard_tui.classroom.lesson.deck import deck, scene_of
from whiteboard_tui.classroom.lesson.lesson import Lesson, LessonPart
from whiteboard_tui.classroom.output_files import save
from whiteboard_tui.classroom.poll import letters
from whiteboard_tui.course.course import Course
from whiteboard_tui.course.quiz.traps import Traps
from whiteboard_tui.course.story.scene import Scene
from whiteboard_tui.diagram.model import Diagram
from whiteboard_tui.diagram.svg import svg

MARKED = re.compile(r"`([^`\n]+)`|\*\*([^*\n]+)\*\*")


class HandoutSection(NamedTuple):
    part: LessonPart
    scene: Scene | None
    starts: float
    tasks: list[slides.VoteSlide | slides.DiscussionSlide]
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
        "inline": _inline,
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
    for number, deck_entries in groupby(deck(lesson, course), lambda entry: entry.part):
        part, starts = lesson.parts[number], sum(earlier.minutes for earlier in lesson.parts[:number])
        tasks: list[slides.VoteSlide | slides.DiscussionSlide] = []
        before: list[Diagram] = []
        after: dict[str, Diagram] = {}
        for entry in deck_entries:
            # A crowd has nothing to show until it is run.
            drawn = [entry.board.diagram] if entry.board and entry.board.diagram.layout != "crowd" else []
            after |= {diagram.title: diagram for diagram in drawn}
            if isinstance(entry.slide, slides.VoteSlide | slides.DiscussionSlide):
                before += [] if tasks else drawn
                tasks.append(entry.slide)
        scene = scene_of(part, course.scenes)
        sections.append(HandoutSection(part, scene, starts, tasks, before, list(after.values())))
    return sections


def _rules(sections: list[HandoutSection], traps: Traps) -> list[str]:
    covered = {trap for section in sections if section.scene for trap in section.scene.traps}
    covered |= {trap for section in sections for asked in section.part.questions for trap in asked.traps}
    return [trap.rule for trap in traps.values() if trap.id in covered]


def _inline(text: str) -> Markup:
    """Escaped, with `code` and **bold** as the screens show them."""
    shapes = ("{}", "<code>{}</code>", "<b>{}</b>")
    parts = MARKED.split(text)
    return Markup().join(Markup(shapes[n % 3]).format(part) for n, part in enumerate(parts) if part)
