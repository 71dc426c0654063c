"""A scene: a few steps that make one point, read from one small TOML file."""

from pathlib import Path
from typing import Any

from pydantic import Field

from whiteboard_tui.claims.claim import Claim
from whiteboard_tui.content import Model, read_text, read_toml, validate
from whiteboard_tui.course.quiz.question import Track
from whiteboard_tui.course.quiz.traps import Traps
from whiteboard_tui.course.story.steps import Step


class PresenterNotes(Model):
    """For whoever presents the scene."""

    point: str
    ask: str
    wrong: str


class Scene(Model):
    id: str = Field(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$")
    chapter: int
    title: str
    track: Track
    traps: tuple[str, ...] = ()
    exam_soon: bool = True
    notes: PresenterNotes
    steps: tuple[Step, ...] = Field(alias="step", min_length=1)

    @property
    def claims(self) -> tuple[Claim, ...]:
        return tuple(claim for step in self.steps for claim in step.claims)


def read_scene(path: Path, chapter: int, traps: Traps) -> Scene:
    data = read_toml(path)
    if isinstance(steps := data.get("step"), list):
        data["step"] = [
            _expand(step, f"{data.get('id')}/{number}", path, chapter, traps)
            if isinstance(step, dict)
            else step
            for number, step in enumerate(steps, 1)
        ]
    return validate(Scene, data | {"chapter": chapter}, path)


def _expand(step: dict[str, Any], id: str, path: Path, chapter: int, traps: Traps) -> dict[str, Any]:
    """Fill in what authors may omit: a page's text, the chapter's traps, a question's id."""
    if step.get("kind") == "page" and isinstance(step.get("file"), str):
        return step | {"markdown": read_text(path.parent / step["file"])}
    if step.get("kind") == "rules":
        return {"traps": [trap.id for trap in traps.values() if trap.chapter == chapter]} | step
    if "option" in step:
        question = {"id": id, "kind": "prediction", "stem": step.get("ask", ""), "option": step["option"]}
        rest = {key: value for key, value in step.items() if key not in ("ask", "option")}
        return rest | {"question": question | {"emphasis": True}}
    return step
