"""The handout, read in real Chromium."""

from itertools import groupby

import pytest

from tests.bundled import COURSE
from tests.classroom.helpers import chromium, make_lesson
from whiteboard_tui.classroom.lesson import slides
from whiteboard_tui.classroom.lesson.deck import deck
from whiteboard_tui.classroom.lesson.handout import handout
from whiteboard_tui.classroom.lesson.plan import find_plan
from whiteboard_tui.marked_text import spans


@pytest.fixture(scope="module")
async def page():
    async with chromium() as browser:
        page = await browser.new_page()
        await page.emulate_media(media="print")
        yield page


def words(slide):
    match slide:
        case slides.DialogueSlide():
            text = slide.talk[-1].words
        case slides.VoteSlide(standalone=False):
            text = slide.poll.stem
        case slides.DiscussionSlide():
            text = slide.text.partition("\n")[0]
        case _:
            text = ""
    return "".join(span.text for span in spans(text, emphasis=True))


def asks(slide):
    return isinstance(slide, slides.VoteSlide) or (isinstance(slide, slides.DiscussionSlide) and slide.answer)


@pytest.mark.parametrize("plan", COURSE.plans)
async def test_a_scene_is_printed_up_to_its_first_question_and_nothing_after_that_answer(page, plan):
    lesson = find_plan(plan, COURSE)
    await page.set_content(handout(lesson, COURSE))
    paper, headings = await page.inner_text("body"), await page.locator("h2").all_inner_texts()
    setups, held = [], []
    for part, entries in groupby(deck(lesson, COURSE), lambda entry: entry.part):
        shown = [entry.slide for entry in entries]
        if first := next((n for n, slide in enumerate(shown) if asks(slide)), None):
            setups += map(words, shown[: first + 1])
            held += map(words, shown[first + 1 :])
        if lesson.parts[part].scene:
            assert not any(lesson.parts[part].title in heading for heading in headings)
    assert [text for text in setups if text not in paper] == []
    assert [text for text in held if text in paper and not any(text in setup for setup in setups)] == []


@pytest.mark.parametrize("key", [False, True])
async def test_stars_line_breaks_and_indentation_are_printed_as_typed(page, key):
    texts = ["if a:\n    b\nc", "if a:\n    b\n    c", "if a: b c", "f(*args, **kwargs, **more)"]
    options = [{"text": text, "correct": n == 0} for n, text in enumerate(texts)]
    await page.set_content(handout(make_lesson(1, stem="What is 2**3**2?", options=options), COURSE, key=key))
    assert await page.locator(".text").all_inner_texts() == texts
    assert "1. What is 2**3**2?" in await page.inner_text("body")
