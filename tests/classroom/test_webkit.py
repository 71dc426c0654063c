"""The phone page and the handout in WebKit, the engine of Safari."""

import pytest

from tests.bundled import COURSE
from tests.classroom.helpers import Wire, make_lesson
from tests.classroom.webkit import webkit
from whiteboard_tui.classroom.classroom import Classroom
from whiteboard_tui.classroom.lesson.handout import save_handouts
from whiteboard_tui.classroom.server.network import LOOPBACK

TEXTS = ["if a:\n    b\nc", "if a:\n    b\n    c", "f(*args, **kwargs, **more)"]
OPTIONS = [{"text": text, "correct": n == 1} for n, text in enumerate(TEXTS)]
LESSON = make_lesson(stem="What is 2**3**2?", options=OPTIONS, traps=())


@pytest.fixture(scope="module")
async def browser():
    async with webkit() as browser:
        yield browser


async def test_a_student_votes_loses_the_network_and_leaves_with_their_result(browser):
    classroom = Classroom(COURSE, port=0)
    await classroom.listen_on(LOOPBACK)
    presentation = classroom.begin(LESSON)
    presentation.next()
    async with Wire(classroom.address) as wire:
        await browser.goto(f"{wire.address.url}/#{classroom.room.invitation}")
        await browser.shows("What is 2**3**2?")
        assert await browser.texts(".text") == TEXTS
        await browser.click(".option:nth-child(1)")
        await browser.shows("Vote saved: A")
        wire.cut()
        await browser.click(".option:nth-child(2)")
        presentation.show_answer()
        await browser.shows("Reconnecting")
        wire.mend()
        await browser.shows("Not counted: B")
        await browser.shows("The answer is B")
        await classroom.close()
        await browser.shows("You got 0 of 1 right")
        await browser.shows("What is 2**3**2?")


async def test_the_handout_and_its_key_are_printed_as_typed(browser, tmp_path):
    for path in save_handouts(LESSON, COURSE, tmp_path):
        await browser.goto(path.as_uri())
        assert await browser.texts(".text") == TEXTS * 2
