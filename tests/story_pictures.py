"""Writes an SVG of every step of some chapters: `python -m tests.story_pictures FOLDER 120x40 2 4`.

A step that asks something gives two pictures, one before the answer and one after.
"""

import argparse
import asyncio
import os
import tempfile
from pathlib import Path

from tests.screenshot import portable
from tests.ui.story_tour import tour


async def write(folder: Path, size: tuple[int, int], chapters: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for chapter in chapters:
        number = 0
        async for name, app in tour(chapter, size):
            number += 1
            path = folder / f"{chapter:0>2}-{number:02}-{name.replace('/', '-')}.svg"
            path.write_text(portable(app.export_screenshot(title=name, simplify=True)), encoding="utf-8")
            print(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("size", type=lambda text: tuple(map(int, text.split("x"))), help="such as 120x40")
    parser.add_argument("chapters", nargs="+", help="such as 2, or 3.1 for a lab")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["WHITEBOARD_HOME"] = home
        os.environ.pop("NO_COLOR", None)
        asyncio.run(write(arguments.folder, arguments.size, arguments.chapters))


if __name__ == "__main__":
    main()
