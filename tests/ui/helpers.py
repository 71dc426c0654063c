"""The one way tests start the app, wait for it and read its screen."""

import asyncio
from contextlib import asynccontextmanager
from xml.etree import ElementTree

from rich.cells import cell_len

from tests.bundled import COURSE
from tests.ui.waiting import awaits_layout
from whiteboard_tui.ui.app import WhiteboardApp

SMALL, MEDIUM, LARGE = (80, 24), (120, 40), (200, 50)
CELL_WIDTH = 12.2  # of a character in an exported screenshot


def make_app(destination="home", *, course=COURSE, engine=None, profile=None, **arguments):
    """An app with no animation that starts a runtime only if a screen asks for a run."""
    app = WhiteboardApp(course, destination, arguments, profile=profile, engine=engine, warm=False)
    app.animation_level = "none"
    return app


@asynccontextmanager
async def open_app(destination="home", *, engine=None, size=MEDIUM, profile=None, **arguments):
    """Yields the pilot, once the first screen has settled."""
    app = make_app(destination, engine=engine, profile=profile, **arguments)
    async with app.run_test(size=size, notifications=True) as pilot:
        await pilot.pause()
        yield pilot


async def until(pilot, condition, timeout=60):
    """Let the app work until `condition()` holds. The timeout only turns a hang into a failure."""
    async with asyncio.timeout(timeout):
        while not condition():
            await pilot.pause(0.01)
    await pilot.pause()


def screen_of(pilot, kind):
    """The screen of this class, even if a run has already opened a dialog over it."""
    return next(screen for screen in reversed(pilot.app.screen_stack) if isinstance(screen, kind))


async def settle(pilot):
    """Wait until no worker is left, even one that another started, and the screen has its layout."""

    def idle():
        # A file watcher never ends.
        working = any(not each.is_finished and each.group != "watch" for each in pilot.app.workers)
        return not working and not awaits_layout(pilot.app)

    await pilot.pause()
    await until(pilot, idle)
    while not idle():
        await until(pilot, idle)


async def press(pilot, *keys):
    """Press keys, let every run finish, and return the screen's text."""
    await pilot.press(*keys)
    await settle(pilot)
    return screen_text(pilot.app)


async def command(pilot, words):
    """Run the palette's best match for `words`."""
    await pilot.press("ctrl+p")
    pilot.app.screen.query_one("Input").value = words
    return await press(pilot, "enter")


def screen_text(app):
    """What a person would see, line by line: text that is cut off or scrolled away is not in it."""
    rows = {}
    for node in ElementTree.fromstring(app.export_screenshot()).iterfind(".//{*}g/{*}g/{*}text"):
        row = rows.get(y := float(node.get("y")), "")
        column = round(float(node.get("x")) / CELL_WIDTH)
        rows[y] = row + " " * (column - cell_len(row)) + node.text.replace("\xa0", " ")
    return "\n".join(row.rstrip() for _, row in sorted(rows.items()))
