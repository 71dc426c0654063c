"""Where a teacher can jump to: the plan's parts, its report, and scenes outside the plan."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from whiteboard_tui.classroom.lesson import slides
from whiteboard_tui.classroom.lesson.deck import scene_of
from whiteboard_tui.classroom.presentation import Presentation


class JumpTarget(NamedTuple):
    label: str
    go: Callable[[], None]


def jump_targets(presentation: Presentation) -> list[JumpTarget]:
    parts, scenes = presentation.lesson.parts, presentation.course.scenes
    starts = (
        c
        for c in presentation.deck
        if isinstance(c.slide, slides.TitleSlide | slides.EndSlide) and not c.detour_part
    )
    labels = [
        part.title
        + (f" ({presentation.course.chapter(s.chapter).label})" if (s := scene_of(part, scenes)) else "")
        + (f" · skipping {presentation.schedule.saving(number)}" if part.optional else "")
        for number, part in enumerate(parts)
    ]
    planned = zip([*labels, "The report"], starts, strict=True)
    others = (scene for scene in scenes.values() if all(part.scene != scene.id for part in parts))
    return [
        *(JumpTarget(label, partial(presentation.jump, entry)) for label, entry in planned),
        *(
            JumpTarget(
                f"Detour: {s.title} ({presentation.course.chapter(s.chapter).label})",
                partial(presentation.visit, s.id),
            )
            for s in others
        ),
    ]
