"""Writes the README's animation from a real run: `python -m tests.animation`."""

import asyncio
import os
import re
import tempfile
from itertools import accumulate
from pathlib import Path

from tests.screenshot import portable
from tests.ui.helpers import MEDIUM, open_app, settle
from whiteboard_tui.course.story.walkthrough import StepPosition
from whiteboard_tui.ui.widgets.whiteboard import WhiteboardView

ANIMATION = Path(__file__).parents[1] / "docs" / "animation.svg"
SCENES = (("who-pays", 0), ("first-guard", 1))
"""The same refund with no hook, and then with one."""


async def record() -> list[tuple[str, float]]:
    """Each frame, with its seconds. The board is stepped by hand, so every recording has the same frames."""
    frames = []
    async with open_app("story", size=MEDIUM, chapter=2) as pilot:
        screen = pilot.app.screen

        async def keep(seconds):
            await settle(pilot)
            frames.append((portable(pilot.app.export_screenshot(title="whiteboard", simplify=True)), seconds))

        for scene, step in SCENES:
            screen.go(StepPosition(scene, step))
            await keep(3)
            screen.action_skip()
            await settle(pilot)
            board = next(view for view in screen.query(WhiteboardView) if view.size and view.lit)
            for turn, seconds in ((1, 0.4), (3, 0.4), (5, 0.4), (99, 4)):
                board.turn = turn
                board.redraw()
                await keep(seconds)
    return frames


def animated(frames: list[tuple[str, float]]) -> str:
    """One SVG that shows each frame in turn. A reader who asks for no motion gets the last one."""
    ends = list(accumulate(seconds for _, seconds in frames))
    rules, groups = [], []
    for number, ((svg, seconds), end) in enumerate(zip(frames, ends, strict=True)):
        start, stop = (100 * moment / ends[-1] for moment in (end - seconds, end))
        rules.append(f"@keyframes f{number} {{ {start:.2f}% {{ opacity: 1 }} {stop:.2f}% {{ opacity: 0 }} }}")
        rules.append(f"#f{number} {{ opacity: 0; animation: f{number} {ends[-1]:g}s step-end infinite }}")
        groups.append(f'<g id="f{number}">{svg}</g>')
    still = f"g[id] {{ animation: none !important }} #f{len(frames) - 1} {{ opacity: 1 }}"
    rules.append(f"@media (prefers-reduced-motion: reduce) {{ {still} }}")
    view_box = re.search(r'viewBox="[^"]+"', frames[0][0])[0]
    body = f"<style>{' '.join(rules)}</style>{''.join(groups)}"
    return f'<svg xmlns="http://www.w3.org/2000/svg" {view_box}>{body}</svg>'


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["WHITEBOARD_HOME"] = home
        os.environ.pop("NO_COLOR", None)
        ANIMATION.write_text(animated(asyncio.run(record())), encoding="utf-8")
    print(f"Wrote {ANIMATION}")
