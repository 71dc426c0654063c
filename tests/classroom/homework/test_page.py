"""The homework page, opened from a file in real browsers."""

from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect

from tests.bundled import COURSE
from tests.classroom.helpers import chromium
from tests.classroom.homework.helpers import HOMEWORK, QUESTIONS, hand_in, wrong
from tests.quiz.samples import question
from whiteboard_tui.classroom.homework.homework import Homework
from whiteboard_tui.classroom.homework.page import homework_page
from whiteboard_tui.classroom.homework.runs import Recordings
from whiteboard_tui.progress.practice import Practice

NARROW = {"viewport": {"width": 320, "height": 568}, "has_touch": True}
KEY = f"whiteboard-homework-{HOMEWORK.id}"
REFUSE_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('refused'); }})"


@asynccontextmanager
async def webkit():
    async with async_playwright() as playwright:
        if not Path(playwright.webkit.executable_path).exists():
            pytest.skip("WebKit is not installed; `playwright install webkit` adds it")
        browser = await playwright.webkit.launch()
        yield browser
        await browser.close()


@pytest.fixture(scope="module", params=[chromium, webkit])
async def browser(request):
    async with request.param() as browser:
        yield browser


@pytest.fixture
async def page(browser):
    """Every test also shows that the page raises no error, breaks no policy and asks for nothing."""
    context = await browser.new_context(**NARROW)
    page, faults = await context.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda request: request.is_navigation_request() or faults.append(request.url))
    page.faults = faults
    yield page
    await context.close()
    assert not faults


@pytest.fixture
def exported(tmp_path):
    def export(homework=HOMEWORK, seed=0):
        path = tmp_path / f"{homework.id} {seed}.html"
        path.write_bytes(homework_page(homework, COURSE, Recordings(), seed).encode())
        return path.as_uri()

    return export


def shown(page, selector):
    return page.locator(f"{selector}:visible")


async def press(page, name):
    await page.get_by_role("button", name=name, exact=True).tap()


async def answer(page, misses=()):
    stem = await shown(page, ".stem").inner_text()
    asked = next(each for each in QUESTIONS if each.stem == stem)
    for position in wrong(asked) if asked.id in misses else asked.answer:
        wording = page.get_by_text(asked.options[position].text, exact=True)
        await shown(page, ".option").filter(has=wording).locator("input").tap()
    await press(page, "Check")


async def line_for(page, name):
    await page.get_by_label("Your name").fill(name)
    await press(page, "Make my hand-in")
    return await page.locator("#line").input_value()


async def test_a_student_answers_reloads_and_hands_in_what_the_terminal_would(page, exported):
    await page.goto(exported())
    await expect(page.get_by_text("not for grades")).to_be_visible()
    for button in ("Next", "Next", "Finish"):
        await expect(shown(page, ".reveal")).to_have_count(0)
        await answer(page, misses=["two"])
        await page.reload()
        await expect(shown(page, ".why").first).to_contain_text("Because of")
        await press(page, button)
    await expect(page.get_by_role("heading", name="You got 2 of 3 right")).to_be_focused()
    await expect(page.get_by_role("listitem")).to_contain_text("A hook that raises")
    assert await line_for(page, " ") == ""
    await expect(page.get_by_role("alert")).to_contain_text("Type your name")
    for name in ("Ana", " Zoe\u0308 \u202e O'Neil\u00a0", "علی\u200cرضا", "𠮷田 😀"):
        assert await line_for(page, name) == hand_in(name, "+-+").line
    async with page.expect_download() as saving:
        await press(page, "Save the file")
    saved = Path(await (await saving.value).path()).read_text("utf-8")
    assert saved == hand_in(name, "+-+").file_text("Week 1")
    await press(page, "Copy the line")
    await expect(page.locator("#done")).to_contain_text("Copied")


async def test_a_drawing_comes_with_the_reveal_of_each_question_that_shares_it(page, exported):
    await page.goto(exported(Homework.of("t", QUESTIONS[:2], QUESTIONS)))
    for button in ("Next", "Finish"):
        await expect(page.get_by_role("img")).to_have_count(0)
        await answer(page)
        await expect(page.get_by_role("img")).to_have_accessible_name("When the guard crashes")
        await press(page, button)


