"""The phone page, in real Chromium at phone size."""

import pytest
from playwright.async_api import expect

from tests.classroom.helpers import PHONE, chromium, make_poll, serving
from whiteboard_tui.classroom import events
from whiteboard_tui.classroom.poll import Poll, PollOption


@pytest.fixture(scope="module")
async def browser():
    async with chromium() as browser:
        yield browser


@pytest.fixture
async def page(browser):
    context = await browser.new_context(**PHONE)
    page = await context.new_page()
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    await context.close()
    assert not errors


@pytest.fixture
async def address(room):
    async with serving(room) as address:
        yield address


async def scan(page, room, address):
    await page.goto(f"{address.url}/#{room.invitation}")
    await expect(page.locator("#name")).not_to_have_text("Whiteboard")


async def says(page, text):
    await expect(page.get_by_role("status")).to_contain_text(text)


async def test_a_student_types_the_code_votes_reloads_and_sees_their_own_score(page, room, address):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    await page.goto(address.url)
    for code, answer in (("nope", "not this room's code"), (room.code.lower(), "You joined as")):
        await page.get_by_label("Room code").fill(code)
        await page.get_by_role("button", name="Join").tap()
        await expect(page.locator("main")).to_contain_text(answer, use_inner_text=True)
    room.ask(make_poll())
    await page.get_by_role("radio", name="It blocks").tap()
    await page.get_by_role("radio", name="It runs").tap()
    await says(page, "Vote saved: B")
    await page.reload()
    await expect(page.get_by_role("radio", name="It runs")).to_be_checked()
    room.reveal()
    await says(page, "You got it")
    await expect(page.get_by_role("radio", name="Reason 0")).to_be_disabled()
    room.withdraw()
    room.record(events.Finished())
    await expect(page.get_by_text("You got 1 of 1 right")).to_be_visible()
    assert room.ballots["exit"].final.choices == {(1,): 1}
    assert all(url.startswith(address.url) for url in requested)


async def test_a_student_leaves_with_the_rules_they_missed_and_no_alarm_when_the_teacher_quits(page, room):
    room.ask(make_poll(stem="It exits **1**. What happens?"))
    async with serving(room) as address:
        await scan(page, room, address)
        await expect(page.locator("#stem b")).to_have_text("1")
        await page.get_by_role("radio", name="It blocks").tap()
        await says(page, "Vote saved")
        room.reveal()
        room.withdraw()
        room.record(events.Finished())
        await expect(page.get_by_role("listitem")).to_contain_text("Exit 2")
    await page.wait_for_event("requestfailed")
    assert await page.get_by_text("Reconnecting").is_hidden()


async def test_a_late_arrival_answers_a_multiple_response_by_keyboard_and_votes_again(page, room, address):
    room.ask(make_poll(right=(0, 2)))
    await scan(page, room, address)
    await expect(page.get_by_role("heading")).to_be_focused()
    for key in ("Tab", "Space"):
        await page.keyboard.press(key)
    await says(page, "Pick 1 more")
    for key in ("Tab", "Space"):
        await page.keyboard.press(key)
    await says(page, "Vote saved: A and B")
    room.vote_again()
    await says(page, "Vote again. Until then, your vote is A and B")
    room.reveal()
    await says(page, "Incorrect. The answer is A and C")


async def test_a_vote_cast_while_the_teachers_app_is_down_arrives_when_it_returns(page, room):
    room.ask(make_poll())
    async with serving(room) as address:
        await scan(page, room, address)
    await expect(page.get_by_text("Reconnecting")).to_be_visible()
    await page.get_by_role("radio", name="It asks").tap()
    await says(page, "Sending")
    async with serving(room, port=address.port):
        await says(page, "Vote saved: C")
        await expect(page.get_by_text("Reconnecting")).to_be_hidden()
    assert room.current.final.choices == {(2,): 1}


async def test_a_phone_that_was_locked_catches_up_on_waking(page, room, address):
    await scan(page, room, address)
    room.watchers.clear()  # so that, like a sleeping phone, it is told nothing
    room.ask(make_poll(), seconds=30)
    async with page.expect_request("**/events"):
        await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await expect(page.get_by_role("timer")).to_contain_text(" s")


async def test_a_teachers_text_stays_text_and_fits_a_narrow_phone(page, room, address):
    markup = "<img src=x onerror=alert(1)> & `<b>code</b>` " + "mcp__support__" * 12
    options = [PollOption(text=markup, correct=True), PollOption(text="No")]
    room.ask(Poll(id="odd", stem=markup, code=markup, options=options))
    await page.set_viewport_size({"width": 320, "height": 568})
    await scan(page, room, address)
    await expect(page.get_by_role("heading")).to_contain_text("<img src=x onerror=alert(1)> & <b>code</b>")
    assert await page.locator("main img").count() == 0
    assert await page.evaluate("document.documentElement.scrollWidth") == 320
    assert (await page.get_by_role("radio", name="No").bounding_box())["height"] >= 44
