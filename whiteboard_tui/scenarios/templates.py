"""The catalog of the setups in one sandbox folder."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path

from whiteboard_tui.content import unknown
from whiteboard_tui.errors import InputError
from whiteboard_tui.scenarios.base_template import BaseTemplate
from whiteboard_tui.scenarios.rendering import Renderer
from whiteboard_tui.scenarios.template import DEFAULT, read_template


class Templates:
    def __init__(self, sandbox: Path) -> None:
        self.customer_folder = sandbox / "customers"
        self._folder = sandbox / "setups"
        self._renderer = Renderer(self._folder)
        self._loaded: dict[str, BaseTemplate] = {}

    @cached_property
    def ids(self) -> tuple[str, ...]:
        """Of every setup, whether it loads or not."""
        return tuple(sorted(path.parent.name for path in self._folder.glob("*/setup.toml")))

    def get(self, name: str = DEFAULT) -> BaseTemplate:
        """Reads no other setup, so a mistake in one cannot stop the rest."""
        if name not in self.ids:
            raise unknown("setup", name, self.ids)
        if name not in self._loaded:
            path = self._folder / name / "setup.toml"
            self._loaded[name] = read_template(path, self.customer_folder, self._renderer)
        return self._loaded[name]

    def loadable(self) -> tuple[BaseTemplate, ...]:
        """Every template that loads, in the order of the course."""
        found = []
        for name in self.ids:
            with suppress(InputError):
                found.append(self.get(name))
        return tuple(sorted(found, key=lambda each: (each.position, each.id)))

    def errors(self) -> dict[str, str]:
        """What is wrong with each setup that does not load, or does not render with its defaults."""
        errors = {}
        for name in self.ids:
            try:
                self.get(name).render(exact=True)
            except InputError as error:
                errors[name] = str(error)
        return errors