async def test_a_multiple_response_by_keyboard(page, exported):
    await page.goto(exported(Homework.of("t", QUESTIONS[1:2], QUESTIONS)))
    for key in ("Tab", "Space", "Enter"):
        await page.keyboard.press(key)
    await expect(page.locator("#hint")).to_have_text("Pick 2. You have 1.")
    await page.reload()
    await expect(page.get_by_role("checkbox").first).to_be_checked()
    await page.get_by_role("checkbox").first.focus()
    for key in ("Tab", "Space", "Enter"):
        await page.keyboard.press(key)
    await expect(page.get_by_text("The answer is")).to_be_focused()
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("heading", name="You got")).to_be_focused()


async def test_quizzes_keep_their_own_progress_and_a_shared_laptop_starts_over(page, exported):
    await page.goto(exported())
    await answer(page)
    await press(page, "Go to the hand-in")
    line = await line_for(page, "Ana")
    await page.goto(exported(Homework.of("Week 1", QUESTIONS[:2], QUESTIONS)))
    await expect(page.get_by_role("button", name="Check")).to_be_visible()
    await expect(page.locator("#tally")).to_be_hidden()
    await page.goto(exported(seed=5))
    await expect(page.locator("#line")).to_have_value(line)
    await press(page, "Start over")
    await press(page, "Keep them")
    await expect(page.locator("#line")).to_have_value(line)
    await press(page, "Start over")
    await press(page, "Erase them")
    await page.reload()
    await press(page, "Go to the hand-in")
    await expect(page.get_by_text("3 not answered")).to_be_visible()
    await expect(page.get_by_label("Your name")).to_be_empty()


async def test_without_storage_it_warns_and_still_survives_a_reload(page, exported):
    await page.add_init_script(REFUSE_STORAGE)
    await page.goto(exported())
    await expect(page.get_by_text("Keep this tab open")).to_be_visible()
    await answer(page)
    await page.reload()
    await expect(page.locator("#tally")).to_have_text("1 of 1 right")


async def test_damaged_progress_is_passed_over(page, exported):
    await page.goto(exported())
    for saved in ("{", "null", "7", '{"at": 99, "answers": [511, "x", {}], "drafts": 3, "name": []}'):
        await page.evaluate("([key, saved]) => localStorage.setItem(key, saved)", [KEY, saved])
        await page.reload()
        await expect(page.get_by_role("heading", name="Question 1 of 3")).to_be_visible()
        await expect(page.locator("#tally")).to_be_hidden()


async def test_a_teachers_text_is_shown_as_typed(page, exported):
    text = '</script><img src=x onerror="throw 1"><!-- {{ 7 }} &amp; 2**3**2\n    f(*a, **b) ' + "w" * 90
    asked = [
        question(stem=f"{text} `<b>`", code=text, options=["if x:\n  y", "if x:\n    y"], traps=[text[:40]])
    ]
    await page.goto(exported(Homework.of(text[:40], asked, asked)))
    assert await page.locator(".stem").inner_text() == f"{text} <b>"
    assert await page.locator(".stem code").inner_text() == "<b>"
    assert await page.locator("pre").inner_text() == text
    assert sorted(await page.locator(".wording").all_inner_texts()) == ["if x:\n    y", "if x:\n  y"]
    assert await page.locator("img").count() == 0
    assert await page.evaluate("document.documentElement.scrollWidth") == 320


async def test_the_policy_forbids_a_request(page, exported):
    await page.goto(exported())
    # The route answers in the network's place, should the policy let the request through.
    await page.route("**/probe", lambda route: route.fulfill(headers={"access-control-allow-origin": "*"}))
    refused = await page.evaluate("fetch('http://homework.invalid/probe').then(() => false, () => true)")
    assert refused and any("Content Security Policy" in str(fault) for fault in page.faults)
    page.faults.clear()


async def test_the_whole_bank_fits_a_narrow_screen_in_the_dark(page, exported):
    await page.emulate_media(color_scheme="dark")
    await page.goto(exported(Homework.for_practice(Practice(homework=True), COURSE)))
    widths = await page.evaluate(
        """() => questions.map((question, at) => {
            state.answers[question.slot] = question.key;
            go(at);
            return document.documentElement.scrollWidth;
        })"""
    )
    assert widths == [320] * len(COURSE.questions)
    await expect(page.locator("body")).to_have_css("background-color", "rgb(19, 23, 31)")


async def test_a_viewer_with_no_script_shows_every_question_and_its_answer_on_request(browser, exported):
    page = await browser.new_page(java_script_enabled=False, **NARROW)
    await page.goto(exported())
    await expect(shown(page, ".stem")).to_have_count(3)
    await expect(shown(page, ".mark")).to_have_count(0)
    await page.get_by_text("Show the answer").first.tap()
    await expect(shown(page, ".mark").first).to_have_text("✓ Right answer")
    await page.close()
