"""How long the pilot waits after a key or a pause.

Textual stops waiting once the process has used no CPU for 20 ms. On a busy machine that also happens while
the app has work left, so the tests ask the event loop and the screen instead.
"""

import asyncio

from textual import active_app

TURN_SECONDS = 0.02
MAX_TURNS = 50  # a run that streams its events may never leave the app idle


def awaits_layout(app):
    return any(
        screen.is_running and (screen._layout_required or screen._callbacks)
        for screen in app.screen_stack[-1:]
    )


async def wait_for_idle(*_):
    for _ in range(MAX_TURNS):
        await asyncio.sleep(TURN_SECONDS)
        if not (asyncio.get_running_loop()._ready or awaits_layout(active_app.get())):
            return
