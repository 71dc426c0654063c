"""What the command palette offers: the current screen's actions, then everywhere else."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, cast

from rich.text import Text
from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.markup import escape

from whiteboard_tui.ui.destinations import DESTINATIONS
from whiteboard_tui.ui.keys import described_keys
from whiteboard_tui.ui.themes import THEMES

if TYPE_CHECKING:
    from whiteboard_tui.ui.app import WhiteboardApp


class Command(NamedTuple):
    title: str
    help: str
    run: Callable[[], object]


def _as_markup(text: str) -> str:
    """The palette reads a command's help as markup."""
    return escape(text.replace("`", ""))


class Commands(Provider):
    async def startup(self) -> None:
        app = cast("WhiteboardApp", self.app)
        self._listed = [*self._screen_actions(), *_places(app), *_preferences(app)]
        self._searched = [*self._listed, *_setups(app), *_reference(app)]

    async def discover(self) -> Hits:
        for command in self._listed:
            yield DiscoveryHit(Text(command.title), command.run, help=_as_markup(command.help))

    async def search(self, query: str) -> Hits:
        words = query.casefold().split()
        for command in self._searched:
            title = command.title.casefold()
            if all(word in f"{title} {command.help.casefold()}" for word in words):
                shown = Text(command.title)
                shown.highlight_words(words, "bold underline", case_sensitive=False)
                share_of_title = sum(len(word) for word in words if word in title) / len(title)
                yield Hit(share_of_title, shown, command.run, help=_as_markup(command.help))

    def _screen_actions(self) -> Iterator[Command]:
        for key in described_keys(self.screen):
            if key.node is self.screen and key.binding.action != "app.command_palette":
                title = key.binding.tooltip or key.binding.description
                run = partial(self.app.run_action, key.binding.action, self.screen)
                yield Command(title[:1].upper() + title[1:], f"Key: {key.label}", run)


def _places(app: "WhiteboardApp") -> Iterator[Command]:
    for name, destination in DESTINATIONS.items():
        yield Command(destination.title, destination.summary, partial(app.visit, name))


def _preferences(app: "WhiteboardApp") -> Iterator[Command]:
    for name in THEMES:
        yield Command(f"Theme: {name}", "Change the colours", partial(app.choose_theme, name))
    title = f"Turn animation {'off' if app.animated else 'on'}"
    yield Command(title, "Motion, such as smooth scrolling", partial(app.choose_animation, not app.animated))


def _setups(app: "WhiteboardApp") -> Iterator[Command]:
    from whiteboard_tui.engine.template import templates

    for each in templates():
        yield Command(f"Setup: {each.title}", each.summary, partial(app.go, "sandbox", setup=each.id))


def _reference(app: "WhiteboardApp") -> Iterator[Command]:
    from whiteboard_tui.course.reference import pages

    for number, page in enumerate(pages()):
        yield Command(f"Reference: {page.title}", page.intro, partial(app.go, "reference", page=number))
        for entry, (term, meaning) in enumerate(page.terms.items()):
            yield Command(
                f"Glossary: {term}", meaning, partial(app.go, "reference", page=number, entry=entry)
            )
