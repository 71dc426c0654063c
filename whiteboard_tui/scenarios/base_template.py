"""What the templates of every scenario share: toggles, and the files that they render."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Literal

from pydantic import Field, PrivateAttr

from whiteboard_tui.content import Model, pick
from whiteboard_tui.engine.setup import Setup
from whiteboard_tui.scenarios.rendering import Renderer
from whiteboard_tui.scenarios.toggle import Toggle, Values

TASK = r"^[1-9]\.[1-9]$"


def lab_number(task: str) -> int:
    """Where a task's lab comes among the chapters: 3.1 is 301."""
    return int(task.replace(".", "0"))


class ToggleSet(Model):
    toggles: tuple[Toggle, ...] = Field(alias="toggle")

    @property
    def id(self) -> str:
        return "such"

    def toggle(self, key: str) -> Toggle:
        return pick(f"{self.id} toggle", key, {toggle.key: toggle for toggle in self.toggles})

    def values(self, overrides: Mapping[str, object] | None = None) -> dict[str, str]:
        """A value for every toggle: its default, unless overridden."""
        given = {key: self.toggle(key).read(value) for key, value in (overrides or {}).items()}
        return {toggle.key: toggle.default for toggle in self.toggles} | given

    def visible(self, values: Values) -> tuple[Toggle, ...]:
        return tuple(toggle for toggle in self.toggles if toggle.applies(values))

    def variations(self, overrides: Mapping[str, object] | None = None) -> Iterator[dict[str, str]]:
        """These values, then each other choice in turn, with whatever its `when` needs to show it."""
        values = self.values(overrides)
        yield values
        for toggle in self.toggles:
            for choice in toggle.choices:
                when = toggle.when | choice.when
                needed = {key: wanted[0] for key, wanted in when.items() if values[key] not in wanted}
                if (varied := values | needed | {toggle.key: choice.value}) != values:
                    yield varied


class BaseTemplate(ToggleSet):
    file: Path
    """Its setup.toml."""
    title: str
    summary: str
    files: dict[str, str]
    """Each path in the project, and the Jinja that renders it. One that renders empty is left out."""
    data: dict[str, str] = {}
    driver: Literal["sdk", "dispatcher"] = "sdk"
    _renderer: Renderer = PrivateAttr()

    @property
    def id(self) -> str:
        return self.file.parent.name

    @property
    @abstractmethod
    def position(self) -> int:
        """The number of its chapter or lab."""

    @abstractmethod
    def render(
        self,
        values: Mapping[str, object] | None = None,
        customers: int = 1,
        seed: int = 0,
        slip_rate: float | None = None,
        exact: bool = False,
    ) -> Setup: ...
