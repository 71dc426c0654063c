"""What the command palette offers: the current screen's actions, then everywhere else."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, partial

from whiteboard_tui.errors import InputError
from whiteboard_tui.ui.base_app import BaseApp
from whiteboard_tui.ui.command import Command
from whiteboard_tui.ui.destinations import DESTINATIONS
from whiteboard_tui.ui.keys import described_keys
from whiteboard_tui.ui.themes import THEMES
from whiteboard_tui.ui.widgets.base_screen import BaseScreen


class CommandIndex:
    def __init__(self, app: BaseApp) -> None:
        screen = app.screen
        self._listed = [*_keys(app), *_places(app), *_preferences(app)]
        self._own = [*self._listed, *(screen.commands() if isinstance(screen, BaseScreen) else ())]
        self._app = app

    @cached_property
    def _all(self) -> list[Command]:
        found = list(self._own)
        for source in (_chapters, _setups, _challenges, _reference):
            # Content that cannot be read is reported by the screen that shows it.
            with suppress(InputError):
                found += source(self._app)
        # Of two commands with one title, the current screen's wins.
        by_title: dict[str, Command] = {}
        for command in found:
            by_title.setdefault(command.title, command)
        return list(by_title.values())

    def matching(self, query: str) -> list[Command]:
        """Commands that contain every word, with the closest titles first."""
        if not (words := set(query.casefold().split())):
            return self._listed

        def share_of_title(command: Command) -> float:
            return sum(len(word) for word in words if word in command.title.casefold()) / len(command.title)

        found = (c for c in self._all if all(word in f"{c.title} {c.help}".casefold() for word in words))
        return sorted(found, key=share_of_title, reverse=True)


def _keys(app: BaseApp) -> Iterator[Command]:
    for key in described_keys(app.screen):
        wanted = key.node is app.screen or key.binding.tooltip
        # A key shown as a pair of arrows is for navigation.
        if wanted and key.label != "↑↓" and key.binding.action != "app.command_palette":
            title = key.binding.tooltip or key.binding.description
            yield Command(
                title[:1].upper() + title[1:], "", partial(app.simulate_key, key.binding.key), key.label
            )


def _places(app: BaseApp) -> Iterator[Command]:
    for name, destination in DESTINATIONS.items():
        yield Command(destination.title, destination.summary, partial(app.visit, name))


def _preferences(app: BaseApp) -> Iterator[Command]:
    for name in THEMES:
        yield Command(f"Theme: {name}", "", partial(app.choose_theme, name))
    title = f"Turn animation {'off' if app.animated else 'on'}"
    yield Command(
        title,
        "Motion on the whiteboard, and smooth scrolling",
        partial(app.choose_animation, not app.animated),
    )


def _chapters(app: BaseApp) -> Iterator[Command]:

    for chapter in app.course.chapters_and_labs:
        title = f"{chapter.label.capitalize()}: {chapter.title}"
        yield Command(title, "", partial(app.go, "story", chapter=chapter.number))
        for scene in chapter.scenes:
            yield Command(f"Scene: {scene.title}", title, partial(app.go, "story", scene=scene.id))


def _setups(app: BaseApp) -> Iterator[Command]:

    for each in app.course.templates.loadable():
        yield Command(f"Setup: {each.title}", each.summary, partial(app.go, "sandbox", setup=each.id))


def _challenges(app: BaseApp) -> Iterator[Command]:

    for name, each in app.course.challenges.items():
        yield Command(f"Challenge: {each.title}", each.summary, partial(app.go, "challenge", name=name))


def _reference(app: BaseApp) -> Iterator[Command]:

    for number, page in enumerate(app.course.reference):
        yield Command(f"Reference: {page.title}", page.intro, partial(app.go, "reference", page=number))
        for entry, (term, meaning) in enumerate(page.terms.items()):
            yield Command(
                f"Glossary: {term}", meaning, partial(app.go, "reference", page=number, entry=entry)
            )
