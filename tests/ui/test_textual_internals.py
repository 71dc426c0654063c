"""Textual's private names still work as `textual_internals` expects, and no other module uses one."""

import ast
import inspect
import pkgutil
from functools import cache
from importlib import import_module

import pytest
from rich.cells import cached_cell_len
from textual._styles_cache import StylesCache
from textual.app import App
from textual.filter import ANSIToTruecolor
from textual.geometry import Region
from textual.strip import Strip
from textual.style import Style
from textual.widgets import Static

from tests.ui.helpers import settle, until
from whiteboard_tui import ui
from whiteboard_tui.ui import textual_internals
from whiteboard_tui.ui.textual_internals import PaintOnceScreen, QuitSafeApp, clear_paint_caches

MODULES = [import_module(found.name) for found in pkgutil.walk_packages(ui.__path__, f"{ui.__name__}.")]


@pytest.mark.parametrize(
    ("base", "quitting", "status"), [(QuitSafeApp, True, 0), (QuitSafeApp, False, 1), (App, True, 1)]
)
async def test_a_missing_widget_is_ignored_only_after_a_quit(base, quitting, status):
    class Searching(base):
        def on_ready(self):
            if quitting:
                self.exit()
            self.query_one("#missing")

    app = Searching()
    await app.run_async(headless=True)
    assert app.return_code == status


@pytest.mark.parametrize(
    "cached",
    [
        StylesCache.get_inner_outer,
        Strip.render_ansi,
        ANSIToTruecolor.truecolor_style,
        Style.__add__,
        cached_cell_len,
        Region.intersection,
    ],
)
async def test_a_paint_cache_is_filled_by_painting_and_can_be_cleared(cached):
    clear_paint_caches()
    async with App().run_test() as pilot:
        await pilot.app.mount(text := Static("text"))
        await pilot.pause()
        text.render_lines(text.size.region)[0].render(pilot.app.console)
        assert cached.cache_info().currsize > 0
        clear_paint_caches()
        assert cached.cache_info().currsize == 0


class Growing(Static):
    """Takes three layouts to reach its height."""

    def on_resize(self):
        if 1 < self.size.height < 4:
            self.update("\n".join(["row"] * (self.size.height + 1)))


@pytest.mark.parametrize(("held", "heights"), [(True, {4}), (False, {2, 3, 4})])
async def test_a_held_paint_shows_only_the_last_layout(monkeypatch, held, heights):
    monkeypatch.setattr(textual_internals, "LONGEST_HOLD_SECONDS", 60)
    async with App().run_test() as pilot:
        screen, text, painted, after = PaintOnceScreen(), Growing("row"), [], []
        await pilot.app.push_screen(screen)
        await screen.mount(text)
        await settle(pilot)
        monkeypatch.setattr(pilot.app, "post_display_hook", lambda: painted.append(text.size.height))
        if held:
            screen.paint_once()
        text.update("row\nrow")
        screen.call_after_paint(lambda: after.append(len(painted)))
        await until(pilot, lambda: after and 4 in painted)
    assert set(painted) == heights
    assert after[0] > 0


async def test_a_screen_that_never_settles_is_painted_anyway():
    class Restless(Static):
        def on_resize(self):
            if not after:
                self.update("row" if self.size.height > 1 else "row\nrow")

    async with App().run_test() as pilot:
        screen, after = PaintOnceScreen(), []
        await pilot.app.push_screen(screen)
        screen.paint_once()
        screen.mount(Restless("row"))
        screen.call_after_paint(lambda: after.append("painted"))
        await until(pilot, lambda: after)
    assert after == ["painted"]


async def test_a_covered_screen_does_not_hold_up_the_paint_of_the_next(monkeypatch):
    monkeypatch.setattr(textual_internals, "LONGEST_HOLD_SECONDS", 600)
    async with App().run_test() as pilot:
        covered, front, after = PaintOnceScreen(), PaintOnceScreen(), []
        await pilot.app.push_screen(covered)
        await pilot.app.push_screen(front)
        covered.paint_once()
        front.paint_once()
        front.call_after_paint(lambda: after.append("painted"))
        await until(pilot, lambda: after)
    assert after == ["painted"]


def is_private(name):
    return name.startswith("_") and not name.endswith("__") and name not in ("_", "_asdict", "_replace")


def is_self(node):
    return ast.unparse(node) in ("self", "super()")


@cache
def private_members(cls):
    members = set(vars(cls))
    for node in ast.walk(ast.parse(inspect.getsource(cls))):
        if isinstance(node, ast.Attribute) and is_self(node.value):
            members.add(node.attr)
    return set(filter(is_private, members))


def private_names_used(module):
    """Private imports from Textual, private members that a subclass shares, and those of any other object."""
    found = set()
    for node in ast.walk(ast.parse(inspect.getsource(module))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                path = f"{getattr(node, 'module', '')}.{alias.name}".strip(".").split(".")
                found.update(filter(is_private, path if path[0] == "textual" else ()))
        elif isinstance(node, ast.Attribute) and is_private(node.attr) and not is_self(node.value):
            found.add(node.attr)
        elif isinstance(node, ast.ClassDef) and (cls := getattr(module, node.name, None)):
            written = {getattr(each, key, None) for each in ast.walk(node) for key in ("attr", "name", "id")}
            for base in cls.__mro__:
                if base.__module__.startswith("textual."):
                    found |= written & private_members(base)
    return found


def test_only_one_module_uses_private_names():
    used = {module.__name__: names for module in MODULES if (names := private_names_used(module))}
    assert list(used) == [textual_internals.__name__]
    assert used[textual_internals.__name__] >= {"_exit", "_compositor_refresh", "_styles_cache"}
