"""The teacher's side of the classroom benchmark: the real app, or the bare floor that it is set beside."""

import asyncio
import json
import sys
import time

from tests.bundled import COURSE


async def obey(act):
    while word := (await asyncio.to_thread(sys.stdin.readline)).strip():
        print(json.dumps(await act(word)), file=sys.__stdout__, flush=True)


async def floor():
    writers, numbers = [], iter(range(1, 1000))

    def welcome(reader, writer):
        writers.append(writer)
        writer.write(b"data: \n")

    async def act(word):
        if word == "door":
            return {"port": server.sockets[0].getsockname()[1]}
        pressed, line = time.time(), b'data: {"number": %d, %b\n' % (next(numbers), b"." * 400)
        for writer in writers:
            writer.write(line)
        return pressed

    async with await asyncio.start_server(welcome, "127.0.0.1", 0, backlog=1024) as server:
        await obey(act)
        for writer in writers:
            writer.close()


async def projector():
    from tests.ui.helpers import SMALL, open_app, until
    from whiteboard_tui.classroom.lesson import slides
    from whiteboard_tui.classroom.lesson.lesson import group_round

    async with open_app("present", size=SMALL, lesson=group_round(COURSE, seed=1), port=0) as pilot:
        await pilot.press("enter")
        await until(pilot, lambda: hasattr(pilot.app.screen, "presentation"))
        screen = pilot.app.screen

        async def blank():
            """Seconds from a key press to the frame that shows its effect."""
            pressed, was, drawn = time.time(), screen.has_class("-blank"), asyncio.Event()
            pilot.app.simulate_key("b")
            while screen.has_class("-blank") == was:
                await asyncio.sleep(0.001)
            screen.call_after_paint(drawn.set)
            await drawn.wait()
            return time.time() - pressed

        async def act(word):
            if word == "door":
                return {"port": screen.classroom.port, "code": screen.classroom.room.code}
            if word == "b":
                return await blank()
            if word == "onward":
                while not isinstance(screen.presentation.slide, slides.DiscussionSlide):
                    await pilot.press("right")
                return None
            pressed = time.time()
            pilot.app.simulate_key(word)
            return pressed

        await obey(act)


if __name__ == "__main__":
    asyncio.run({"floor": floor, "projector": projector}[sys.argv[1]]())
