"""Writes the README's picture from a real run: `python -m tests.screenshot`."""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from tests.ui.helpers import MEDIUM, open_app, press

PICTURE = Path(__file__).parents[1] / "docs" / "screenshot.svg"
FONTS = '"DejaVu Sans Mono", Menlo, Consolas, monospace'


async def take() -> str:
    """A command hook that holds with exit code 2, just after it is changed to 1."""
    async with open_app("sandbox", size=MEDIUM, values={"prompt": "caps", "hook": "command"}) as pilot:
        await press(pilot)
        pilot.app.screen.controls.point_at("exit_code")
        await press(pilot, "left")
        assert pilot.app.screen.run_display.outcome.refunded == 2000
        return portable(pilot.app.export_screenshot(title="whiteboard sandbox", simplify=True))


def portable(svg: str) -> str:
    # A picture in a README may load nothing, so it uses the reader's own fonts.
    svg = re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    # At this size their letters are as wide as the picture's cells.
    svg = svg.replace("font-size: 20px", "font-size: 20.26px")
    return svg.replace("Fira Code, monospace", FONTS).replace("<svg ", '<svg xml:space="preserve" ', 1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["WHITEBOARD_HOME"] = home
        os.environ.pop("NO_COLOR", None)
        PICTURE.write_text(asyncio.run(take()), encoding="utf-8")
    print(f"Wrote {PICTURE}")
