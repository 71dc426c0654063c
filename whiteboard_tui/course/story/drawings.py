"""A chapter's drawings: read once from drawings.toml, and given to each step as they stand at that step."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple, Self

from pydantic import Field, model_validator

from whiteboard_tui.content import Model, load, pick, placed
from whiteboard_tui.course.story.scene import Scene
from whiteboard_tui.course.story.steps import Step
from whiteboard_tui.diagram.model import NOT_YET, Diagram

FILE = "drawings.toml"

_AT = re.compile(
    r"(?P<scene>[a-z0-9-]+)/(?P<step>[1-9]\d?)/(?:(?P<talk>\d\d?)|answer|after-(?P<after>[1-9]))"
)


class Moment(NamedTuple):
    """When a part is drawn: `scene/step/3`, `scene/step/answer` or `scene/step/after-1`."""

    scene: str
    step: int
    talk: int | None
    after: int

    @classmethod
    def read(cls, at: str) -> Self:
        if not (found := _AT.fullmatch(at)):
            raise ValueError(f"{at[:60]!r} is not a moment; write scene/step/line, such as 'who-pays/1/2'")
        talk = None if found["talk"] is None else int(found["talk"])
        return cls(found["scene"], int(found["step"]), talk, int(found["after"] or 0))

    def line_in(self, step: Step) -> int:
        """A step's lines are counted through its talk, then the answer, then what is said after."""
        return answer_line(step) + self.after if self.talk is None else min(self.talk, len(step.talk))


class Drawings(Model):
    format: Literal[1] = 1
    main: str = ""
    by_name: dict[str, Diagram] = Field(alias="drawing", default_factory=dict)

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.by_name and self.main not in self.by_name:
            raise ValueError(f"`main` must name the chapter's main drawing: one of {', '.join(self.by_name)}")
        for diagram in self.by_name.values():
            for part in diagram.parts:
                if part.at:
                    Moment.read(part.at)
        return self


def answer_line(step: Step) -> int:
    return len(step.talk) + 1


def read_drawings(folder: Path) -> Drawings:
    return load(Drawings, folder / FILE) if (folder / FILE).exists() else Drawings()


def illustrated(scenes: Sequence[Scene], files: Sequence[Path], drawings: Drawings) -> tuple[Scene, ...]:
    """A drawing stays on the board for the rest of its scene, until a step names another."""
    order = {scene.id: index for index, scene in enumerate(scenes)}
    found = []
    for scene, path in zip(scenes, files, strict=True):
        steps, name = [], ""
        for number, step in enumerate(scene.steps, 1):
            if name := name if step.drawing is None else step.drawing:
                with placed(f"{path}, step {number}"):
                    diagram = pick("drawing", name, drawings.by_name)
                diagram = _as_it_stands(diagram, step, (order[scene.id], number), order)
                step = step.model_copy(update={"drawing": name, "diagram": diagram})
            steps.append(step)
        found.append(scene.model_copy(update={"steps": tuple(steps)}))
    return tuple(found)


def _as_it_stands(diagram: Diagram, step: Step, now: tuple[int, int], order: dict[str, int]) -> Diagram:
    def line_of(at: str) -> int:
        moment = Moment.read(at)
        # `verify` reports a scene that is not there. It is no reason to withhold the chapter.
        then = order.get(moment.scene, -1), moment.step
        return moment.line_in(step) if then == now else 0 if then < now else NOT_YET

    if diagram.layout == "crowd":
        sizes = dict(enumerate((claim.customers for claim in step.claims), 1))
        crowds = tuple(node.model_copy(update={"faces": sizes.get(node.run, 0)}) for node in diagram.nodes)
        diagram = diagram.model_copy(update={"nodes": crowds})
    return diagram.timed(line_of, answer_line(step))
