"""Finds where a lesson relies on a term or a box from a scene that the room may not have seen."""

import re
from collections.abc import Iterator, Sequence

from whiteboard_tui.classroom.lesson import slides
from whiteboard_tui.classroom.lesson.deck import DeckEntry, deck, scene_slides
from whiteboard_tui.classroom.lesson.drawing_slides import origin
from whiteboard_tui.classroom.lesson.lesson import Lesson
from whiteboard_tui.classroom.lesson.slide_text import text_of
from whiteboard_tui.course.course import Course

_DEFINED = re.compile(r"\*\*([^*\n]+)\*\*")
# The story defines these, but also uses them in their everyday sense.
_EVERYDAY = {"ask", "proposes"}


def gaps(lesson: Lesson, course: Course) -> list[str]:
    """A part that may be dropped explains nothing for the parts after it."""
    entries, definitions = deck(lesson, course), _definitions(course)
    order = list(course.scenes)
    found: list[str] = []
    for number, part in enumerate(lesson.parts):
        if not part.scene:
            continue
        sure = [n for n, each in enumerate(lesson.parts[: number + 1]) if n == number or not each.optional]
        played = {lesson.parts[n].scene or "" for n in sure}
        shown = [entry for entry in entries if entry.part in sure]
        recaps = "\n".join(lesson.parts[n].recap for n in sure)
        text = "\n".join(text_of(entry.slide, course.traps) for entry in shown if entry.part == number)
        terms = [
            f"“{term}” (from {scenes[0]})"
            for term, scenes in definitions.items()
            if order.index(scenes[0]) < order.index(part.scene) and not played & {*scenes}
            if _builds_on(course, part.scene, scenes[0])
            if _uses(text, term) and not _uses(recaps, term)
        ]
        if terms:
            found.append(
                f"“{part.title}” uses {', '.join(terms)}. Put that scene first, or explain it in a `recap`."
            )
        if boxes := dict.fromkeys(_unexplained_boxes(shown, number, played)):
            found.append(
                f"“{part.title}” shows {', '.join(boxes)} with no introduction. Put that scene first."
            )
    return found


def _builds_on(course: Course, scene: str, earlier: str) -> bool:
    """A lab builds on the story, but not on another lab, whose terms it may use in their everyday sense."""
    source = course.scenes[earlier].chapter
    return source == course.scenes[scene].chapter or not course.chapter(source).lab


def _definitions(course: Course) -> dict[str, list[str]]:
    """The story sets a term in bold where it defines it."""
    found: dict[str, list[str]] = {}
    for scene in course.scenes.values():
        # On a page, bold also marks the cells of a table.
        spoken = (s for s in scene_slides(scene, course.templates) if not isinstance(s, slides.ExcerptSlide))
        for term in _DEFINED.findall("\n".join(text_of(slide, course.traps) for slide in spoken)):
            if term not in _EVERYDAY:
                found.setdefault(term, []).append(scene.id)
    return found


def _uses(text: str, term: str) -> bool:
    return bool(re.search(rf"\b{re.escape(term.removesuffix('s'))}s?\b", text, re.IGNORECASE))


def _unexplained_boxes(shown: Sequence[DeckEntry], part: int, played: set[str]) -> Iterator[str]:
    explained: set[tuple[str, str]] = set()
    for entry in shown:
        if not entry.board:
            continue
        diagram = entry.board.diagram
        for node in diagram.drawn:
            if isinstance(entry.slide, slides.DrawingSlide):
                explained.add((diagram.title, node.id))
            known = not node.at or origin(node) in played or (diagram.title, node.id) in explained
            if entry.part == part and not known:
                yield f"the box “{node.label}” (from {origin(node)})"
