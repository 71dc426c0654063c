"""What the command palette offers: the current screen's actions, then everywhere else."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, cast

from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.content import Content
from textual.markup import escape

from whiteboard_tui.errors import InputError
from whiteboard_tui.ui.destinations import DESTINATIONS
from whiteboard_tui.ui.keys import described_keys
from whiteboard_tui.ui.screens.base import BaseScreen
from whiteboard_tui.ui.text import plain
from whiteboard_tui.ui.themes import THEMES

if TYPE_CHECKING:
    from whiteboard_tui.ui.app import WhiteboardApp


class Command(NamedTuple):
    title: str
    help: str
    run: Callable[[], object]
    key: str = ""

    @property
    def shown(self) -> Content:
        return plain(self.title) + plain(f"  {self.key}", "$text-primary")

    @property
    def help_markup(self) -> str | None:
        return escape(self.help.replace("`", "")) or None


class Commands(Provider):
    async def startup(self) -> None:
        app = cast("WhiteboardApp", self.app)
        self._listed = [*self._keys(), *_places(app), *_preferences(app)]
        found = [*self._listed, *(self.screen.commands() if isinstance(self.screen, BaseScreen) else ())]
        for source in (_chapters, _setups, _challenges, _reference):
            # Content that cannot be read is reported by the screen that shows it.
            with suppress(InputError):
                found += source(app)
        # Of two commands with one title, the current screen's comes first.
        self._searched: dict[str, Command] = {}
        for command in found:
            self._searched.setdefault(command.title, command)

    async def discover(self) -> Hits:
        for command in self._listed:
            yield DiscoveryHit(command.shown, command.run, text=command.title, help=command.help_markup)

    async def search(self, query: str) -> Hits:
        words = query.casefold().split()
        for command in self._searched.values():
            title = command.title.casefold()
            if all(word in f"{title} {command.help.casefold()}" for word in words):
                share_of_title = sum(len(word) for word in words if word in title) / len(title)
                yield Hit(share_of_title, command.shown, command.run, command.title, command.help_markup)

    def _keys(self) -> Iterator[Command]:
        for key in described_keys(self.screen):
            wanted = key.node is self.screen or (key.binding.tooltip and not key.binding.key_display)
            if wanted and key.binding.action != "app.command_palette":
                title = key.binding.tooltip or key.binding.description
                run = partial(self.app.run_action, key.binding.action, key.node)
                yield Command(title[:1].upper() + title[1:], "", run, key.label)


def _places(app: "WhiteboardApp") -> Iterator[Command]:
    for name, destination in DESTINATIONS.items():
        yield Command(destination.title, destination.summary, partial(app.visit, name))


def _preferences(app: "WhiteboardApp") -> Iterator[Command]:
    for name in THEMES:
        yield Command(f"Theme: {name}", "", partial(app.choose_theme, name))
    title = f"Turn animation {'off' if app.animated else 'on'}"
    yield Command(title, "Motion, such as smooth scrolling", partial(app.choose_animation, not app.animated))


def _chapters(app: "WhiteboardApp") -> Iterator[Command]:
    from whiteboard_tui.course.chapters import chapters

    for chapter in chapters():
        title = f"Chapter {chapter.number}: {chapter.title}"
        yield Command(title, "", partial(app.go, "story", chapter=chapter.number))
        for scene in chapter.scenes:
            yield Command(f"Scene: {scene.title}", title, partial(app.go, "story", scene=scene.id))


def _setups(app: "WhiteboardApp") -> Iterator[Command]:
    from whiteboard_tui.engine.template import templates

    for each in templates():
        yield Command(f"Setup: {each.title}", each.summary, partial(app.go, "sandbox", setup=each.id))


def _challenges(app: "WhiteboardApp") -> Iterator[Command]:
    from whiteboard_tui.course.challenges.challenge import challenges

    for name, each in challenges().items():
        yield Command(f"Challenge: {each.title}", each.summary, partial(app.go, "challenge", name=name))


def _reference(app: "WhiteboardApp") -> Iterator[Command]:
    from whiteboard_tui.course.reference import pages

    for number, page in enumerate(pages()):
        yield Command(f"Reference: {page.title}", page.intro, partial(app.go, "reference", page=number))
        for entry, (term, meaning) in enumerate(page.terms.items()):
            yield Command(
                f"Glossary: {term}", meaning, partial(app.go, "reference", page=number, entry=entry)
            )
